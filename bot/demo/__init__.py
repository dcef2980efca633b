"""A fictional day in a fictional repository."""
