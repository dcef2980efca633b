"""Recorded histories and their labelled days, as the summarizer would meet them.

A history is gzipped JSON Lines: a header, then events in time order. So are the labels, with a line
for each thread's day: `history`, `number`, `day`, a `weight` from 0 to 3, and `said`. That maps the
id of a comment or an opening to its sentences, each as `[start, end, grade]`: offsets into its
body, and 0 (not worth showing), 1 (worth it) or 2 (the key point).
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
from bot.model.summaries import Policy
from bot.model.threads import GHOST, Item, Repo, State, Thread
from bot.summary.comment.reading import read
from bot.summary.thread.summary import summarize
from bot.summary.thread.talk import human_talk
from bot.summary.worth.gist import with_gist
from bot.summary.worth.scorers import Scorers
from bot.times import DAY, GitHubTime

Record = dict[str, Any]
POLICY = Policy()
_REPO = Repo(id="", name="", url="", private=False)
_KINDS = frozenset(get_args(EventKind))
_STATE_AFTER: dict[str, State] = {
    "merged": "merged", "closed": "closed", "reopened": "open",
    "ready_for_review": "open", "convert_to_draft": "draft",
}  # fmt: skip
_SUBJECT_KEYS = ("reviewer", "label", "assignee", "title", "target")
_ENDS_A_REQUEST = ("review", "review_comment", "review_request_removed")
_read = cache(read)


@dataclass(frozen=True)
class Day:
    """One labelled day of one thread."""

    label: Record
    thread: Thread
    events: list[Event]
    """All of the thread's, up to the day's end."""
    graded: dict[str, list[tuple[str, int]]]
    """The labelled sentences with their grades, by the id of their event."""

    @property
    def weight(self) -> int:
        """How much the day matters, by its label."""
        return int(self.label["weight"])

    @property
    def history(self) -> str:
        """The name of the history that the thread is from."""
        return str(self.label["history"])

    @property
    def window(self) -> list[Event]:
        """The events of the day itself."""
        start = parse_moment(self.label["day"])
        return [event for event in self.events if event.at >= start]

    @property
    def talk(self) -> list[Event]:
        """What people said on the day."""
        return [event for event in human_talk(self.window, POLICY) if event.is_remark]

    def as_read_by(self, scorers: Scorers) -> tuple["Day", Item]:
        """The day with its own texts read by other scorers, and its thread as summarized."""
        events = [self._reread(event, scorers) for event in self.events]
        summary = summarize(self.thread, events, POLICY)
        summary = with_gist(summary, self.thread, events, scorers.gist.context)
        return replace(self, events=events), Item(_REPO, self.thread, summary)

    def _reread(self, event: Event, scorers: Scorers) -> Event:
        if event.kind != "opened" and event.at < parse_moment(self.label["day"]):
            return event
        return replace(event, reading=read(event.body, event.url, scorers))


def parse_moment(text: str) -> GitHubTime:
    """The moment of an ISO date or time, in UTC."""
    return GitHubTime(int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()))


@cache
def load(path: Path) -> dict[int, list[Record]]:
    """A history's records by thread number."""
    threads = defaultdict(list)
    with gzip.open(path, "rt") as lines:
        for record in map(json.loads, lines):
            if "number" in record:
                threads[record["number"]].append(record | {"at": parse_moment(record["at"])})
    return threads


def labelled_days(labels: Path, histories: Path) -> Iterator[Day]:
    """The days of a file of labels, each replayed from its history."""
    for label in map(json.loads, gzip.decompress(labels.read_bytes()).splitlines()):
        records = load(histories / f"{label['history']}.jsonl.gz")[label["number"]]
        end_of_day = GitHubTime(parse_moment(label["day"]) + DAY)
        thread, events = replay(records, end_of_day)
        yield Day(label, thread, events, _graded(label, records))


def _graded(label: Record, records: list[Record]) -> dict[str, list[tuple[str, int]]]:
    graded = {}
    for record in records:
        spans = label["said"].get(str(record.get("id")))
        if spans and record["type"] != "edit" and "body" in record:
            body = record["body"]
            graded[str(record["id"])] = [(body[start:end], grade) for start, end, grade in spans]
    return graded


