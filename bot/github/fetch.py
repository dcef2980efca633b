"""The second step of a poll: a changed thread, or as much of it as is not stored yet."""

from dataclasses import replace

from bot.github import base_merges, cuts, discussions, landings, payloads, vitals
from bot.github.comments import CommentReader
from bot.github.foresight import with_foresight
from bot.github.meter import Meter
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig, together
from bot.github.thread_kinds import QUERIES
from bot.model.events import TALK, Event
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
    thread_id: str, kind: ThreadKind, known: Known | None, meter: Meter, has_room: bool = False
) -> Task[Snapshot | None]:
    """A thread as it stands, or None where it was deleted or transferred.

    Where its request `has_room`, it also asks what may spare it a second.
    """
    if kind == "discussion":
        return discussions.fetch(thread_id, known, meter)
    task = _fetch_with_timeline(thread_id, kind, known, meter)
    if known and has_room:
        return with_foresight(task, known, RECENT)
    return task


def _fetch_with_timeline(
    thread_id: str, kind: ThreadKind, known: Known | None, meter: Meter
) -> Task[Snapshot | None]:
    recent = RECENT if known else PAGE
    node = yield from ask(QUERIES[kind].thread, thread_id, first=PAGE, recent=recent)
    if node is None:
        return None
    fetched_at = meter.asked_at
    comments = CommentReader(thread_id, kind, known)
    (thread, items, happened), _ = yield from together(
        _read_news(node, kind, known, meter), comments.read(node)
    )
    thread = replace(
        thread, conversations=comments.conversations, teams_asked=_teams_asked(known, happened)
    )
    repo = payloads.repo(node["repository"])
    said = payloads.said_in(repo, [payloads.opened(node), *comments.events.values()])
    return Snapshot(
        repo=repo,
        thread=thread,
        fetched_at=fetched_at,
        based_on=known.revision if known else 0,
        events=(*said, *happened),
        deleted=comments.deleted,
        emails=_commit_emails(items),
        undecided=vitals.is_undecided(thread, node),
    )


def with_gaps(known: Known) -> Known:
    """What to fetch against where the stored thread may lack items: all is then read again."""
    said = {key: event for key, event in known.events.items() if event.kind in TALK}
    thread = replace(known.thread, conversations=())
    return replace(known, thread=thread, fetched_at=EPOCH, events=said)


def _read_news(
    node: Json, kind: ThreadKind, known: Known | None, meter: Meter
) -> Task[tuple[Thread, list[Json], list[Event]]]:
    """The thread, the items of its timeline, and those of them that are new, as events."""
    thread, items = yield from _read_state(node, kind, known, meter)
    old = _old_queue_events(_events(items, node), thread, known)
    happened = [event for event in _new_events(items, node, known) if event.id not in old]
    if kind == "pull":
        thread, landed_as, happened = yield from together(
            vitals.with_details(thread),
            landings.landed_as(thread),
            base_merges.marked(happened, items, thread, _has_talk(node)),
        )
        thread = replace(thread, landed_as=landed_as)
    return thread, items, happened


def _has_talk(node: Json) -> bool:
    return bool(dig(node, "comments.totalCount") or dig(node, "reviews.totalCount"))


def _read_state(
    node: Json, kind: ThreadKind, known: Known | None, meter: Meter
) -> Task[tuple[Thread, list[Json]]]:
    """The thread, and the items of its timeline. One that may be cut is read again, alone."""
    allowed = meter.most_timelines
    timeline = _timeline(node, kind).starting_with(node["timelineItems"])
    lists, items = yield from together(_read_lists(node["id"], node), _read_back(timeline, known))
    thread = payloads.thread(node, kind, lists)
    if kind == "pull":
        thread = _with_pull_state(thread, node, known.thread if known else None)
    if not cuts.may_be_cut(thread, node, _events(items, node), known):
        return thread, items
    whole = yield from _read_back(replace(_timeline(node, kind), alone=True), known)
    if _was_cut(items, whole, known):
        meter.sizing.note_cut(allowed, meter.clock)
    return thread, whole


def _with_pull_state(thread: Thread, node: Json, before: Thread | None) -> Thread:
    """A pull request's vitals. Once its diff is too large to list, the files last known stand."""
    if before and node["files"] is None:
        thread = replace(thread, files=before.files, changed_files=before.changed_files)
    return vitals.with_vitals(thread, node, before)


def _was_cut(items: list[Json], whole: list[Json], known: Known | None) -> bool:
    """Whether the second reading has more than the first, whose pages may have been smaller."""
    seen = {item["id"] for item in items}
    if known and items:
        seen |= known.events.keys()
    return any(item["id"] not in seen for item in whole)


def _read_lists(thread_id: str, node: Json) -> Task[dict[str, list[Json]]]:
    readings = {}
    for name, operation in _LISTS.items():
        if name in node:
            pages = Pages(operation, name, {"id": thread_id}).starting_with(node[name])
            readings[name] = pages.read()
    lists = yield from together(*readings.values())
    return dict(zip(readings, lists, strict=True))


def _timeline(node: Json, kind: ThreadKind) -> Pages:
    return Pages(QUERIES[kind].more_events, "timelineItems", {"id": node["id"]})


def _read_back(timeline: Pages, known: Known | None) -> Task[list[Json]]:
    """A timeline's items, from its end back to one that is stored."""

    def reaches_stored(read: Pages) -> bool:
        return known is not None and read.last_page[0]["id"] in known.events

    return timeline.read(until=reaches_stored)


def _events(items: list[Json], node: Json) -> list[Event]:
    events = (payloads.timeline_event(item, node["url"]) for item in items)
    return [event for event in events if event]


def _new_events(items: list[Json], node: Json, known: Known | None) -> list[Event]:
    events = []
    for event in _events(items, node):
        if known and event.id in known.events:
            continue
        if event.kind == "commit":
            event = replace(event, at=_pushed_at(event.at, node, known))
        events.append(event)
    return events


def _old_queue_events(listed: list[Event], thread: Thread, known: Known | None) -> set[str]:
    """Those that an earlier fetch did not ask for are no news, but for one that still stands."""
    queue_events = [event for event in listed if event.kind in ("enqueued", "dequeued")]
    past = queue_events[:-1] if thread.is_open else queue_events
    return {event.id for event in past if known and event.at < known.fetched_at - OVERLAP}


def _pushed_at(committed_at: GitHubTime, node: Json, known: Known | None) -> GitHubTime:
    """When a commit was probably pushed. GitHub gives only its date by its author's clock."""
    earliest: int = EPOCH
    if known:
        earliest = max(known.thread.updated_at, known.fetched_at - OVERLAP)
    latest = payloads.seconds(node["updatedAt"])
    if earliest <= committed_at <= latest:
        return committed_at
    return latest


def _teams_asked(known: Known | None, happened: list[Event]) -> tuple[str, ...]:
    events = [*known.events.values(), *happened] if known else happened
    asked = {event.subject for event in events if event.kind == "review_requested"}
    return tuple(sorted(name for name in asked if "/" in name))


def _commit_emails(items: list[Json]) -> dict[str, str]:
    emails = {}
    for item in items:
        author = dig(item, "commit.author")
        if author and author["user"] and author["email"]:
            emails[author["user"]["login"]] = author["email"]
    return emails
