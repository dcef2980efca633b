"""A package or a module for each thing that the manual names."""
