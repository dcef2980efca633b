"""Slack's ways in: the slash command, events, buttons and forms."""
