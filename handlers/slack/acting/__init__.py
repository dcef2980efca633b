"""The commands, buttons and forms that act on GitHub."""
