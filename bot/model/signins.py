"""What GitHub hands out when a person signs in."""

from dataclasses import dataclass, field
from typing import Literal

from bot.times import LocalTime

Role = Literal["none", "read", "write"]
"""What GitHub lets a person do in a repository."""


@dataclass(frozen=True)
class Tokens:
    """A person's token, and the one that renews it. An App can opt out of renewal."""

    access: str = field(repr=False)
    refresh: str = field(default="", repr=False)


@dataclass(frozen=True)
class Code:
    """A sign-in that waits for its person to type a code on GitHub."""

    device_code: str = field(repr=False)
    user_code: str = field(repr=False)
    url: str
    interval: int
    """The seconds that GitHub wants between two questions about it."""
    expires_at: LocalTime
