"""Near-identical comments left across many threads, such as a round of triage."""

from collections import defaultdict
from collections.abc import Sequence

from bot.model import Event

LEAST_THREADS = 3
_ROUTINE = frozenset({"update", "thanks", "assent", "answer", "nit", "solved", "reason", "you"})

Comment = tuple[str, Event]


def find_sweeps(comments: Sequence[Comment]) -> list[list[Comment]]:
    """The groups among (thread id, comment) pairs, each in the order given."""
    by_opening: dict[tuple[str, ...], list[Comment]] = defaultdict(list)
    for thread, event in comments:
        if _could_be_swept(event):
            by_opening[tuple(event.reading.fingerprint.split()[:2])].append((thread, event))
    groups = (group for alike in by_opening.values() if _spreads(alike) for group in _split(alike))
    return [group for group in groups if _spreads(group)]


def _could_be_swept(event: Event) -> bool:
    reading = event.reading
    if event.kind == "review_comment" or reading.stance or " " not in reading.fingerprint:
        return False
    is_routine = bool(reading.cues) and _ROUTINE.issuperset(reading.cues) and reading.words < 12
    return reading.words >= 3 and not is_routine


def _spreads(group: Sequence[Comment]) -> bool:
    return len({thread for thread, _ in group}) >= LEAST_THREADS


def _split(alike: Sequence[Comment]) -> list[list[Comment]]:
    """Comments that open alike, parted by how they go on.

    Each is compared with the last few groups only, which keeps a common opening such as
    "I think" from costing quadratic time. Exact repeats always find their group.
    """
    groups: list[tuple[frozenset[str], list[Comment]]] = []
    by_terms: dict[frozenset[str], list[Comment]] = {}
    for comment in alike:
        terms = frozenset(comment[1].reading.fingerprint.split())
        if terms not in by_terms:
            near = (group for first, group in groups[-20:] if _are_near(first, terms))
            by_terms[terms] = next(near, [])
            if not by_terms[terms]:
                groups.append((terms, by_terms[terms]))
        by_terms[terms].append(comment)
    return [group for _, group in groups]


def _are_near(first: frozenset[str], second: frozenset[str]) -> bool:
    """They differ by a word or two, or by a quarter where they are long."""
    return len(first ^ second) <= max(len(first & second) / 3, min(2, len(first & second)))
