"""Writing to GitHub with a person's token. Nothing here is batched, or tried again blindly."""
