"""How it reads. Pure."""
