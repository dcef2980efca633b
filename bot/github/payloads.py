"""GitHub's JSON as the model's types."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.github.tasks import Json, dig
from bot.model.events import Event, EventKind
from bot.model.repo_events import Push, Release
from bot.model.threads import GHOST, Checks, Link, Repo, State, Thread

_CHECKS: dict[str, Checks] = {
    "SUCCESS": "passing",
    "FAILURE": "failing",
    "ERROR": "failing",
    "PENDING": "pending",
    "EXPECTED": "pending",
}
_KINDS: dict[str, EventKind] = {
    "AssignedEvent": "assigned",
    "ClosedEvent": "closed",
    "ConvertToDraftEvent": "convert_to_draft",
    "HeadRefForcePushedEvent": "force_push",
    "LabeledEvent": "labeled",
    "MergedEvent": "merged",
    "ReadyForReviewEvent": "ready_for_review",
    "RenamedTitleEvent": "renamed",
    "ReopenedEvent": "reopened",
    "ReviewDismissedEvent": "review_dismissed",
    "ReviewRequestRemovedEvent": "review_request_removed",
    "ReviewRequestedEvent": "review_requested",
    "UnassignedEvent": "unassigned",
    "UnlabeledEvent": "unlabeled",
}
_STATES: dict[str, State] = {"OPEN": "open", "MERGED": "merged", "CLOSED": "closed"}


def seconds(text: str) -> int:
    return int(datetime.fromisoformat(text).timestamp())


def seconds_or_none(text: str | None) -> int | None:
    return seconds(text) if text else None


def who(actor: Json | None) -> str:
    """A login, spelt as in the REST API, or `org/team`."""
    if not actor:
        return GHOST
    name: str = actor.get("login") or actor.get("combinedSlug") or GHOST
    return f"{name.removesuffix('[bot]')}[bot]" if actor.get("__typename") == "Bot" else name


def repo(node: Json) -> Repo:
    return Repo(node["id"], node["nameWithOwner"], node["url"], node["isPrivate"])


def thread(node: Json, lists: dict[str, list[Json]]) -> Thread:
    state = _STATES[node["state"]]
    reviewers = (who(request["requestedReviewer"]) for request in lists.get("reviewRequests", ()))
    return Thread(
        id=node["id"],
        repo_id=node["repository"]["id"],
        number=node["number"],
        kind="pull" if "isDraft" in node else "issue",
        title=node["title"],
        url=node["url"],
        author=who(node["author"]),
        state="draft" if state == "open" and node.get("isDraft") else state,
        created_at=seconds(node["createdAt"]),
        updated_at=seconds(node["updatedAt"]),
        closed_at=None if state == "open" else seconds_or_none(node["closedAt"]),
        labels=tuple(label["name"] for label in lists["labels"]),
        assignees=tuple(map(who, lists["assignees"])),
        requested=tuple(name for name in reviewers if name != GHOST),
        base=node.get("baseRefName", ""),
        head=node.get("headRefName", ""),
        additions=node.get("additions", 0),
        deletions=node.get("deletions", 0),
        changed_files=node.get("changedFiles", 0),
        files=tuple(file["path"] for file in lists.get("files", ())),
        closes=tuple(map(_link, lists.get("closingIssuesReferences", ()))),
        comment_count=node["comments"]["totalCount"],
    )


def with_vitals(thread: Thread, node: Json, had_conflicts: bool) -> Thread:
    """Add what changes without moving `updatedAt`."""
    # GitHub says UNKNOWN while it works that out.
    conflicts = {"CONFLICTING": True, "MERGEABLE": False}.get(node["mergeable"], had_conflicts)
    return replace(
        thread,
        head_sha=node["headRefOid"],
        checks=_CHECKS.get(dig(node, "statusCheckRollup.state")),
        conflicts=conflicts and thread.is_open,
        review_decision=node["reviewDecision"],
        comment_count=node.get("totalCommentsCount") or 0,
    )


def opened(node: Json) -> Event:
    return _words(node, "opened", node["createdAt"], subject=node["title"])


def comment(node: Json) -> Event:
    return _words(node, "comment", node["createdAt"])


def review(node: Json) -> Event:
    sha = dig(node, "commit.oid") or ""
    return _words(node, "review", node["submittedAt"], state=node["state"], sha=sha)


def inline(node: Json) -> Event:
    """Dated by its review, since it may have been drafted days before anyone could see it."""
    root = dig(node, "replyTo.id") or node["id"]
    return _words(
        node,
        "review_comment",
        dig(node, "pullRequestReview.submittedAt") or node["createdAt"],
        path=node["path"],
        line=node["line"] or node["originalLine"],
        hunk=node["diffHunk"] if root == node["id"] else "",
        review=dig(node, "pullRequestReview.id") or "",
        root=root,
    )


def talk(node: Json) -> Event:
    parsers = {"IssueComment": comment, "PullRequestReview": review}
    return parsers.get(node["__typename"], inline)(node)


def timeline_event(node: Json, thread_url: str) -> Event | None:
    """None for a type that Pullbrief does not keep."""
    if node["__typename"] == "PullRequestCommit":
        return _commit(node)
    if node["__typename"] not in _KINDS:
        return None
    person = next((who(node[key]) for key in ("requestedReviewer", "assignee") if key in node), "")
    about = dig(node, "label.name") or node.get("currentTitle") or dig(node, "review.id")
    return Event(
        id=node["id"],
        kind=_KINDS[node["__typename"]],
        actor=who(node["actor"]),
        at=seconds(node["createdAt"]),
        url=node.get("url") or thread_url,
        body=node.get("dismissalMessage") or "",
        subject=person or about or "",
        state=node.get("stateReason") or "",
        sha=dig(node, "afterCommit.oid") or "",
    )


def _commit(item: Json) -> Event:
    node = item["commit"]
    actor, at = who(dig(node, "author.user")), seconds(node["committedDate"])
    return Event(
        item["id"], "commit", actor, at, item["url"], body=node["messageHeadline"], sha=node["oid"]
    )


def push(node: Json, branch: str, default_branch: str | None) -> Push:
    return Push(
        id=f"{node['id']}:{branch}",
        actor=who(dig(node, "author.user")),
        at=seconds(node["committedDate"]),
        url=node["url"],
        sha=node["oid"],
        headline=node["messageHeadline"],
        branch=branch,
        to_default_branch=branch == default_branch,
    )


def release(node: Json) -> Release:
    at, notes = seconds(node["publishedAt"]), node["description"] or ""
    name = node["name"] or node["tagName"]
    return Release(node["id"], who(node["author"]), at, node["url"], name, notes)


def _words(node: Json, kind: EventKind, at: str, **more: Any) -> Event:
    return Event(
        id=node["id"],
        kind=kind,
        actor=who(node["author"]),
        at=seconds(at),
        url=node["url"],
        body=node["body"] or "",
        association=node["authorAssociation"],
        has_text=bool(node["body"]),
        edited_at=seconds_or_none(node["lastEditedAt"]),
        **more,
    )


def _link(node: Json) -> Link:
    repo = node["repository"]
    return Link(node["id"], repo["id"], repo["nameWithOwner"], node["number"], node["url"])
