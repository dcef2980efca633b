"""The one DM that shows how a backfill is getting on."""

from collections.abc import Sequence

from bot.core import Bot
from bot.model.audiences import Person
from bot.model.threads import Repo
from bot.privacy import visible_among
from bot.render.backfill import progress_page
from bot.render.document import Page
from bot.store import backfills, outbox, repos
from bot.store.database import Store
from bot.store.encoding import json_list
from bot.store.outbox import Message

BACKFILL = "backfill"
"""The kind of such a message. Its content lists the repositories, for `forget` to find it."""


def queue_progress(store: Store, key: str, user: str, chosen: Sequence[Repo]) -> None:
    """Queue the message of a request."""
    outbox.add_once(store, key, user, BACKFILL, content=json_list(repo.id for repo in chosen))


def draw_progress(bot: Bot, message: Message) -> Page | None:
    """How far it has got, in the repositories that its reader may still see."""
    parts = {each.repo_id: each for each in backfills.of_request(bot.store, message.key)}
    shown = visible_among(bot, repos.get_many(bot.store, parts), Person(message.destination))
    if not shown:
        return None
    return progress_page({repo: parts[repo.id] for repo in shown}, bot.context())
