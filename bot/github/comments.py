"""Brings a thread's comments, reviews and inline comments up to date, reading little twice."""

from collections.abc import Iterable

from bot.github import payloads
from bot.github.tasks import Json, Pages, Task, ask_each, together
from bot.model.events import Event, EventKind
from bot.model.syncing import OVERLAP, SETTLE, Known
from bot.model.threads import Conversation


class Discussion:
    """After `read`: the events that may be new or changed, the deleted ones, the review threads.

    A comment counts as deleted only when GitHub, asked for it by id, says that it does not exist.
    """

    def __init__(self, id: str, kind: str, known: Known | None) -> None:
        self._id, self._kind, self._known = id, kind, known
        self._stored = known.events if known else {}
        self._last_fetch = known.fetched_at if known else 0
        self.events: dict[str, Event] = {}
        self.deleted: set[str] = set()
        self.conversations: tuple[Conversation, ...] = ()

    def read(self, node: Json) -> Task[None]:
        parts = [self._comments(node["comments"])]
        if "reviews" in node:
            parts.append(self._reviewing(node))
        yield from together(*parts)

    def _reviewing(self, node: Json) -> Task[None]:
        listed = self._pages("MoreConversations", "reviewThreads", node["reviewThreads"])
        yield from together(self._reviews(node["reviews"]), self._conversations(listed))
        if any(each.root in self.deleted for each in self.conversations):
            yield from self._conversations(listed)  # a reply has become the first comment

    def _comments(self, page: Json) -> Task[None]:
        """They come latest-changed first, so edits show beside new ones."""
        pages = self._pages(f"More{self._kind}Comments", "comments", page)

        def old(read: Pages) -> bool:
            return payloads.seconds(read.last_page[-1]["updatedAt"]) < self._last_fetch - SETTLE

        self._add(map(payloads.comment, (yield from pages.read(old))))
        if self._count("comment") != page["totalCount"]:
            yield from self._check(self._unseen("comment"))
        if self._count("comment") < page["totalCount"]:
            self._add(map(payloads.comment, (yield from pages.read())))

    def _reviews(self, page: Json) -> Task[None]:
        """A review may stand anywhere in the list, having been drafted long ago: go by count."""
        pages, total = self._pages("MoreReviews", "reviews", page), page["totalCount"]

        def all_there(read: Pages) -> bool:
            self._add(map(payloads.review, read.last_page))
            return bool(self._count("review") >= total)

        self._add(map(payloads.review, (yield from pages.read(all_there))))
        if not self._known:
            return  # every inline comment comes with its review thread
        fresh = self._fresh_reviews()
        worded = [r for r in self._unseen("review") if not r.is_wrapper]
        yield from together(
            self._check([*worded, *self._unseen("review_comment")]), self._inline_of(fresh)
        )
        yield from self._check(self._emptied_reviews())
        if self._count("review") < total:  # a deleted one had made the count look right
            self._add(map(payloads.review, (yield from pages.read(all_there))))
            yield from self._inline_of(id for id in self._fresh_reviews() if id not in fresh)

    def _fresh_reviews(self) -> list[str]:
        """Also the recent ones: a replica may have shown a review before its comments."""
        reviews = (event for event in self.events.values() if event.kind == "review")
        return [r.id for r in reviews if r.id not in self._stored or self._is_recent(r)]

    def _emptied_reviews(self) -> list[Event]:
        """GitHub removes a review with no words of its own along with its last inline comment."""
        bereft = {self._stored[id].review for id in self.deleted}
        return [r for r in self._unseen("review") if r.is_wrapper and r.id in bereft]

    def _conversations(self, listed: Pages) -> Task[None]:
        nodes = yield from listed.read()
        stored = self.conversations or (self._known.thread.conversations if self._known else ())
        present = (self._stored.keys() | self.events.keys()) - self.deleted
        roots = {each.id: each.root for each in stored if each.root in present}
        new = [node["id"] for node in nodes if node["id"] not in roots]
        found = yield from together(*(self._inline("ConversationComments", id) for id in new))
        roots |= {id: comments[0].root for id, comments in zip(new, found, strict=True) if comments}
        self.conversations = conversations(nodes, roots)

    def _inline_of(self, reviews: Iterable[str]) -> Task[None]:
        yield from together(*(self._inline("ReviewComments", id) for id in reviews))

    def _inline(self, operation: str, id: str) -> Task[list[Event]]:
        nodes = yield from Pages(operation, "comments", {}, node=id).read()
        comments = [payloads.inline(node) for node in nodes if node["status"] != "PENDING"]
        self._add(comments)
        return comments

    def _check(self, stored: list[Event]) -> Task[None]:
        """Find which of these were edited or deleted."""
        stamps = yield from ask_each("Stamps", (event.id for event in stored))
        changed = [e.id for e in stored if (stamp := stamps[e.id]) and self._differs(e, stamp)]
        texts = yield from ask_each("Texts", changed)
        self._add(payloads.talk(node) for node in texts.values() if node)
        self.deleted.update(id for id, node in (stamps | texts).items() if node is None)

    def _differs(self, event: Event, stamp: Json) -> bool:
        edited_at = payloads.seconds_or_none(stamp["lastEditedAt"])
        # Two edits within one second leave the same stamp.
        unsettled = edited_at is not None and edited_at >= self._last_fetch - 1
        return unsettled or (edited_at, stamp.get("state", "")) != (event.edited_at, event.state)

    def _is_recent(self, event: Event) -> bool:
        return event.at >= self._last_fetch - OVERLAP

    def _pages(self, operation: str, path: str, page: Json) -> Pages:
        return Pages(operation, path, {"id": self._id}).starting_with(page)

    def _add(self, events: Iterable[Event]) -> None:
        self.events.update((event.id, event) for event in events)

    def _unseen(self, kind: EventKind) -> list[Event]:
        return [e for e in self._stored.values() if e.kind == kind and e.id not in self.events]

    def _count(self, kind: EventKind) -> int:
        seen = sum(event.kind == kind for event in self.events.values())
        return seen + sum(event.id not in self.deleted for event in self._unseen(kind))


def conversations(nodes: list[Json], roots: dict[str, str]) -> tuple[Conversation, ...]:
    """A review thread with no known first comment is still a draft."""
    return tuple(
        Conversation(node["id"], roots[node["id"]], node["isResolved"], node["isOutdated"])
        for node in nodes
        if node["id"] in roots
    )
