"""A look at GitHub, and what it shows to remain of an action."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.github.acting.writes import Write
from bot.github.batches import run_one
from bot.github.personal import PersonalClient
from bot.github.tasks import Json, ask
from bot.model.actions import Action, Target, Verb
from config.errors import Problem


class Moved(Problem):
    """The head is no longer the commit that the person saw."""

    def __init__(self, head: str) -> None:
        super().__init__("It has new commits.")
        self.head = head


@dataclass(frozen=True)
class Plan:
    """What remains to be written. Nothing does where GitHub already shows the action."""

    writes: Sequence[Write] = ()
    marks: Sequence[str] = ()
    """What GitHub shows before the writes, by which a later look can tell them from older ones."""
    url: str = ""
    """The address of what the action has made."""
    names: Sequence[str] = ()
    """Whom or what it is about, as GitHub spells them."""
    lacking: Sequence[str] = ()
    """Those of the names that GitHub does not show yet, and may drop without a word."""
    verb: Verb | None = None
    """What it comes to, where that may be other than what was asked."""


@dataclass(frozen=True)
class Look:
    """One person's look at what an action is about."""

    client: PersonalClient
    login: str
    action: Action
    target: Target
    before: Sequence[str] | None = None
    """The marks from before the first write; None until there has been one."""

    def read(self, operation: str, node_id: str = "", **variables: str) -> Json:
        """The answer about a node, which is the thread unless another is named."""
        node_id = node_id or self.action.thread_id
        node = run_one(self.client, ask(operation, id=node_id, **variables))
        if node is None:
            raise Problem(f"GitHub does not show that to {self.login}, or it is gone.")
        return node

    def require_head(self, node: Json) -> None:
        """Raise Moved unless a pull request's head is the one that the person saw."""
        if node["headRefOid"] != self.action.sha:
            raise Moved(node["headRefOid"])

    def unless_made(self, alike: list[Json], write: Write) -> Plan:
        """The plan of a write that makes something, given the things like it that exist."""
        for node in alike:
            if self.before is not None and node["id"] not in self.before:
                return Plan(url=node["url"])
        return Plan([write], [node["id"] for node in alike])
