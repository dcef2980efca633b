"""A task is a generator that yields questions for GitHub and is sent their answers.

Each task reads as if it had GitHub to itself, while `batches` packs the questions of many tasks
into few requests.
"""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, TypeVar

from config.errors import Problem

PAGE = 100
"""The most items that GitHub gives of a list at once."""
ODD_SHAPES = (AttributeError, LookupError, TypeError, ValueError)
"""What reading an answer raises where that is not as GitHub documents it."""

Json = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Ask:
    """One question: the name of a query in `queries/`, and the values of its variables."""

    operation: str
    variables: Mapping[str, Any] = field(default_factory=dict)
    node: str | None = None
    """For an operation that takes `$ids`: the one id that this ask contributes."""
    dispensable: bool = False
    """Whether an empty answer will do where GitHub withholds the node."""
    alone: bool = False
    """Whether its timeline must be the only one in its request."""
    without: frozenset[str] = frozenset()
    """The features that its repository refuses. Only the query's own fields are left out."""


Task = Generator[list[Ask], list[Any], T]
"""An answer is None only where GitHub says that there is no such thing."""


class Vanished(Problem):
    """Something was gone between two pages of one of its lists."""

    def __init__(self) -> None:
        super().__init__("It changed on GitHub while it was being read; the next poll reads it.")


def unexpected(error: Exception) -> Problem:
    """The problem of an answer that raised one of ODD_SHAPES."""
    return Problem(f"GitHub's answer had an unexpected shape ({error!r}).")


def ask(operation: str, node: str | None = None, **variables: Any) -> Task[Json | None]:
    """The answer to one question."""
    (answer,) = yield [Ask(operation, variables, node)]
    return answer or None


def ask_each(operation: str, nodes: list[str]) -> Task[dict[str, Json | None]]:
    """The answer to the same question about each of these nodes, by id; empty if withheld."""
    if not nodes:
        return {}
    answers = yield [Ask(operation, node=node, dispensable=True) for node in nodes]
    return dict(zip(nodes, answers, strict=True))


def together(*tasks: Task[Any]) -> Task[list[Any]]:
    """Run tasks side by side, so that their questions share requests. Gives their results."""
    results: list[Any] = [None] * len(tasks)
    inboxes: dict[int, Any] = dict.fromkeys(range(len(tasks)))
    while True:
        asked: dict[int, list[Ask]] = {}
        for index, inbox in inboxes.items():
            try:
                asked[index] = tasks[index].send(inbox)
            except StopIteration as done:
                results[index] = done.value
        if not asked:
            return results
        answers = yield list(chain.from_iterable(asked.values()))
        inboxes = _share_out(answers, asked)


def _share_out(answers: list[Any], asked: dict[int, list[Ask]]) -> dict[int, list[Any]]:
    """Each task's part of the answers, which come in the order of the questions."""
    remaining = iter(answers)
    return {index: list(islice(remaining, len(asks))) for index, asks in asked.items()}


def dig(value: Any, path: str) -> Any:
    """Follow a dotted path, as far as there is something."""
    for key in path.split("."):
        value = value and value.get(key)
    return value


@dataclass
class Pages:
    """One of GitHub's lists, read as far as needed."""

    operation: str
    path: str
    """Where the list stands in the operation's answer."""
    variables: Json
    node: str | None = None
    nodes: list[Json] = field(default_factory=list)
    last_page: list[Json] = field(default_factory=list)
    more: bool = True
    cursor: str | None = None
    alone: bool = False
    """See `Ask.alone`."""

    def starting_with(self, page: Json | None) -> "Pages":
        """Take a page that came inside another answer."""
        self.last_page = [node for node in dig(page, "nodes") or () if node]
        self.nodes += self.last_page
        self.more = bool(dig(page, "pageInfo.more"))
        self.cursor = dig(page, "pageInfo.cursor")
        return self

    def read(self, until: Callable[["Pages"], object] = lambda _: False) -> Task[list[Json]]:
        """Read on until the list ends or `until` is true. Gives every node read so far."""
        while self.more:
            if self.last_page and until(self):
                break
            variables = {"first": PAGE, **self.variables, "cursor": self.cursor}
            (answer,) = yield [Ask(self.operation, variables, self.node, alone=self.alone)]
            if answer is None and self.cursor:
                raise Vanished
            self.starting_with(dig(answer, self.path))
        return self.nodes
