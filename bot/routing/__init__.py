"""Who hears of what. Pure."""
