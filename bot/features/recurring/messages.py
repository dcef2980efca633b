"""A scheduled message in the outbox, with what it takes to make it again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from bot.clock import local_now
from bot.core import Bot
from bot.features.recurring.due import Due
from bot.features.recurring.lost_bookmarks import metadata_for
from bot.model.threads import Repo
from bot.outbox.pages import stored_page
from bot.outbox.prepared import may_show, queue_pages
from bot.render.document import Page
from bot.store import bookmarks, outbox, repos, subscriptions
from bot.store.bookmarks import Bookmark
from bot.store.database import Store
from bot.store.encoding import dump, load
from bot.store.outbox import Message
from bot.times import MINUTE, GitHubTime, LocalTime
from config.schedule import ScheduleKind

OUTBOX_NAMES: dict[ScheduleKind, str] = {
    "digest": "digest",
    "board": "board",
    "shipped": "shipped_report",
}
"""The outbox's name for each kind's first message. Its replies are prepared ones."""
OLDEST_BOARD = 15 * MINUTE
"""A board says how things stand now, so one that has waited longer is made again."""


@dataclass(frozen=True)
class Made:
    """What a schedule has made of the store."""

    pages: Sequence[Page]
    """Empty where there is nothing to tell."""
    repos: Collection[Repo]
    """Those that the pages may tell of."""
    until: GitHubTime
    """The moment up to which events had been read."""
    starts: Mapping[str, Bookmark] = field(default_factory=dict)
    ends: Mapping[str, Bookmark] = field(default_factory=dict)
    """The bookmarks before it and after it, by repository id."""


@dataclass(frozen=True)
class _Before:
    """How things stood before a message was made."""

    bookmarks: dict[str, Bookmark]
    """Those of the repositories that are in it."""
    handled: dict[int, LocalTime]
    """By subscription id."""
    kind: ScheduleKind = "digest"
    repo_ids: tuple[str, ...] = ()
    """The repositories that are in it without a bookmark."""


def queue_made(store: Store, key: str, due: Due, made: Made) -> None:
    """Queue the pages. The caller holds a transaction."""
    metadata = metadata_for(due, made.until)
    queue_pages(store, key, due.channel, made.pages, made.repos, metadata=metadata)
    first = outbox.get(store, key)
    assert first is not None
    outbox.update(store, first, kind=OUTBOX_NAMES[due.kind], content=dump(_before(due, made)))


def draw_scheduled(bot: Bot, message: Message) -> Page | None:
    """The message as it was queued.

    If its channel may no longer see all of it, it is undone, and so made again without that part.
    """
    before = load(_Before, message.content)
    is_outdated = before.kind == "board" and abs(local_now() - message.created_at) > OLDEST_BOARD
    repo_ids = [*before.bookmarks, *before.repo_ids]
    if not is_outdated and may_show(bot, repo_ids, message.destination):
        return stored_page(message)
    _undo(bot.store, message, before)
    return None


def _before(due: Due, made: Made) -> _Before:
    repo_ids = [repo.id for repo in made.repos]
    return _Before(
        bookmarks={each: made.starts[each] for each in repo_ids if each in made.starts},
        handled={each.id or 0: each.handled_of(due.kind) for each in due.subscriptions},
        kind=due.kind,
        repo_ids=tuple(each for each in repo_ids if each not in made.starts),
    )


def _undo(store: Store, message: Message, before: _Before) -> None:
    unforgotten = repos.get_many(store, before.bookmarks)
    starts = {repo.id: before.bookmarks[repo.id] for repo in unforgotten}
    with store.transaction():
        bookmarks.save(store, message.destination, starts, before.kind)
        for subscription_id, handled in before.handled.items():
            subscriptions.mark_handled(store, [subscription_id], handled, before.kind)
