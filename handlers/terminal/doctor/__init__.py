"""`pullbrief doctor`, and the checks that `init` shares with it."""
