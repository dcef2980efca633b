"""`digest --post`: through the outbox, which this process drains if no service is running."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from filelock import Timeout

from bot.core import Bot
from bot.features.digest.gathering import news_between
from bot.features.message_kinds import MESSAGE_KINDS
from bot.features.scope import Scope, channel_scope
from bot.features.subscriptions.configured import adopt_subscriptions
from bot.model.audiences import Channel
from bot.model.news import News
from bot.outbox.prepared import queue_pages
from bot.outbox.sender import deliver, sender_lock
from bot.privacy import may_see
from bot.render.digest.layout import digest_pages
from bot.store import closures, outbox, repos, subscriptions
from bot.times import GitHubTime, iso
from config import names
from config.errors import Mistake, Problem
from handlers.terminal import session

PATIENCE_SECONDS = 120

log = logging.getLogger(__name__)


def post_digest(
    bot: Bot,
    typed_channel: str,
    typed_repos: Sequence[str],
    since: GitHubTime,
    until: GitHubTime,
    *,
    offline: bool,
) -> bool:
    """Post a digest of these repositories, or else of the channel's. True if it was complete."""
    channel, name = _open_channel(bot, typed_channel)
    if bot.settings.subscriptions:
        adopt_subscriptions(bot, only=channel.id)
    own = []
    if not typed_repos:
        own = subscriptions.of_channel(bot.store, channel.id)
    chosen = session.patterns(bot, [each.pattern for each in own] or typed_repos)
    complete = offline or session.sync(bot, chosen, since)
    if own:
        scope = channel_scope(bot, channel.id, own, channel)
    else:
        scope = Scope(repos.matching(bot.store, chosen), chosen, channel)
    _require_visible(bot, scope, channel, name)
    if scope.repos or own:
        log.info("%s", _post(bot, channel, name, news_between(bot, scope, since, until)))
    return complete


def _open_channel(bot: Bot, typed: str) -> tuple[Channel, str]:
    """The channel that was typed, and its name."""
    found = bot.slack.find_channel(names.channel(typed))
    name = f"#{found['name']}"
    if found.get("is_archived"):
        raise Problem(f"{name} is archived. Unarchive it, or choose another channel.")
    return Channel(found["id"]), name


def _require_visible(bot: Bot, scope: Scope, channel: Channel, name: str) -> None:
    for repo in scope.repos:
        if not may_see(bot, repo, channel):
            raise Mistake(
                f"{repo.name} is private, and {name} is not subscribed to it. Add that "
                "subscription to pullbrief.toml, with external = true if the channel is shared "
                "with another organisation, or leave the repository out."
            )


def _post(bot: Bot, channel: Channel, name: str, news: News) -> str:
    """Post the news once, and say how that went."""
    if news.is_empty:
        return "There is no news, so nothing was posted."
    repo_ids = ",".join(repo.id for repo in news.repos)
    key = f"posted:{channel.id}:{news.since}:{news.until}:{repo_ids}"
    earlier = outbox.get(bot.store, key)
    if earlier and earlier.ts:
        return f"That digest is in {name} already."
    outbox.drop_given_up(bot.store, key)
    closures.reopen(bot.store, channel.id)  # until this try shows otherwise
    outbox.hurry(bot.store, channel.id)
    pages = digest_pages(news, bot.context())
    metadata = {"until": iso(news.until)}
    keys = queue_pages(bot.store, key, channel.id, pages, news.repos, metadata=metadata)
    if not _were_sent(bot, channel, keys):
        raise Problem(f"Slack refused the digest. Type /invite @Pullbrief in {name}.")
    return f"Posted in {name}."


def _were_sent(bot: Bot, channel: Channel, keys: Sequence[str]) -> bool:
    """Wait until these messages are dealt with. False if any was given up."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout), sender_lock(bot.store).acquire(timeout=0):
            deliver(bot, MESSAGE_KINDS, channel.id)
        messages = list(filter(None, (outbox.get(bot.store, key) for key in keys)))
        if closures.is_closed(bot.store, channel.id):
            raise Problem("That channel takes no messages. The digest waits until it does.")
        if not any(message.is_due for message in messages):
            return all(message.ts for message in messages)
        time.sleep(0.1)
    raise Problem("Slack is not taking the digest. It stays queued for the next run.")
