"""GitHub's JSON as the model's types."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.github.library import library
from bot.github.tasks import Json, dig
from bot.model.events import MAINTAINERS, NO_TIE, Event, EventKind
from bot.model.repo_events import Push, Release
from bot.model.threads import GHOST, Conversation, Link, Repo, State, Thread, ThreadKind
from bot.times import GitHubTime

_STATES: dict[str, State] = {"OPEN": "open", "MERGED": "merged", "CLOSED": "closed"}
_STATE_IF_CLOSED: dict[bool, State] = {True: "closed", False: "open"}
_REASONS_TO_DROP = ("spam", "abuse")
"""The other reasons for hiding, such as "outdated", only fold away what was fairly said."""


def seconds(text: str) -> GitHubTime:
    """The moment that one of GitHub's timestamps names."""
    return GitHubTime(int(datetime.fromisoformat(text).timestamp()))


def seconds_or_none(text: str | None) -> GitHubTime | None:
    """The same, for a timestamp that may be null."""
    if not text:
        return None
    return seconds(text)


def who(actor: Json | None) -> str:
    """A login, spelt as in the REST API, or `org/team`."""
    if not actor:
        return GHOST
    name: str = actor.get("login") or actor.get("combinedSlug") or GHOST
    if actor.get("__typename") == "Bot":
        return f"{name.removesuffix('[bot]')}[bot]"
    return name


def repo(node: Json) -> Repo:
    """A repository, from the fragment `Repo`."""
    return Repo(node["id"], node["nameWithOwner"], node["url"], node["isPrivate"])


def thread(node: Json, kind: ThreadKind, lists: dict[str, list[Json]]) -> Thread:
    """A thread, from its node and the whole of each of its lists, by field name."""
    return Thread(
        id=node["id"],
        repo_id=node["repository"]["id"],
        number=node["number"],
        kind=kind,
        title=node["title"],
        url=node["url"],
        author=who(node["author"]),
        state=_state(node),
        created_at=seconds(node["createdAt"]),
        updated_at=seconds(node["updatedAt"]),
        closed_at=_closed_at(node),
        closed_as_draft=_state(node) == "closed" and bool(node.get("isDraft")),
        labels=tuple(label["name"] for label in lists["labels"]),
        assignees=tuple(map(who, lists.get("assignees", ()))),
        requested=_reviewers(lists.get("reviewRequests", [])),
        base=node.get("baseRefName", ""),
        head=node.get("headRefName", ""),
        additions=node.get("additions", 0),
        deletions=node.get("deletions", 0),
        changed_files=node.get("changedFiles", 0),
        files=tuple(file["path"] for file in lists.get("files", ())),
        closes=tuple(map(_link, lists.get("closingIssuesReferences", ()))),
        comment_count=node["comments"]["totalCount"],
    )


def _state(node: Json) -> State:
    if "closed" in node:  # a discussion has no `state`
        return _STATE_IF_CLOSED[node["closed"]]
    state = _STATES[node["state"]]
    if state == "open" and node.get("isDraft"):
        return "draft"
    return state


def _closed_at(node: Json) -> GitHubTime | None:
    if _state(node) in ("open", "draft"):
        return None
    return seconds_or_none(node["closedAt"])


def _reviewers(requests: list[Json]) -> tuple[str, ...]:
    names = [who(request["requestedReviewer"]) for request in requests]
    return tuple(name for name in names if name != GHOST)


def conversations(nodes: list[Json], roots: dict[str, str]) -> tuple[Conversation, ...]:
    """The review threads whose first comment is in `roots`. The others are still drafts."""
    return tuple(
        Conversation(node["id"], roots[node["id"]], node["isResolved"], node["isOutdated"])
        for node in nodes
        if node["id"] in roots
    )


def opened(node: Json) -> Event:
    """A thread's opening, with its description as the body."""
    return _words(node, "opened", node["createdAt"], subject=node["title"])


def comment(node: Json) -> Event:
    """A comment on the thread as a whole."""
    return _words(node, "comment", node["createdAt"])


