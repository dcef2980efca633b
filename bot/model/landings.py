"""What reached a default branch between two of its commits."""

from dataclasses import dataclass

from bot.model.repo_events import Push
from bot.model.threads import Item


@dataclass(frozen=True, slots=True)
class TrunkCommit:
    """A commit in the history of a default branch."""

    sha: str
    parent: str
    """Its first parent; empty where none is known."""
    pulls: tuple[str, ...] = ()
    """The ids of the merged pull requests that brought it."""


@dataclass(frozen=True, slots=True)
class Landing:
    """A merge or a direct push. It has neither `item` nor `push` where the store lacks them."""

    sha: str
    actor: str = ""
    """Who merged it, or the author of a pushed commit. Empty where that is unknown."""
    item: Item | None = None
    push: Push | None = None


@dataclass(frozen=True, slots=True)
class Cargo:
    """What a deployment changes in its environment, oldest first. Empty for the same commit."""

    brings: tuple[Landing, ...] = ()
    takes_back: tuple[Landing, ...] = ()
    """It is a rollback."""
