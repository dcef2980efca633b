"""The second step of a poll: a changed thread, or as much of it as is not stored yet."""

from dataclasses import replace

from bot.github import payloads
from bot.github.comments import Discussion
from bot.github.meter import Meter
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig, together
from bot.model.events import Event
from bot.model.syncing import OVERLAP, Known, Snapshot
from bot.model.threads import ThreadKind

RECENT = 30
"""How many of a stored thread's latest comments, reviews and events come with its first request."""

_LISTS = {
    "labels": "MoreLabels",
    "assignees": "MoreAssignees",
    "reviewRequests": "MoreRequests",
    "files": "MoreFiles",
    "closingIssuesReferences": "MoreCloses",
}


def fetch(id: str, kind: ThreadKind, known: Known | None, meter: Meter) -> Task[Snapshot | None]:
    """None where the thread was deleted or transferred."""
    operation = "Pull" if kind == "pull" else "Issue"
    discussion = Discussion(id, operation, known)
    node = yield from ask(operation, id, first=PAGE, recent=RECENT if known else PAGE)
    if node is None:
        return None
    fetched_at = meter.asked_at
    stored = known.events if known else {}
    names = [name for name in _LISTS if name in node]
    timeline = Pages(f"More{operation}Events", "timelineItems", {"id": id})
    timeline.starting_with(node["timelineItems"])
    *lists, items, _ = yield from together(
        *(Pages(_LISTS[n], n, {"id": id}).starting_with(node[n]).read() for n in names),
        timeline.read(lambda pages: pages.last_page[0]["id"] in stored),
        discussion.read(node),
    )
    thread = payloads.thread(node, dict(zip(names, lists, strict=True)))
    happened = _new_events(items, node, known)
    if kind == "pull":
        everything = [*stored.values(), *happened]
        teams = {e.subject for e in everything if e.kind == "review_requested" and "/" in e.subject}
        thread = replace(
            payloads.with_vitals(thread, node, bool(known and known.thread.conflicts)),
            conversations=discussion.conversations,
            teams_asked=tuple(sorted(teams)),
        )
    authors = (dig(item, "commit.author") for item in items)
    return Snapshot(
        repo=payloads.repo(node["repository"]),
        thread=thread,
        fetched_at=fetched_at,
        based_on=known.revision if known else 0,
        events=(payloads.opened(node), *discussion.events.values(), *happened),
        deleted=frozenset(discussion.deleted),
        emails={a["user"]["login"]: a["email"] for a in authors if a and a["user"] and a["email"]},
    )


def _new_events(items: list[Json], node: Json, known: Known | None) -> list[Event]:
    events = []
    for item in items:
        event = payloads.timeline_event(item, node["url"])
        if event is None or (known and event.id in known.events):
            continue
        if event.kind == "commit":
            event = replace(event, at=_pushed_at(event.at, node, known))
        events.append(event)
    return events


def _pushed_at(committed_at: int, node: Json, known: Known | None) -> int:
    """GitHub dates a commit by its author's clock, and does not say when it was pushed."""
    earliest = max(known.thread.updated_at, known.fetched_at - OVERLAP) if known else 0
    latest = payloads.seconds(node["updatedAt"])
    return committed_at if earliest <= committed_at <= latest else latest