def replay(records: list[Record], until: GitHubTime) -> tuple[Thread, list[Event]]:
    """The thread as it stood just before `until`, with its events."""
    opening = records[0]
    thread = _opened(opening)
    events: dict[str, Event] = {}
    for record in records:
        if record["at"] >= until:
            continue
        if record["type"] in _KINDS:
            event = _event(record, thread, events)
            events[event.id] = event
            thread = _after(thread, event, record)
        else:
            target = str(record.get("target", opening["id"]))
            _revise(events, target, record)
    return thread, list(events.values())


def _revise(events: dict[str, Event], target: str, record: Record) -> None:
    """Apply a record to the event that it is about, if it is an edit or a deletion."""
    if target not in events:
        return
    if record["type"] == "edit":
        body = record["body"]
        events[target] = replace(events[target], body=body, reading=_read(body, events[target].url))
    elif record["type"] == "delete":
        del events[target]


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
        additions=record.get("additions", 0),
        deletions=record.get("deletions", 0),
        changed_files=record.get("changed_files", len(record.get("files", ()))),
        files=tuple(record.get("files", ())),
    )


def _event(record: Record, thread: Thread, earlier: dict[str, Event]) -> Event:
    event_id = str(record["id"])
    body = record.get("body") or ""
    url = "" if record["type"] == "opened" else "#comment"
    return Event(
        id=event_id,
        kind=record["type"],
        actor=record.get("actor") or GHOST,
        at=record["at"],
        url=url,
        body=body,
        subject=_subject(record),
        state=record.get("state", ""),
        association=record.get("association", "CONTRIBUTOR"),
        sha=record.get("sha", _implied_sha(record, thread)),
        path=record.get("path", ""),
        review=str(record.get("review") or ""),
        root=_root(record, earlier),
        has_text=bool(body),
        reading=_read(body, url),
    )


def _subject(record: Record) -> str:
    for key in _SUBJECT_KEYS:
        if record.get(key):
            return str(record[key])
    return ""


def _implied_sha(record: Record, thread: Thread) -> str:
    """The commit of a record that names none: a push is a new one, and a review is of the head."""
    if record["type"] in PUSHES:
        return str(record["id"])
    if record["type"] == "review":
        return thread.head_sha
    return ""


def _root(record: Record, earlier: dict[str, Event]) -> str:
    """The id of the first comment in an inline comment's review thread."""
    if parent := earlier.get(str(record.get("reply_to"))):
        return parent.root
    if record["type"] == "review_comment":
        return str(record["id"])
    return ""


def _after(thread: Thread, event: Event, record: Record) -> Thread:
    """A thread as an event leaves it."""
    if event.kind in _STATE_AFTER:
        return _with_state(thread, event)
    if event.kind in PUSHES:
        return replace(thread, head_sha=event.sha)
    if event.kind == "renamed":
        return replace(thread, title=record["title"])
    requested = _requested_after(thread.requested, event)
    labels = _labels_after(thread.labels, event)
    return replace(thread, requested=requested, labels=labels)


def _with_state(thread: Thread, event: Event) -> Thread:
    if thread.state == "merged":
        return thread
    closed_at = event.at if event.kind in ("merged", "closed") else None
    return replace(thread, state=_STATE_AFTER[event.kind], closed_at=closed_at)


def _requested_after(requested: tuple[str, ...], event: Event) -> tuple[str, ...]:
    reviewer = event.subject or event.actor
    if event.kind == "review_requested":
        return _with_last(requested, reviewer)
    if event.kind in _ENDS_A_REQUEST:
        return _without(requested, reviewer)
    return requested


def _labels_after(labels: tuple[str, ...], event: Event) -> tuple[str, ...]:
    if event.kind == "labeled":
        return _with_last(labels, event.subject)
    if event.kind == "unlabeled":
        return _without(labels, event.subject)
    return labels


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)


def _with_last(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    others = _without(names, name)
    return (*others, name)