def post(node: Json) -> Event:
    """A comment on a discussion, or a reply to one."""
    return _words(node, "comment", node["createdAt"], root=dig(node, "replyTo.id") or "")


def review(node: Json) -> Event:
    """A submitted review, without its inline comments."""
    sha = dig(node, "commit.oid") or ""
    event = _words(node, "review", node["submittedAt"], state=node["state"], sha=sha)
    # To a token that cannot see memberships, a private member's association is a stranger's.
    if node["authorCanPushToRepository"] and event.association not in MAINTAINERS:
        return replace(event, association="COLLABORATOR")
    return event


def said_in(place: Repo, events: list[Event]) -> list[Event]:
    """A repository's texts. Nobody can write in a private one who has not been let in."""
    if place.private:
        return list(map(_with_a_tie, events))
    return events


def _with_a_tie(event: Event) -> Event:
    if event.association in NO_TIE:
        return replace(event, association="CONTRIBUTOR")
    return event


def is_hidden(node: Json) -> bool:
    """Whether a text, or the review that carries it, is hidden as spam or abuse.

    So too a discussion's comment that was deleted, and is kept as a blank for its replies' sake.
    """
    if node.get("deletedAt"):
        return True
    carrier = node.get("pullRequestReview")
    if carrier and is_hidden(carrier):
        return True
    reason = node.get("minimizedReason") or ""
    return bool(node.get("isMinimized")) and reason.lower() in _REASONS_TO_DROP


def inline(node: Json) -> Event:
    """An inline comment, dated by its review: it may have been drafted days before it showed."""
    root = dig(node, "replyTo.id") or node["id"]
    hunk = node["diffHunk"] if root == node["id"] else ""
    return _words(
        node,
        "review_comment",
        dig(node, "pullRequestReview.submittedAt") or node["createdAt"],
        path=node["path"],
        line=node["line"] or node["originalLine"],
        hunk=hunk,
        review=dig(node, "pullRequestReview.id") or "",
        root=root,
    )


def talk(node: Json) -> Event:
    """A comment, review or inline comment, whichever the node says it is."""
    parsers = {
        "IssueComment": comment,
        "PullRequestReview": review,
        "PullRequestReviewComment": inline,
    }
    return parsers[node["__typename"]](node)


def timeline_event(node: Json, thread_url: str) -> Event | None:
    """An item of a timeline, or None for a type that `timeline.graphql` does not declare."""
    kind = library().event_kinds.get(node["__typename"])
    if kind is None:
        return None
    if kind == "commit":
        return _commit(node)
    return Event(
        id=node["id"],
        kind=kind,
        actor=who(node["actor"]),
        at=seconds(node["createdAt"]),
        url=node.get("url") or thread_url,
        body=node.get("dismissalMessage") or "",
        subject=_subject(node),
        state=node.get("stateReason") or "",
        sha=dig(node, "afterCommit.oid") or "",
    )


def _subject(node: Json) -> str:
    """Whom or what a timeline event is about."""
    for key in ("requestedReviewer", "assignee"):
        if key in node:
            return who(node[key])
    if reason := node.get("reason"):
        return str(reason).lower()
    return dig(node, "label.name") or node.get("currentTitle") or dig(node, "review.id") or ""


def _commit(item: Json) -> Event:
    commit = item["commit"]
    return Event(
        id=item["id"],
        kind="commit",
        actor=who(dig(commit, "author.user")),
        at=seconds(commit["committedDate"]),
        url=item["url"],
        body=commit["messageHeadline"],
        sha=commit["oid"],
    )


def push(node: Json, branch: str, default_branch: str | None) -> Push:
    """A commit on a branch, dated by its author's clock."""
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
    """A published release. One without a name goes by its tag."""
    return Release(
        id=node["id"],
        actor=who(node["author"]),
        at=seconds(node["publishedAt"]),
        url=node["url"],
        name=node["name"] or node["tagName"],
        notes=node["description"] or "",
    )


def _words(node: Json, kind: EventKind, at: str, **more: Any) -> Event:
    """An event that has an author and a text."""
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
