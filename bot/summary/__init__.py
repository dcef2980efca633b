"""What was said, what was decided and whose turn it is. Pure."""
