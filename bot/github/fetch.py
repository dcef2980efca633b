"""The second step of a poll: a changed thread, or as much of it as is not stored yet."""

from dataclasses import replace

from bot.github import payloads
from bot.github.comments import CommentReader
from bot.github.meter import Meter
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig, together
from bot.github.thread_kinds import QUERIES
from bot.model.events import Event
from bot.model.syncing import EPOCH, OVERLAP, Known, Snapshot
from bot.model.threads import Thread, ThreadKind
from bot.times import GitHubTime

RECENT = 30
"""How many of a stored thread's latest comments, reviews and events come with its first request."""

_LISTS = {
    "labels": "MoreLabels",
    "assignees": "MoreAssignees",
    "reviewRequests": "MoreRequests",
    "files": "MoreFiles",
    "closingIssuesReferences": "MoreCloses",
}
"""The lists that are always read whole, each with the query for its further pages."""


def fetch(
    thread_id: str, kind: ThreadKind, known: Known | None, meter: Meter
) -> Task[Snapshot | None]:
    """A thread as it stands, or None where it was deleted or transferred."""
    recent = RECENT if known else PAGE
    node = yield from ask(QUERIES[kind].thread, thread_id, first=PAGE, recent=recent)
    if node is None:
        return None
    fetched_at = meter.asked_at
    comments = CommentReader(thread_id, kind, known)
    lists, items, _ = yield from together(
        _read_lists(thread_id, node),
        _read_timeline(thread_id, kind, node, known),
        comments.read(node),
    )
    thread = payloads.thread(node, kind, lists)
    happened = _new_events(items, node, known)
    if kind == "pull":
        thread = _with_pull_state(thread, node, known, happened)
    return Snapshot(
        repo=payloads.repo(node["repository"]),
        thread=replace(thread, conversations=comments.conversations),
        fetched_at=fetched_at,
        based_on=known.revision if known else 0,
        events=(payloads.opened(node), *comments.events.values(), *happened),
        deleted=frozenset(comments.deleted),
        emails=_commit_emails(items),
    )


def _read_lists(thread_id: str, node: Json) -> Task[dict[str, list[Json]]]:
    readings = {}
    for name, operation in _LISTS.items():
        if name in node:
            pages = Pages(operation, name, {"id": thread_id}).starting_with(node[name])
            readings[name] = pages.read()
    lists = yield from together(*readings.values())
    return dict(zip(readings, lists, strict=True))


def _read_timeline(
    thread_id: str, kind: ThreadKind, node: Json, known: Known | None
) -> Task[list[Json]]:
    """The timeline's items, from its end back to one that is stored."""

    def reaches_stored(read: Pages) -> bool:
        return known is not None and read.last_page[0]["id"] in known.events

    pages = Pages(QUERIES[kind].more_events, "timelineItems", {"id": thread_id})
    return pages.starting_with(node["timelineItems"]).read(until=reaches_stored)


def _new_events(items: list[Json], node: Json, known: Known | None) -> list[Event]:
    events = []
    for item in items:
        event = payloads.timeline_event(item, node["url"])
        if event is None:
            continue
        if known and event.id in known.events:
            continue
        if event.kind == "commit":
            event = replace(event, at=_pushed_at(event.at, node, known))
        events.append(event)
    return events


def _pushed_at(committed_at: GitHubTime, node: Json, known: Known | None) -> GitHubTime:
    """When a commit was probably pushed. GitHub gives only its date by its author's clock."""
    earliest: int = EPOCH
    if known:
        earliest = max(known.thread.updated_at, known.fetched_at - OVERLAP)
    latest = payloads.seconds(node["updatedAt"])
    if earliest <= committed_at <= latest:
        return committed_at
    return latest


def _with_pull_state(
    thread: Thread, node: Json, known: Known | None, happened: list[Event]
) -> Thread:
    had_conflicts = False
    events = happened
    if known:
        had_conflicts = known.thread.conflicts
        events = [*known.events.values(), *happened]
    thread = payloads.with_vitals(thread, node, had_conflicts)
    return replace(thread, teams_asked=_teams_asked(events))


def _teams_asked(events: list[Event]) -> tuple[str, ...]:
    asked = {event.subject for event in events if event.kind == "review_requested"}
    return tuple(sorted(name for name in asked if "/" in name))


def _commit_emails(items: list[Json]) -> dict[str, str]:
    emails = {}
    for item in items:
        author = dig(item, "commit.author")
        if author and author["user"] and author["email"]:
            emails[author["user"]["login"]] = author["email"]
    return emails
