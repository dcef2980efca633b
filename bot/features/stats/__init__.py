"""How long reviews and merges take, and how reviewing is shared out."""
