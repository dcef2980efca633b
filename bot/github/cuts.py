"""Signs that a timeline came cut short.

In a request for many, GitHub may leave out some or all of a timeline's items, with no error and
no next page. So a timeline is held against what else is known of its thread.
"""

from collections.abc import Iterable, Sequence

from bot.github import payloads
from bot.github.tasks import Json, dig
from bot.model.events import TALK, Event, EventKind
from bot.model.syncing import Known
from bot.model.threads import State, Thread

_LAG_SECONDS = 5
"""How much later than its cause a thread's `updatedAt` may be."""
_WAYS_INTO: dict[State, set[EventKind]] = {
    "open": {"reopened", "ready_for_review"},
    "draft": {"reopened", "convert_to_draft"},
    "closed": {"closed"},
    "merged": {"merged"},
}


def may_be_cut(thread: Thread, node: Json, listed: Sequence[Event], known: Known | None) -> bool:
    """Whether something has happened to a thread that the events listed do not account for."""
    if not listed and _has_moved_silently(node, known):
        return True
    if known is None:
        return _lacks_a_cause(None, thread, listed)
    new = [event for event in listed if event.id not in known.events]
    return _lacks_the_last(known, listed) or _lacks_a_cause(known.thread, thread, new)


def _has_moved_silently(node: Json, known: Known | None) -> bool:
    """Whether its `updatedAt` is later than its last fetch, and than all that was said in it."""
    moments = [node["createdAt"], node["lastEditedAt"]]
    moments += _values(node, "comments", "updatedAt") + _values(node, "reviews", "submittedAt")
    latest = max(map(payloads.seconds, filter(None, moments))) + _LAG_SECONDS
    if known:
        latest = max(latest, known.thread.updated_at)
    return payloads.seconds(node["updatedAt"]) > latest


def _values(node: Json, name: str, field: str) -> list[str]:
    return [item[field] for item in dig(node, f"{name}.nodes") or () if item]


def _lacks_the_last(known: Known, listed: Sequence[Event]) -> bool:
    """Whether the list fails to join on to what is stored. A force push may drop any commit."""
    stored = [each for each in known.events.values() if each.kind not in (*TALK, "opened")]
    lasting = [event.id for event in stored if event.kind != "commit"]
    if not listed:
        return bool(stored)
    return bool(lasting) and not any(event.id in known.events for event in listed)


def _lacks_a_cause(before: Thread | None, thread: Thread, new: Sequence[Event]) -> bool:
    """Whether some change from `before`, or from a blank thread, has no event."""
    needed = _subjects_needed(before, thread)
    if not needed <= {(event.kind, event.subject) for event in new}:
        return True
    kinds = {event.kind for event in new}
    return any(kinds.isdisjoint(ways) for ways in _kinds_needed(before, thread))


def _subjects_needed(before: Thread | None, thread: Thread) -> set[tuple[EventKind, str]]:
    labels = before.labels if before else ()
    assignees = before.assignees if before else ()
    requested = before.requested if before else ()
    return {
        *_each("labeled", thread.labels, labels),
        *_each("unlabeled", labels, thread.labels),
        *_each("assigned", thread.assignees, assignees),
        *_each("unassigned", assignees, thread.assignees),
        *_each("review_requested", thread.requested, requested),
    }


def _each(kind: EventKind, names: Iterable[str], but: Iterable[str]) -> set[tuple[EventKind, str]]:
    return {(kind, name) for name in set(names).difference(but)}


def _kinds_needed(before: Thread | None, thread: Thread) -> list[set[EventKind]]:
    """For each change, the kinds of event that would explain it."""
    if before is None:
        return [] if thread.is_open else [_WAYS_INTO[thread.state]]
    needed: list[set[EventKind]] = []
    if before.state != thread.state:
        needed.append(_WAYS_INTO[thread.state])
    if before.title != thread.title:
        needed.append({"renamed"})
    if before.head_sha != thread.head_sha:
        needed.append({"commit", "force_push"})
    return needed
