"""A person's queue: what waits on them, and where their own pull requests stand."""
