"""Channels' subscriptions, from the config and from Slack."""
