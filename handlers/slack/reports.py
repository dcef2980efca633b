"""Commands that report on a stretch of time."""

from handlers.slack.request import Answer, Request


def shipped(request: Request, text: str) -> Answer:
    """`/pr shipped`."""
    raise NotImplementedError


def stats(request: Request, text: str) -> Answer:
    """`/pr stats`."""
    raise NotImplementedError
