"""Recorded histories and their labelled days, as the summarizer would meet them.

A history is gzipped JSON Lines: a header, then events in time order. A label is a JSON line with
`history`, `number`, `day`, the ids of the `good` comments to quote, and `waiting_on`.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, get_args

from bot.model.events import PUSHES, Event, EventKind
from bot.model.threads import GHOST, State, Thread
from bot.summary.comment.reading import read
from bot.times import DAY

Record = dict[str, Any]
_KINDS = frozenset(get_args(EventKind))
_STATE_AFTER: dict[str, State] = {
    "merged": "merged", "closed": "closed", "reopened": "open",
    "ready_for_review": "open", "convert_to_draft": "draft",
}  # fmt: skip
_read = cache(read)


@dataclass(frozen=True)
class Day:
    """One labelled day of one thread."""

    label: Record
    thread: Thread
    events: list[Event]
    """All of the thread's, up to the day's end."""

    @property
    def window(self) -> list[Event]:
        return [event for event in self.events if event.at >= seconds(self.label["day"])]


def seconds(text: str) -> int:
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


@cache
def load(path: Path) -> dict[int, list[Record]]:
    """A history's records by thread number."""
    threads = defaultdict(list)
    with gzip.open(path, "rt") as lines:
        for record in map(json.loads, lines):
            if "number" in record:
                threads[record["number"]].append(record | {"at": seconds(record["at"])})
    return threads


def labelled_days(labels: Path, histories: Path) -> Iterator[Day]:
    for label in map(json.loads, labels.read_text().splitlines()):
        records = load(histories / f"{label['history']}.jsonl.gz")[label["number"]]
        yield Day(label, *replay(records, seconds(label["day"]) + DAY))


def replay(records: list[Record], until: int) -> tuple[Thread, list[Event]]:
    """The thread as it stood just before `until`, with its events."""
    thread = _opened(records[0])
    events: dict[str, Event] = {}
    for record in (record for record in records if record["at"] < until):
        target = str(record.get("target", records[0]["id"]))
        if record["type"] == "edit" and target in events:
            body = record["body"]
            events[target] = replace(events[target], body=body, reading=_read(body))
        elif record["type"] == "delete":
            events.pop(target, None)
        elif record["type"] in _KINDS:
            event = _event(record, thread, events)
            events[event.id] = event
            thread = _after(thread, event, record)
    return thread, list(events.values())


def _opened(record: Record) -> Thread:
    return Thread(
        id=str(record["number"]),
        repo_id="",
        number=record["number"],
        kind=record.get("kind", "pull"),
        title=record["title"],
        url="",
        author=record.get("actor") or GHOST,
        state="draft" if record.get("draft") else "open",
        created_at=record["at"],
        updated_at=record["at"],
        base=record.get("base", "main"),
        head=record.get("head", ""),
        head_sha=record.get("sha", "unknown"),
    )


def _event(record: Record, thread: Thread, earlier: dict[str, Event]) -> Event:
    kind, body, id = record["type"], record.get("body") or "", str(record["id"])
    parent = earlier.get(str(record.get("reply_to")))
    subjects = (record.get(key) for key in ("reviewer", "label", "assignee", "title", "target"))
    return Event(
        id=id,
        kind=kind,
        actor=record.get("actor") or GHOST,
        at=record["at"],
        url=id,
        body=body,
        subject=str(next(filter(None, subjects), "")),
        state=record.get("state", ""),
        association=record.get("association", "CONTRIBUTOR"),
        sha=record.get("sha", id if kind in PUSHES else thread.head_sha * (kind == "review")),
        path=record.get("path", ""),
        review=str(record.get("review") or ""),
        root=parent.root if parent else id * (kind == "review_comment"),
        reading=_read(body),
    )


def _after(thread: Thread, event: Event, record: Record) -> Thread:
    def toggled(values: tuple[str, ...], value: str, on: bool) -> tuple[str, ...]:
        return tuple(other for other in values if other != value) + (value,) * on

    kind = event.kind
    if kind in _STATE_AFTER and thread.state != "merged":
        closed_at = event.at if kind in ("merged", "closed") else None
        return replace(thread, state=_STATE_AFTER[kind], closed_at=closed_at)
    if kind in PUSHES:
        return replace(thread, head_sha=event.sha)
    if kind in ("review", "review_comment", "review_requested", "review_request_removed"):
        who = event.subject or event.actor
        return replace(thread, requested=toggled(thread.requested, who, kind == "review_requested"))
    if kind in ("labeled", "unlabeled"):
        return replace(thread, labels=toggled(thread.labels, event.subject, kind == "labeled"))
    return replace(thread, title=record["title"]) if kind == "renamed" else thread
