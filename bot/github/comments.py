"""Brings a thread's comments, reviews and inline comments up to date, reading little twice."""

from collections.abc import Callable, Iterable

from bot.github import payloads, stamps
from bot.github.tasks import Json, Pages, Task, ask_each, together
from bot.github.thread_kinds import QUERIES
from bot.model.events import Event, EventKind
from bot.model.syncing import EPOCH, OVERLAP, SETTLE, Known
from bot.model.threads import Conversation, ThreadKind


class CommentReader:
    """Reads what people wrote in one thread.

    After `read` it holds the events that may be new or changed, the ids of the deleted ones, and
    the review threads. A comment counts as deleted only when GitHub, asked for it by id, says
    that it does not exist, or when it is hidden as spam or abuse.
    """

    def __init__(self, thread_id: str, kind: ThreadKind, known: Known | None) -> None:
        self._thread_id = thread_id
        self._queries = QUERIES[kind]
        self._is_first_fetch = known is None
        self._stored: dict[str, Event] = {}
        self._stored_conversations: tuple[Conversation, ...] = ()
        self._last_fetch = EPOCH
        if known:
            self._stored = known.events
            self._stored_conversations = known.thread.conversations
            self._last_fetch = known.fetched_at
        self.events: dict[str, Event] = {}
        self.conversations: tuple[Conversation, ...] = ()
        self._hidden: dict[str, Event] = {}
        self._gone: set[str] = set()

    @property
    def deleted(self) -> frozenset[str]:
        """The ids of the stored events that are gone or hidden."""
        return frozenset(self._gone | (self._stored.keys() & self._hidden.keys()))

    def read(self, node: Json) -> Task[None]:
        """Go on from the first pages, which came with the thread's own node."""
        parts = [self._read_comments(node["comments"])]
        if "reviews" in node:
            parts.append(self._read_reviews_and_conversations(node))
        yield from together(*parts)

    def _read_comments(self, first_page: Json) -> Task[None]:
        """They come latest-changed first, so edits show beside new ones."""
        pages = self._pages(self._queries.more_comments, "comments", first_page)
        total = first_page["totalCount"]
        nodes = yield from pages.read(until=self._is_past_last_fetch)
        self._add(payloads.comment, nodes)
        yield from self._find_edits_and_deletions(self._unseen("comment"))
        if self._count("comment") < total:
            nodes = yield from pages.read()
            self._add(payloads.comment, nodes)

    def _is_past_last_fetch(self, pages: Pages) -> bool:
        return payloads.seconds(pages.last_page[-1]["updatedAt"]) < self._last_fetch - SETTLE

    def _read_reviews_and_conversations(self, node: Json) -> Task[None]:
        listed = self._pages("MoreConversations", "reviewThreads", node["reviewThreads"])
        yield from together(self._read_reviews(node["reviews"]), self._read_conversations(listed))
        if any(each.root in self._gone for each in self.conversations):
            yield from self._read_conversations(listed)  # a reply has become the first comment

    def _read_reviews(self, first_page: Json) -> Task[None]:
        pages = self._pages("MoreReviews", "reviews", first_page)
        total = first_page["totalCount"]
        yield from self._read_reviews_up_to(total, pages)
        if self._is_first_fetch:
            return  # every inline comment comes with its review thread
        fresh = self._fresh_reviews()
        yield from together(self._check_stored_reviews(), self._read_inline_of(fresh))
        if self._count("review") < total:  # a deleted one had made the count look right
            yield from self._read_reviews_up_to(total, pages)
            further = [each for each in self._fresh_reviews() if each not in fresh]
            yield from self._read_inline_of(further)

    def _read_reviews_up_to(self, total: int, pages: Pages) -> Task[None]:
        """A review may stand anywhere in the list, having been drafted long ago: go by count."""

        def has_them_all(read: Pages) -> bool:
            self._add(payloads.review, read.last_page)
            return self._count("review") >= total

        nodes = yield from pages.read(until=has_them_all)
        self._add(payloads.review, nodes)

    def _check_stored_reviews(self) -> Task[None]:
        unseen = self._unseen("review") + self._unseen("review_comment")
        return self._find_edits_and_deletions(unseen)

    def _fresh_reviews(self) -> list[str]:
        """The new reviews, and the recent: a replica may have shown one before its comments."""
        reviews = [event for event in self.events.values() if event.kind == "review"]
        recent = self._last_fetch - OVERLAP
        return [each.id for each in reviews if each.id not in self._stored or each.at >= recent]

    def _read_conversations(self, listed: Pages) -> Task[None]:
        nodes = yield from listed.read()
        roots = self._known_roots()
        new = [node["id"] for node in nodes if node["id"] not in roots]
        readings = [self._read_inline("ConversationComments", each) for each in new]
        found = yield from together(*readings)
        for conversation_id, comments in zip(new, found, strict=True):
            if comments:
                roots[conversation_id] = comments[0].root
        self.conversations = payloads.conversations(nodes, roots)

    def _known_roots(self) -> dict[str, str]:
        """Each review thread's first comment, where that is known and still exists."""
        known = self.conversations or self._stored_conversations
        present = (self._stored.keys() | self.events.keys() | self._hidden.keys()) - self._gone
        return {each.id: each.root for each in known if each.root in present}

    def _read_inline_of(self, review_ids: list[str]) -> Task[None]:
        readings = [self._read_inline("ReviewComments", each) for each in review_ids]
        yield from together(*readings)

    def _read_inline(self, operation: str, parent_id: str) -> Task[list[Event]]:
        nodes = yield from Pages(operation, "comments", {}, node=parent_id).read()
        return self._add(payloads.inline, (node for node in nodes if node["status"] != "PENDING"))

    def _find_edits_and_deletions(self, stored: list[Event]) -> Task[None]:
        found = yield from stamps.read(stored)
        since = self._last_fetch
        changed = [each.id for each in stored if stamps.may_differ(each, found[each.id], since)]
        texts = yield from ask_each("Texts", changed)
        self._add(payloads.talk, filter(None, texts.values()))
        for event_id, node in (found | texts).items():
            if node is None:
                self._gone.add(event_id)

    def _pages(self, operation: str, path: str, first_page: Json) -> Pages:
        return Pages(operation, path, {"id": self._thread_id}).starting_with(first_page)

    def _add(self, parse: Callable[[Json], Event], nodes: Iterable[Json]) -> list[Event]:
        """Note these nodes' events, with the hidden ones apart. Gives them all."""
        added = []
        for node in nodes:
            event = parse(node)
            among = self._hidden if payloads.is_hidden(node) else self.events
            among[event.id] = event
            added.append(event)
        return added

    def _unseen(self, kind: EventKind) -> list[Event]:
        """The stored events of a kind that this fetch has not come across."""
        seen = self.events.keys() | self._hidden.keys()
        return [each for each in self._stored.values() if each.kind == kind and each.id not in seen]

    def _count(self, kind: EventKind) -> int:
        """How many events of a kind GitHub has for the thread, as far as is known."""
        seen = [event for event in (self.events | self._hidden).values() if event.kind == kind]
        unseen = [event for event in self._unseen(kind) if event.id not in self._gone]
        return len(seen) + len(unseen)
