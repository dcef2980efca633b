"""`digest --post`: through the outbox, which this process drains if no service is running."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from filelock import Timeout

from bot.core import Bot
from bot.features.digest.gathering import news_between
from bot.features.digest.scope import Scope, channel_scope
from bot.features.message_kinds import MESSAGE_KINDS
from bot.features.subscriptions.configured import adopt_subscriptions
from bot.model.audiences import Channel
from bot.model.news import News
from bot.outbox.prepared import queue_pages
from bot.outbox.sender import deliver, sender_lock
from bot.privacy import may_see
from bot.render.digest.layout import digest_pages
from bot.store import outbox, repos, subscriptions
from bot.times import iso
from config import names
from config.errors import Mistake, Problem
from handlers.terminal import session

PATIENCE_SECONDS = 120
log = logging.getLogger(__name__)


def post_digest(
    bot: Bot, channel: str, typed: Sequence[str], since: int, until: int, *, offline: bool
) -> bool:
    """Without typed repositories it takes the channel's, with their filters. True if complete."""
    found = bot.slack.find_channel(names.channel(channel))
    id, name = str(found["id"]), f"#{found['name']}"
    if found.get("is_archived"):
        raise Problem(f"{name} is archived. Unarchive it, or choose another channel.")
    if bot.settings.subscriptions:
        adopt_subscriptions(bot, only=id)
    own = [] if typed else subscriptions.of_channel(bot.store, id)
    chosen = session.patterns(bot, [each.pattern for each in own] or typed)
    complete = offline or session.sync(bot, chosen, since)
    scope = (
        channel_scope(bot, id, own, Channel(id))
        if own
        else Scope(repos.matching(bot.store, chosen), chosen)
    )
    for repo in scope.repos:
        if not may_see(bot, repo, Channel(id)):
            raise Mistake(
                f"{repo.name} is private, and {name} is not subscribed to it. "
                "Add that subscription to pullbrief.toml, or leave the repository out."
            )
    if scope.repos or own:
        log.info("%s", _post(bot, id, name, news_between(bot, scope, since, until)))
    return complete


def _post(bot: Bot, channel: str, name: str, news: News) -> str:
    if news.is_empty:
        return "There is no news, so nothing was posted."
    key = f"posted:{channel}:{news.since}:{news.until}:{','.join(repo.id for repo in news.repos)}"
    if (earlier := outbox.get(bot.store, key)) and earlier.ts:
        return f"That digest is in {name} already."
    outbox.drop_given_up(bot.store, key)
    pages, metadata = digest_pages(news, bot.context()), {"until": iso(news.until)}
    keys = queue_pages(bot.store, key, channel, pages, news.repos, metadata=metadata)
    if not _were_sent(bot, channel, keys):
        raise Problem(f"Slack refused the digest. Type /invite @Pullbrief in {name}.")
    return f"Posted in {name}."


def _were_sent(bot: Bot, channel: str, keys: Sequence[str]) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout), sender_lock(bot.store).acquire(timeout=0):
            deliver(bot, MESSAGE_KINDS, channel)
        messages = [message for key in keys if (message := outbox.get(bot.store, key))]
        if not any(message.is_due for message in messages):
            return all(message.ts for message in messages)
        time.sleep(0.1)
    raise Problem("Slack is not taking the digest. It stays queued for the next run.")
