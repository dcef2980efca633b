"""The digest: what goes into one, and when it is due."""
