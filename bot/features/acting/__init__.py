"""Acting on GitHub from Slack, with the token of whoever asks."""
