"""Direct messages about what is a person's own."""
