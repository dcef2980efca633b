"""Asks with a thread's first request what its fetch is likely to want next.

A request has room to spare when few threads have changed, and it is the number of requests that
costs points and keeps an alert waiting.
"""

from collections.abc import Hashable
from typing import Any, TypeVar

from bot.github import vitals
from bot.github.tasks import PAGE, Ask, Json, Task, dig, together
from bot.model.events import Event
from bot.model.syncing import OVERLAP, Known

MOST_RECENT_REVIEWS = 5
_FIRST_PAGE = {"first": PAGE, "cursor": None}
_NEWEST_LISTS = {"reviews": "ReviewComments", "reviewThreads": "ConversationComments"}
"""Each list of the query `NewestInline`, and the question that its item answers."""

T = TypeVar("T")
Answers = dict[Hashable, Any]


def with_foresight(fetching: Task[T], known: Known, recent: int) -> Task[T]:
    """The same fetch in fewer requests. Its first brings the `recent` latest of each list."""
    foreseen, inbox = yield from together(_foresee(known, recent), _answers_to(next(fetching)))
    while True:
        try:
            asks = fetching.send(inbox)
        except StopIteration as done:
            result: T = done.value
            return result
        inbox = yield from _answers_from(foreseen, asks)


def _answers_to(asks: list[Ask]) -> Task[list[Any]]:
    if not asks:
        return []
    return (yield asks)


def _answers_from(foreseen: Answers, asks: list[Ask]) -> Task[list[Any]]:
    """A foreseen answer serves once: a question that is asked again wants a newer one."""
    ready = {at: foreseen.pop(_key(ask)) for at, ask in enumerate(asks) if _key(ask) in foreseen}
    missing = [at for at in range(len(asks)) if at not in ready]
    answers = yield from _answers_to([asks[at] for at in missing])
    ready |= dict(zip(missing, answers, strict=True))
    return [ready[at] for at in range(len(asks))]


def _foresee(known: Known, recent: int) -> Task[Answers]:
    asks = [Ask("Stamps", node=each.id, dispensable=True) for each in _unlisted(known, recent)]
    if known.thread.kind == "pull":
        asks += _of_a_pull(known)
    answers = yield from _answers_to(asks)
    foreseen = {}
    for ask, answer in zip(asks, answers, strict=True):
        foreseen[_key(ask)] = answer
        if ask.operation == "NewestInline":
            foreseen |= _newest_inline(answer)
    return foreseen


def _unlisted(known: Known, recent: int) -> list[Event]:
    """The stored texts that the first request may not bring, once a few more have been written."""
    unlisted = _of_kind(known, "review_comment")
    for kind in ("comment", "review"):
        stored = _of_kind(known, kind)
        if len(stored) > recent * 2 // 3:
            unlisted += stored
    return unlisted


def _of_a_pull(known: Known) -> list[Ask]:
    since = known.fetched_at - OVERLAP
    fresh = [each for each in _of_kind(known, "review") if each.at >= since]
    asks = [Ask("ReviewComments", _FIRST_PAGE, each.id) for each in fresh[-MOST_RECENT_REVIEWS:]]
    asks.append(Ask("NewestInline", {"first": PAGE}, known.thread.id))
    if vitals.needs_details(known.thread):
        asks += next(vitals.read_details(known.thread))
    return asks


def _newest_inline(answer: Json | None) -> Answers:
    found = {}
    for name, operation in _NEWEST_LISTS.items():
        for node in filter(None, dig(answer, f"{name}.nodes") or ()):
            found[_key(Ask(operation, _FIRST_PAGE, node["id"]))] = node
    return found


def _of_kind(known: Known, kind: str) -> list[Event]:
    return [event for event in known.events.values() if event.kind == kind]


def _key(ask: Ask) -> Hashable:
    return ask.operation, ask.node, frozenset(ask.variables.items())
