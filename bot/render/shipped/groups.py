"""Sorts merges under headings: by ticket, else by conventional type, else by label."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.model.threads import Item, Thread
from bot.render.phrases import capital
from bot.render.shipped.tickets import ticket_of
from bot.text import clip, one_line, with_emoji

REVERTS = "Reverts"
LONE_TICKETS = "Tickets"
OTHER = "Other changes"
BACKPORTS = "Backports"
DEPENDENCIES = "Dependencies"
LABEL_WIDTH = 60

_TYPES = {
    "Features": ("feat", "feature", "features", "enhancement", "new feature"),
    "Fixes": ("fix", "fixes", "bug", "bugfix", "hotfix"),
    "Performance": ("perf", "performance"),
    "Documentation": ("doc", "docs", "documentation"),
    "Refactoring": ("refactor", "refactoring", "style"),
    "Tests": ("test", "tests", "testing"),
    "Build and CI": ("build", "ci"),
    "Chores": ("chore", "chores"),
    DEPENDENCIES: ("deps", "dependencies"),
}
"""Headings, with the types of conventional commits and the labels that belong under each."""
_HEADING_OF_TYPE = {word: heading for heading, words in _TYPES.items() for word in words}
_HEADING_OF_CHORE = {"dependencies": DEPENDENCIES, "backport": BACKPORTS}
_FIRST = (LONE_TICKETS, REVERTS, *(heading for heading in _TYPES if heading != DEPENDENCIES))
_LAST = (OTHER, BACKPORTS, DEPENDENCIES)
"""The order of the headings. Tickets of several merges come before all, and labels in between."""

_CONVENTIONAL = re.compile(r"\W*(?P<type>[a-z]+)(?:\([^()]*\))?!?[:\]]", re.IGNORECASE)
_REVERT = re.compile(r"revert\b", re.IGNORECASE)
_LABEL_PREFIX = re.compile(r"^(?:type|kind|t|c) ?[:/-] ?", re.IGNORECASE)
_PROCESS_LABEL = re.compile(
    r"""\b(?:size|lgtm|approved|ready|needs?|review(?:ed)?|(?:auto)?merged?|cla|dco|wip|stale
    |status|priority|p\d|ok-to-test|waiting|awaiting|hold|skip|triaged?
    |failed|requested|accepted|duplicate|rollup|relnotes|p-(?:low|medium|high|critical)
    |help.wanted|good.first.issue|up.for.grabs)\b""",
    re.VERBOSE | re.IGNORECASE,
)
"""A label that tells how a pull request was handled, and not what it is about."""


@dataclass(frozen=True)
class Group:
    """The merges under one heading. Those of one repository stand oldest first."""

    heading: str
    merges: Sequence[Item]


def grouped(merges: Sequence[Item], projects: Collection[str]) -> list[Group]:
    """Each merge in one group. `projects` are those of the ticket keys that the config names."""
    tickets = [ticket_of(item.thread, projects) for item in merges]
    sizes = Counter(filter(None, tickets))
    by_ticket = defaultdict(list)
    by_kind = defaultdict(list)
    for item, ticket in zip(merges, tickets, strict=True):
        if sizes[ticket] > 1:
            by_ticket[ticket].append(item)
        elif ticket:
            by_kind[LONE_TICKETS].append(item)
        else:
            by_kind[_heading(item)].append(item)
    for alike in by_kind.values():
        alike.sort(key=lambda item: item.repo.name.lower())
    labels = sorted(by_kind.keys() - {*_FIRST, *_LAST})
    kinds = [Group(each, by_kind[each]) for each in (*_FIRST, *labels, *_LAST) if each in by_kind]
    return [Group(*pair) for pair in by_ticket.items()] + kinds


def _heading(item: Item) -> str:
    """What was undone stands with its revert, so that nobody announces it as a feature."""
    summary = item.summary
    if summary.reverts or summary.reverted_by or _REVERT.match(item.thread.title):
        return REVERTS
    if summary.chore:
        return _HEADING_OF_CHORE[summary.chore]
    return _by_type(item.thread) or _by_label(item.thread) or OTHER


def _by_type(thread: Thread) -> str | None:
    if found := _CONVENTIONAL.match(thread.title):
        return _HEADING_OF_TYPE.get(found["type"].lower())
    return None


def _by_label(thread: Thread) -> str | None:
    """The heading of a label that names a type, or else its first label that names a topic."""
    topics = [label for label in thread.labels if not _PROCESS_LABEL.search(label)]
    for label in topics:
        if heading := _HEADING_OF_TYPE.get(_LABEL_PREFIX.sub("", label).lower()):
            return heading
    if not topics:
        return None
    return capital(clip(with_emoji(one_line(topics[0])), LABEL_WIDTH))
