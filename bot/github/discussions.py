"""Reads a discussion. It has no timeline, so its events are told from how it stands."""

from collections.abc import Mapping
from dataclasses import replace

from bot.github import payloads, posts, stamps
from bot.github.meter import Meter
from bot.github.replies import ADVICE, Forbidden
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig, together
from bot.model.events import NOBODY, Event, EventKind
from bot.model.syncing import Known, Snapshot
from bot.model.threads import Thread
from bot.times import GitHubTime


def fetch(thread_id: str, known: Known | None, meter: Meter) -> Task[Snapshot | None]:
    """A discussion as it stands, or None where it was deleted or transferred."""
    node = yield from ask("Discussion", thread_id, first=PAGE)
    if node is None:
        return None
    if _is_withheld(node):
        raise Forbidden(ADVICE["discussions"])
    fetched_at = meter.asked_at
    thread, listed = yield from _read_outline(node)
    written, deleted = yield from posts.read_changed(listed, known)
    repo = payloads.repo(node["repository"])
    said = payloads.said_in(repo, [payloads.opened(node), *written])
    events = [*said, *_standing_events(node, thread)]
    based_on = 0
    if known:
        events += _passing_events(known.thread, thread, fetched_at)
        based_on = known.revision
    return Snapshot(repo, thread, fetched_at, based_on, tuple(events), deleted)


def stands(thread: Thread, stored: Mapping[str, Event] | None = None) -> Task[bool]:
    """Whether a discussion is as it is stored, and also its texts if its events are given.

    A reply or an answer need not move its `updatedAt`.
    """
    node = yield from ask("Discussion", thread.id, first=PAGE)
    if node is None:
        return False
    if _is_withheld(node):
        return True  # a fetch could tell no more
    current, listed = yield from _read_outline(node)
    return current == thread and (stored is None or _are_stored([node, *listed], stored))


def _are_stored(listed: list[Json], stored: Mapping[str, Event]) -> bool:
    shown = [stamp for stamp in listed if not payloads.is_hidden(stamp)]
    if any(stamp["id"] not in stored for stamp in shown):
        return False
    return not any(stamps.differs(stored[stamp["id"]], stamp) for stamp in shown)


def _is_withheld(node: Json) -> bool:
    return "number" not in node


def _read_outline(node: Json) -> Task[tuple[Thread, list[Json]]]:
    """The thread, and the stamps of its comments and replies."""
    more_labels = Pages("MoreLabels", "labels", {"id": node["id"]}).starting_with(node["labels"])
    labels, listed = yield from together(more_labels.read(), posts.read_stamps(node))
    shown = {stamp["id"] for stamp in listed if not payloads.is_hidden(stamp)}
    thread = payloads.thread(node, "discussion", {"labels": labels})
    thread = replace(thread, category=node["category"]["name"], comment_count=len(shown))
    if (answer := dig(node, "answer.id")) in shown:
        thread = replace(thread, answer=answer)
    return thread, listed


def _standing_events(node: Json, thread: Thread) -> list[Event]:
    """The choice of its answer and its closing, which GitHub dates for as long as they stand."""
    events = []
    if thread.answer:
        at = payloads.seconds(node["answerChosenAt"] or node["updatedAt"])
        choice = _event(thread, "answered", at, thread.answer)
        chooser = payloads.who(node["answerChosenBy"])
        events.append(replace(choice, actor=chooser))
    if thread.closed_at:
        closing = _event(thread, "closed", thread.closed_at)
        events.append(replace(closing, state=node.get("stateReason") or ""))
    return events


def _passing_events(before: Thread, thread: Thread, now: GitHubTime) -> list[Event]:
    """What only a comparison shows. GitHub says neither who did it nor when."""
    found: list[tuple[EventKind, str]] = []
    if thread.is_open and not before.is_open:
        found.append(("reopened", ""))
    if before.answer and not thread.answer:
        found.append(("unanswered", before.answer))
    if before.title != thread.title:
        found.append(("renamed", thread.title))
    found += [("labeled", name) for name in thread.labels if name not in before.labels]
    found += [("unlabeled", name) for name in before.labels if name not in thread.labels]
    at = now
    if thread.updated_at > before.updated_at:
        at = thread.updated_at
    return [_event(thread, kind, at, subject) for kind, subject in found]


def _event(thread: Thread, kind: EventKind, at: GitHubTime, subject: str = "") -> Event:
    event_id = f"{thread.id}:{kind}:{at}:{subject}"
    return Event(event_id, kind, NOBODY, at, thread.url, subject=subject)
