"""Messages that are drawn once, when they are queued: digests, answers and notices."""

import json
from collections.abc import Iterable, Sequence

from bot.core import Bot
from bot.model.audiences import slack_audience
from bot.model.threads import Repo
from bot.outbox.pages import keep_page, stored_page
from bot.privacy import may_see
from bot.render.document import Page, notice
from bot.store import outbox, repos
from bot.store.database import Store
from bot.store.encoding import json_list
from bot.store.outbox import Message

PREPARED = "prepared"
"""The kind of such a message. Its content lists the repositories that are in it."""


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
    shared = {"content": json_list(repo.id for repo in shown), "thread_ts": thread_ts}
    first, *replies = pages
    keys = [key]
    with store.transaction():
        _queue(store, key, destination, first, metadata=json.dumps(metadata or {}), **shared)
        parent = None if thread_ts else key
        for number, page in enumerate(replies, start=1):
            keys.append(f"{key}:{number}")
            _queue(store, keys[-1], destination, page, parent=parent, **shared)
    return keys


def draw(bot: Bot, message: Message) -> Page | None:
    """The stored page, if its destination may still see all that is in it."""
    if may_show(bot, json.loads(message.content), message.destination):
        return stored_page(message)
    if message.parent or message.thread_ts:
        return None
    return notice(
        "A message was withheld, because one of its repositories may no longer be shown here. "
        f"{bot.settings.command} digest shows the rest."
    )


def may_show(bot: Bot, repo_ids: Iterable[str], destination: str) -> bool:
    """Whether a destination may see all of these repositories."""
    for repo_id in repo_ids:
        repo = repos.get(bot.store, repo_id)
        if repo is None or not may_see(bot, repo, slack_audience(destination)):
            return False
    return True


def _queue(store: Store, key: str, destination: str, page: Page, **columns: object) -> None:
    if outbox.add_once(store, key, destination, PREPARED, **columns):
        keep_page(store, key, page)
