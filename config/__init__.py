"""Typed settings and the Slack manifest."""
