"""What was merged and released, in a time or between two tags."""
