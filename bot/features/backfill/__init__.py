"""`backfill`: making the store reach further back."""
