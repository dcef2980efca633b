"""Commands for going away and coming back."""

from handlers.slack.request import Answer, Request


def away(request: Request, text: str) -> Answer:
    """`/pr away`."""
    raise NotImplementedError


def back(request: Request, text: str) -> Answer:
    """`/pr back`."""
    raise NotImplementedError


def catchup(request: Request, text: str) -> Answer:
    """`/pr catchup`."""
    raise NotImplementedError
