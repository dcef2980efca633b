"""A look at GitHub, and what it shows to remain of an action."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.github.acting.writes import Write
from bot.github.batches import run_one
from bot.github.payloads import who
from bot.github.personal import PersonalClient
from bot.github.tasks import Json, ask
from bot.model.actions import Action, Target, Verb
from config.errors import Problem


class Moved(Problem):
    """The head is no longer the commit that the person saw."""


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
    is_unproven: bool = False
    """Nothing remains, but that may be someone else's doing, who chose otherwise."""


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
            raise Moved("It has new commits.")

    def own(self, connection: Json, role: str = "author") -> list[Json]:
        """Those of a connection's nodes that are the person's."""
        return [each for each in listed(connection) if who(each.get(role)).lower() == self.login]

    def new_among(self, nodes: list[Json]) -> list[Json]:
        """Those that have come since the first write, and so are its doing."""
        if self.before is None:
            return []
        return [each for each in nodes if each["id"] not in self.before]

    def unless_made(self, alike: list[Json], write: Write) -> Plan:
        """The plan of a write that makes something, given the things like it that exist."""
        if made := self.new_among(alike):
            return Plan(url=made[0]["url"])
        return Plan([write], marks_of(alike))


def listed(connection: Json) -> list[Json]:
    """A connection's nodes, without those that GitHub withholds."""
    return list(filter(None, connection["nodes"]))


def marks_of(nodes: list[Json]) -> list[str]:
    """What a later look knows these by."""
    return [each["id"] for each in nodes]
