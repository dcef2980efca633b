"""The `pullbrief` command."""
