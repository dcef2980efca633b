"""A scheduled digest in the outbox, with what it takes to make it again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.model.subscriptions import Subscription
from bot.outbox.pages import stored_page
from bot.outbox.prepared import may_show, queue_pages
from bot.render.document import Page
from bot.store import bookmarks, outbox, repos, subscriptions
from bot.store.bookmarks import Bookmark
from bot.store.database import Store
from bot.store.encoding import dump, load
from bot.store.outbox import Message
from bot.times import LocalTime

DIGEST = "digest"
"""The outbox's name for its first message. Its replies are prepared ones."""


@dataclass(frozen=True)
class _Before:
    """How things stood before a digest was made."""

    bookmarks: dict[str, Bookmark]
    """Those of the repositories that are in it."""
    handled: dict[int, LocalTime]
    """By subscription id."""


def queue_digest_pages(
    store: Store,
    key: str,
    due: Sequence[Subscription],
    pages: Sequence[Page],
    starts: Mapping[str, Bookmark],
    metadata: dict[str, str],
) -> None:
    """Queue a digest. `starts` holds the bookmarks at which its repositories' parts began."""
    queue_pages(store, key, due[0].channel, pages, repos.get_many(store, starts), metadata=metadata)
    before = _Before(dict(starts), {each.id or 0: each.handled for each in due})
    first = outbox.get(store, key)
    assert first is not None
    outbox.update(store, first, kind=DIGEST, content=dump(before))


def draw_digest(bot: Bot, message: Message) -> Page | None:
    """The digest as it was queued.

    If its channel may no longer see all of it, it is undone, and so made again without that part.
    """
    before = load(_Before, message.content)
    if may_show(bot, before.bookmarks, message.destination):
        return stored_page(message)
    with bot.store.transaction():
        bookmarks.save(bot.store, message.destination, before.bookmarks)
        for subscription_id, handled in before.handled.items():
            subscriptions.mark_handled(bot.store, [subscription_id], handled)
    return None
