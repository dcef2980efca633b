"""DMs that say a thing once, until its notice is withdrawn."""

import time
from collections.abc import Iterable

from bot.outbox.prepared import queue_pages
from bot.render.document import Page
from bot.store import notices
from bot.store.database import Store
from bot.store.notices import Topic


def tell_once(store: Store, topic: Topic, subject: str, users: Iterable[str], page: Page) -> None:
    """Queue a DM to each of these people, unless this notice has been given."""
    with store.transaction():
        if not notices.first_time(store, topic, subject):
            return
        for user in users:
            queue_pages(store, f"{topic}:{subject}:{user}:{time.time_ns()}", user, [page])
