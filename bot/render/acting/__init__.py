"""What people are told as they act on GitHub."""
