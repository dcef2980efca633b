"""What waits on one person: on request, and as a morning DM."""
