"""Messages that are drawn once, when they are queued: digests, answers and notices."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.core import Bot
from bot.model import Repo
from bot.render.document import Page
from bot.store import outbox
from bot.store.database import Store, dump


@dataclass(frozen=True)
class Fixed:
    page: Page
    repo_ids: tuple[str, ...] = ()
    """The destination must still be allowed to see these when it is sent."""
    thread_ts: str | None = None
    metadata: dict[str, str] = field(default_factory=dict)


def queue_pages(
    store: Store,
    key: str,
    destination: str,
    pages: Sequence[Page],
    repos: Iterable[Repo] = (),
    *,
    thread_ts: str | None = None,
    metadata: dict[str, str] | None = None,
) -> list[str]:
    """The first page, and the rest in its thread. Gives their keys."""
    repo_ids = tuple(repo.id for repo in repos)
    keys = [key, *(f"{key}:{number}" for number in range(1, len(pages)))]
    with store.transaction():
        for own, page in zip(keys, pages, strict=True):
            first = own == key
            content = dump(Fixed(page, repo_ids, thread_ts, (metadata or {}) if first else {}))
            parent = None if first or thread_ts else key
            outbox.add(store, own, destination, "fixed", parent=parent, content=content)
    return keys


def tell_once(store: Store, topic: str, users: Iterable[str], page: Page) -> None:
    """Once, until the topic's note is dropped."""
    with store.transaction():
        if store.first_time(topic):
            for user in users:
                queue_pages(store, f"{topic}:{user}:{time.time_ns()}", user, [page])


def tell_admins_once(bot: Bot, topic: str, page: Page) -> None:
    if bot.store.note(topic) is None:
        configured = filter(None, map(bot.slack.find_person, bot.settings.admins))
        admins = {*configured, *(each.id for each in bot.slack.everyone() if each.is_admin)}
        tell_once(bot.store, topic, sorted(admins), page)
