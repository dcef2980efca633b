"""Plays a thread of `day.toml`, giving the snapshots that polling GitHub would."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot.model.events import Event, EventKind
from bot.model.threads import Check, Conversation, Link, Repo, Thread, ThreadKind
from bot.times import DAY, HOUR, MINUTE, GitHubTime

Table = dict[str, Any]
"""A table of `day.toml`."""

_DEFAULT_BRANCH = "main"
_NOON = 12 * HOUR
_URL_PATHS: dict[ThreadKind, str] = {"pull": "pull", "issue": "issues"}
_RESOLVING_REPLIES = ("Done", "Fixed")


@dataclass(frozen=True)
class _Step:
    """Who takes an action and when, with its text."""

    actor: str
    at: GitHubTime
    text: str
    place: str = ""
    """The FILE:LINE of an inline comment."""


def moment(text: str, midnight: GitHubTime) -> GitHubTime:
    """The moment that is written HH:MM on the day, or -N for noon N days before it."""
    if text.startswith("-"):
        return GitHubTime(midnight + int(text) * DAY + _NOON)
    hours, minutes = text.split(":")
    return GitHubTime(midnight + int(hours) * HOUR + int(minutes) * MINUTE)


class Script:
    """One thread of the fictional day, which changes as its actions are played."""

    def __init__(self, repo: Repo, written: Table, midnight: GitHubTime) -> None:
        self._written = written
        self._midnight = midnight
        self._thread = _new_thread(repo, written, moment(written["opened"], midnight))
        self._events: list[Event] = []
        if self._thread.kind == "pull":
            self._run_checks()
        opening = _Step(self._thread.author, self._thread.created_at, written.get("body", ""))
        self._add("opened", opening, opening.text, subject=self._thread.title)

    def play(self) -> Iterator[tuple[Thread, tuple[Event, ...]]]:
        """The thread and its events before each edit, and at the end."""
        for when, actor, written_action, text in self._written["events"]:
            action, _, place = written_action.partition(" ")
            if action == "edit":
                yield self._thread, tuple(self._events)
            self._act(action, _Step(actor, moment(when, self._midnight), text, place))
        yield self._thread, tuple(self._events)

    def _run_checks(self) -> None:
        if "failed" not in self._written:
            self._change(checks="passing")
            return
        name, title = self._written["failed"]
        url = f"{self._thread.url.partition('/pull/')[0]}/actions/runs/{self._thread.number}"
        failed = Check(name, "failing", url, title, required=True)
        self._change(checks="failing", check_runs=(failed,))

    def _act(self, action: str, step: _Step) -> None:
        actions: dict[str, Callable[[_Step], None]] = {
            "comment": self._comment,
            "edit": self._edit,
            "approve": self._approve,
            "changes": self._ask_for_changes,
            "inline": self._comment_inline,
            "reply": self._comment_inline,
            "push": self._push,
            "request": self._request_review,
            "label": self._label,
            "assign": self._assign,
            "merge": self._merge,
            "close": self._close,
        }
        if action not in actions:
            raise ValueError(f"day.toml has the unknown action {action!r}")
        self._change(updated_at=step.at)
        actions[action](step)

    def _comment(self, step: _Step) -> None:
        self._add("comment", step, step.text)

    def _edit(self, step: _Step) -> None:
        """Change the text of the actor's last event."""
        last = max(index for index, event in enumerate(self._events) if event.actor == step.actor)
        self._events[last] = replace(self._events[last], body=step.text, edited_at=step.at)

    def _approve(self, step: _Step) -> None:
        self._review(step, "APPROVED")

    def _ask_for_changes(self, step: _Step) -> None:
        self._review(step, "CHANGES_REQUESTED")

    def _review(self, step: _Step, state: str) -> None:
        self._add("review", step, step.text, state=state, sha=self._thread.head_sha)
        still_requested = tuple(name for name in self._thread.requested if name != step.actor)
        self._change(requested=still_requested)

    def _comment_inline(self, step: _Step) -> None:
        path, written_line = step.place.split(":")
        line = int(written_line)
        root = self._root_at(path, line)
        review = self._review_at(step.at)
        self._add("review_comment", step, step.text, path=path, line=line, root=root, review=review)
        resolved = step.text.rstrip(".") in _RESOLVING_REPLIES
        conversations = [each for each in self._thread.conversations if each.root != root]
        conversations.append(Conversation(root, root, resolved=resolved))
        self._change(conversations=tuple(conversations))

    def _root_at(self, path: str, line: int) -> str:
        """The id of the first comment on a line, which may be the one about to be added."""
        for event in self._events:
            if event.path == path and event.line == line:
                return event.root
        return self._next_id()

    def _review_at(self, at: GitHubTime) -> str:
        """The id of the review that was given at this moment, if one was."""
        for event in self._events:
            if event.kind == "review" and event.at == at:
                return event.id
        return ""

    def _push(self, step: _Step) -> None:
        sha = str(step.at)
        self._add("commit", step, step.text, sha=sha)
        self._change(head_sha=sha)

    def _request_review(self, step: _Step) -> None:
        self._add("review_requested", step, subject=step.text)
        self._change(requested=(*self._thread.requested, step.text))

    def _label(self, step: _Step) -> None:
        self._add("labeled", step, subject=step.text)
        self._change(labels=(*self._thread.labels, step.text))

    def _assign(self, step: _Step) -> None:
        self._add("assigned", step, subject=step.text)
        self._change(assignees=(step.text,))

    def _merge(self, step: _Step) -> None:
        self._add("merged", step)
        self._change(state="merged", closed_at=step.at)

    def _close(self, step: _Step) -> None:
        self._add("closed", step)
        self._change(state="closed", closed_at=step.at)

    def _add(self, kind: EventKind, step: _Step, body: str = "", **fields: Any) -> None:
        event_id = self._next_id()
        url = self._thread.url
        if kind != "opened":
            url += f"#event-{event_id}"
        event = Event(
            id=event_id,
            kind=kind,
            actor=step.actor,
            at=step.at,
            url=url,
            body=body,
            association="MEMBER",
            has_text=bool(body),
            **fields,
        )
        self._events.append(event)

    def _next_id(self) -> str:
        return f"{self._thread.number}{len(self._events):03}"

    def _change(self, **fields: Any) -> None:
        self._thread = replace(self._thread, **fields)


def _new_thread(repo: Repo, written: Table, opened_at: GitHubTime) -> Thread:
    """A thread as it was when it was opened."""
    number = written["number"]
    kind: ThreadKind = "pull"
    base = written.get("base", _DEFAULT_BRANCH)
    if written.get("issue"):
        kind = "issue"
        base = ""
    additions, deletions, changed_files = written.get("size", (0, 0, 0))
    return Thread(
        id=str(number),
        repo_id=repo.id,
        number=number,
        kind=kind,
        title=written["title"],
        url=f"{repo.url}/{_URL_PATHS[kind]}/{number}",
        author=written["author"],
        state="draft" if written.get("draft") else "open",
        created_at=opened_at,
        updated_at=opened_at,
        base=base,
        default_branch=_DEFAULT_BRANCH,
        head=written.get("head", ""),
        head_sha="0",
        additions=additions,
        deletions=deletions,
        changed_files=changed_files,
        closes=tuple(_link_to_issue(repo, issue) for issue in written.get("closes", ())),
    )


def _link_to_issue(repo: Repo, number: int) -> Link:
    return Link(str(number), repo.id, repo.name, number, f"{repo.url}/issues/{number}")
