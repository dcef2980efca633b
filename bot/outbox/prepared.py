"""Messages that are drawn once, when they are queued: digests, answers and notices."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.core import Bot
from bot.model.audiences import slack_audience
from bot.model.threads import Repo
from bot.privacy import may_see
from bot.render.document import Page, notice
from bot.store import outbox, repos
from bot.store.database import Store
from bot.store.encoding import dump, load
from bot.store.outbox import PREPARED, Message


@dataclass(frozen=True)
class Prepared:
    """The content of such a message, as the outbox stores it."""

    page: Page
    repo_ids: tuple[str, ...] = ()
    """The destination must still be allowed to see these when it is sent."""
    thread_ts: str | None = None
    """Somebody else's message that it replies to."""
    metadata: dict[str, str] = field(default_factory=dict)


def queue_pages(
    store: Store,
    key: str,
    destination: str,
    pages: Sequence[Page],
    shown: Iterable[Repo] = (),
    *,
    thread_ts: str | None = None,
    metadata: dict[str, str] | None = None,
) -> list[str]:
    """Queue the first page, and the rest in its thread. Gives their keys."""
    repo_ids = tuple(repo.id for repo in shown)
    first, *replies = pages
    keys = [key]
    with store.transaction():
        content = dump(Prepared(first, repo_ids, thread_ts, metadata or {}))
        outbox.add(store, key, destination, PREPARED, content=content)
        parent = None if thread_ts else key
        for number, page in enumerate(replies, start=1):
            keys.append(f"{key}:{number}")
            content = dump(Prepared(page, repo_ids, thread_ts))
            outbox.add(store, keys[-1], destination, PREPARED, parent=parent, content=content)
    return keys


def content_of(message: Message) -> Prepared | None:
    """What a message was queued with; None for any other kind of message."""
    if message.kind != PREPARED:
        return None
    return load(Prepared, message.content)


def draw(bot: Bot, message: Message) -> Page | None:
    """The stored page, if its destination may still see all that is in it."""
    prepared = load(Prepared, message.content)
    if all(_may_show(bot, repo_id, message.destination) for repo_id in prepared.repo_ids):
        return prepared.page
    if message.parent or prepared.thread_ts:
        return None
    return notice(
        "A message was withheld, because one of its repositories may no longer be shown here. "
        f"{bot.settings.command} digest shows the rest."
    )


def _may_show(bot: Bot, repo_id: str, destination: str) -> bool:
    repo = repos.get(bot.store, repo_id)
    return repo is not None and may_see(bot, repo, slack_audience(destination))
