"""`pullbrief init`, which sets up the tokens and a first subscription."""
