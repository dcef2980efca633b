"""What the sender needs to know of a kind of message. The features supply the table of kinds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.core import Bot
from bot.render.document import Page, notice
from bot.store.outbox import Message

DELETED = notice("This was deleted or moved on GitHub.")
"""It replaces a message that Slack has, and is never posted as a new one."""


class NotYet(Exception):
    """It cannot be told yet whether a message is to be sent. It is set aside, and tried later."""


class IfUneditable(Enum):
    """What becomes of a message that Slack no longer lets us edit."""

    LEAVE = auto()
    POST_AGAIN = auto()
    """At once, because the edit holds news."""
    POST_WITH_NEXT_NEWS = auto()
    """Only if somebody has deleted it."""


@dataclass(frozen=True)
class MessageKind:
    """How messages of one kind are drawn and kept."""

    draw: Callable[[Bot, Message], Page | None]
    """Called as the message is about to be sent. None where nothing is to be, or may be, sent."""
    if_uneditable: IfUneditable = IfUneditable.LEAVE
    follows_github: bool = True
    """Whether it is drawn again once it is in Slack. If not, it only ever loses erased text."""
    edit: Callable[[Bot, Message, Page], None] | None = None
    """How to change it in Slack, where it is no message of our own."""


Kinds = Mapping[str, MessageKind]
"""By the name that the outbox stores."""
