"""Plays a thread of `day.toml`, giving the snapshots that polling GitHub would."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.model.events import Event, EventKind
from bot.model.threads import Conversation, Link, Repo, Thread
from bot.times import DAY, HOUR, MINUTE

_VERDICTS = {"approve": "APPROVED", "changes": "CHANGES_REQUESTED"}


def moment(text: str, midnight: int) -> int:
    if text.startswith("-"):
        return midnight + int(text) * DAY + 12 * HOUR
    hours, minutes = text.split(":")
    return midnight + int(hours) * HOUR + int(minutes) * MINUTE


class Script:
    def __init__(self, repo: Repo, written: dict[str, Any], midnight: int) -> None:
        self._written, self._midnight = written, midnight
        number, is_pull = written["number"], not written.get("issue")
        at = moment(written["opened"], midnight)
        additions, deletions, changed_files = written.get("size", (0, 0, 0))
        self._thread = Thread(
            id=str(number),
            repo_id=repo.id,
            number=number,
            kind="pull" if is_pull else "issue",
            title=written["title"],
            url=f"{repo.url}/{'pull' if is_pull else 'issues'}/{number}",
            author=written["author"],
            state="draft" if written.get("draft") else "open",
            created_at=at,
            updated_at=at,
            base=written.get("base", "main") if is_pull else "",
            head_sha="0",
            additions=additions,
            deletions=deletions,
            changed_files=changed_files,
            checks=written.get("checks"),
            closes=tuple(
                Link(str(n), repo.id, repo.name, n, f"{repo.url}/issues/{n}")
                for n in written.get("closes", ())
            ),
        )
        self._events: list[Event] = []
        self._add(
            "opened", self._thread.author, at, written.get("body", ""), subject=written["title"]
        )

    def play(self) -> Iterator[tuple[Thread, tuple[Event, ...]]]:
        """The thread and its events before each edit, and at the end."""
        for time, actor, action, text in self._written["events"]:
            if action == "edit":
                yield self._thread, tuple(self._events)
            at = moment(time, self._midnight)
            self._change(updated_at=at)
            self._act(action, actor, at, text)
        yield self._thread, tuple(self._events)

    def _act(self, action: str, actor: str, at: int, text: str) -> None:
        thread = self._thread
        match action.split():
            case ["comment"]:
                self._add("comment", actor, at, text)
            case ["edit"]:
                index = max(i for i, event in enumerate(self._events) if event.actor == actor)
                self._events[index] = replace(self._events[index], body=text, edited_at=at)
            case [verdict] if verdict in _VERDICTS:
                self._add("review", actor, at, text, state=_VERDICTS[verdict], sha=thread.head_sha)
                self._change(requested=tuple(name for name in thread.requested if name != actor))
            case ["inline" | "reply", place]:
                self._comment_inline(place, actor, at, text)
            case ["push"]:
                self._change(head_sha=str(at))
                self._add("commit", actor, at, text, sha=str(at))
            case ["request"]:
                self._add("review_requested", actor, at, subject=text)
                self._change(requested=(*thread.requested, text))
            case ["label"]:
                self._add("labeled", actor, at, subject=text)
                self._change(labels=(*thread.labels, text))
            case ["assign"]:
                self._add("assigned", actor, at, subject=text)
                self._change(assignees=(text,))
            case ["merge"]:
                self._add("merged", actor, at)
                self._change(state="merged", closed_at=at)
            case ["close"]:
                self._add("closed", actor, at)
                self._change(state="closed", closed_at=at)
            case _:
                raise ValueError(f"day.toml has the unknown action {action!r}")

    def _comment_inline(self, place: str, actor: str, at: int, text: str) -> None:
        path, line = place.split(":")
        earlier = next((e for e in self._events if (e.path, e.line) == (path, int(line))), None)
        root = earlier.root if earlier else self._next_id()
        review = next((e.id for e in self._events if (e.kind, e.at) == ("review", at)), "")
        self._add(
            "review_comment", actor, at, text, path=path, line=int(line), root=root, review=review
        )
        others = (each for each in self._thread.conversations if each.root != root)
        done = text.rstrip(".") in ("Done", "Fixed")
        self._change(conversations=(*others, Conversation(root, root, resolved=done)))

    def _add(self, kind: EventKind, actor: str, at: int, body: str = "", **more: Any) -> None:
        id = self._next_id()
        url = f"{self._thread.url}#event-{id}"
        self._events.append(
            Event(id, kind, actor, at, url, body, association="MEMBER", has_text=bool(body), **more)
        )

    def _next_id(self) -> str:
        return f"{self._thread.number}{len(self._events):03}"

    def _change(self, **fields: Any) -> None:
        self._thread = replace(self._thread, **fields)
