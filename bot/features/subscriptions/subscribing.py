"""Changing a channel's subscriptions from Slack."""

from dataclasses import replace

from bot.clock import local_now
from bot.core import Bot
from bot.features.lookup.fetching import fetch_repo, owner_exists
from bot.features.subscriptions.wording import Wording
from bot.model.audiences import Channel
from bot.model.subscriptions import Subscription
from bot.privacy import may_see
from bot.store import bookmarks, repos, subscriptions
from config import names
from config.errors import Mistake, Problem
from config.schedule import DEFAULT
from config.selection import LIVE_KINDS


def subscribe(bot: Bot, user: str, channel: str, wording: Wording) -> list[Subscription]:
    """Make subscriptions, or add to those that exist. Nothing is saved unless all can be."""
    _require_full_member(bot, user)
    place = bot.slack.channel(channel)
    if place is None:
        raise Problem("I cannot post here. In a private channel, type /invite @Pullbrief first.")
    made = [_extended(bot, user, channel, pattern, wording) for pattern in wording.patterns]
    if not place.get("is_member"):
        bot.slack.join(channel)  # the sender would not, had the bot once been removed
    with bot.store.transaction():
        for each in made:
            subscriptions.save(bot.store, each)
    return made


def unsubscribe(bot: Bot, user: str, channel: str, wording: Wording) -> list[Subscription]:
    """End subscriptions; or, with further words, take those out and give what remains."""
    _require_full_member(bot, user)
    found = [_require_existing(bot, channel, pattern) for pattern in wording.patterns]
    if not (wording.live or wording.filters or wording.digest is not None):
        subscriptions.remove(bot.store, found)
        return []
    remaining = [_reduced(each, wording) for each in found]
    with bot.store.transaction():
        for each in remaining:
            subscriptions.save(bot.store, each)
        bookmarks.drop_unused(bot.store)
    return remaining


def is_paused(bot: Bot, subscription: Subscription) -> bool:
    """Whether its channel may no longer see its repository."""
    repo = repos.named(bot.store, subscription.pattern)
    return repo is not None and not may_see(bot, repo, Channel(subscription.channel))


def _require_full_member(bot: Bot, user: str) -> None:
    if not bot.slack.member(user).is_full:
        raise Problem("Guests and people from other organisations cannot change subscriptions.")


def _require_existing(bot: Bot, channel: str, pattern: str) -> Subscription:
    existing = _existing(bot, channel, pattern)
    if existing is None:
        listing = f"{bot.settings.command} list"
        raise Mistake(f"This channel is not subscribed to {pattern}. {listing} shows what it has.")
    return existing


def _existing(bot: Bot, channel: str, pattern: str) -> Subscription | None:
    """The channel's subscription to a pattern, if one was made in Slack."""
    same = [
        each for each in subscriptions.of_channel(bot.store, channel) if _means(bot, each, pattern)
    ]
    for each in same:
        if not each.is_configured:
            return each
    if same:
        raise Mistake(
            f"This channel's subscription to {pattern} is in pullbrief.toml. Change it there."
        )
    return None


def _means(bot: Bot, subscription: Subscription, pattern: str) -> bool:
    """Whether a pattern is a subscription's, or another name that its repository has had."""
    if subscription.pattern == pattern:
        return True
    repo = repos.named(bot.store, pattern)
    if repo is None or repo != repos.named(bot.store, subscription.pattern):
        return False
    return may_see(bot, repo, Channel(subscription.channel))


def _extended(bot: Bot, user: str, channel: str, pattern: str, wording: Wording) -> Subscription:
    existing = _existing(bot, channel, pattern)
    trusted = _verify(bot, user, channel, pattern)
    if existing:
        base = replace(existing, handled=local_now())
    else:  # it has never been handled, so a first digest is due at once
        base = Subscription(channel, pattern, DEFAULT, str(bot.zone_of(user)), began=bot.now())
    timezone = base.timezone
    if wording.digest:
        timezone = str(bot.zone_of(user))
    return replace(
        base,
        digest=_digest_after(base, wording),
        timezone=wording.timezone or timezone,
        live=tuple(dict.fromkeys([*base.live, *wording.live])),
        filter_words=tuple(dict.fromkeys([*_other_filters(base, wording), *wording.filters])),
        trusted=base.trusted or trusted,
    )


def _digest_after(base: Subscription, wording: Wording) -> str:
    if wording.digest:
        return wording.digest
    if wording.digest == "" and base.schedule is None:
        return DEFAULT
    return base.digest


def _verify(bot: Bot, user: str, channel: str, pattern: str) -> bool:
    """Check on GitHub that a pattern exists. True if it may show a private repository."""
    if owner := names.wildcard_owner(pattern):
        if not owner_exists(bot, owner):
            raise Mistake(f"I found no owner {owner} on GitHub. Check the spelling.")
        return False
    repo = fetch_repo(bot, pattern)
    is_admin = bot.is_admin(user)
    if repo is None or not (is_admin or may_see(bot, repo, Channel(channel))):
        raise _no_such_repo(pattern, is_admin)
    with bot.store.transaction():
        repos.save(bot.store, repo, asked_as=pattern)
    return is_admin


def _no_such_repo(pattern: str, is_admin: bool) -> Mistake:
    remedy = "an admin must subscribe it"
    if is_admin:
        remedy = "the GitHub token must be able to read it"
    return Mistake(
        f"I found no repository {pattern}. Check the spelling. If it is private, {remedy}."
    )


def _reduced(subscription: Subscription, wording: Wording) -> Subscription:
    live = tuple(word for word in subscription.live if word not in wording.live)
    if set(LIVE_KINDS) <= set(wording.live):
        live = ()  # `live` takes the named branches with it
    digest = subscription.digest
    if wording.digest is not None:
        digest = "off"
    filter_words = _other_filters(subscription, wording)
    return replace(subscription, live=live, filter_words=filter_words, digest=digest)


def _other_filters(subscription: Subscription, wording: Wording) -> tuple[str, ...]:
    """The filters that the wording does not name, with either sign."""
    named = {word[1:].lower() for word in wording.filters}
    return tuple(word for word in subscription.filter_words if word[1:].lower() not in named)
