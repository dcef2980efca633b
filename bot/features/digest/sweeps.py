"""Near-identical comments left across many threads, such as a round of triage."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.events import Event

LEAST_THREADS = 3
_RECENT_GROUPS = 20
_ROUTINE = frozenset({"update", "thanks", "assent", "answer", "nit", "solved", "reason", "you"})

Comment = tuple[str, Event]
"""A thread's id, and a comment in it."""


@dataclass(frozen=True)
class _Group:
    """Comments that say the same, and the words of the first of them."""

    terms: frozenset[str]
    comments: list[Comment]


def find_sweeps(comments: Sequence[Comment]) -> list[list[Comment]]:
    """The sweeps among these comments, each in the order given."""
    by_opening = defaultdict(list)
    for thread_id, event in comments:
        if _could_be_swept(event):
            opening = tuple(event.reading.fingerprint.split()[:2])
            by_opening[opening].append((thread_id, event))
    sweeps: list[list[Comment]] = []
    for alike in filter(_spreads, by_opening.values()):
        sweeps += filter(_spreads, _split(alike))
    return sweeps


def _could_be_swept(event: Event) -> bool:
    reading = event.reading
    if event.kind == "review_comment" or reading.stance or " " not in reading.fingerprint:
        return False
    is_routine = bool(reading.cues) and _ROUTINE.issuperset(reading.cues) and reading.words < 12
    return reading.words >= 3 and not is_routine


def _spreads(group: Sequence[Comment]) -> bool:
    return len({thread_id for thread_id, _ in group}) >= LEAST_THREADS


def _split(alike: Sequence[Comment]) -> list[list[Comment]]:
    """Comments that open alike, parted by how they go on. Exact repeats always find their group."""
    groups: list[_Group] = []
    by_terms: dict[frozenset[str], _Group] = {}
    for thread_id, event in alike:
        terms = frozenset(event.reading.fingerprint.split())
        if terms not in by_terms:
            by_terms[terms] = _join_or_begin(groups, terms)
        by_terms[terms].comments.append((thread_id, event))
    return [group.comments for group in groups]


def _join_or_begin(groups: list[_Group], terms: frozenset[str]) -> _Group:
    """The group for these words, which is added to `groups` if it is new.

    Only the last few are compared, so a common opening such as "I think" costs no quadratic time.
    """
    for group in groups[-_RECENT_GROUPS:]:
        if _are_near(group.terms, terms):
            return group
    groups.append(_Group(terms, []))
    return groups[-1]


def _are_near(first: frozenset[str], second: frozenset[str]) -> bool:
    """Whether they differ by a word or two, or by a quarter where they are long."""
    shared = len(first & second)
    return len(first ^ second) <= max(shared / 3, min(2, shared))
