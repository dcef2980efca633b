"""Changing a channel's subscriptions from Slack."""

import shlex
import time
from dataclasses import dataclass, field, replace

from bot.core import Bot
from bot.features.fetching import fetch_repo, owner_exists
from bot.privacy import may_see
from bot.store import repos, subscriptions
from bot.wishes import Subscription
from config import names
from config.errors import Mistake, Problem
from config.schedule import DEFAULT, parse_schedule, parse_zone
from config.selection import FILTER_KINDS, LIVE_KINDS, QUOTES, parse_filter, parse_live

MOST_REPOS = 20
"""In one command."""


@dataclass
class Wording:
    """What follows `subscribe` or `unsubscribe`."""

    patterns: list[str] = field(default_factory=list)
    live: list[str] = field(default_factory=list)
    filters: list[str] = field(default_factory=list)
    digest: str | None = None
    timezone: str | None = None


def parse_wording(text: str) -> Wording:
    wording = Wording()
    for word in _words(text):
        key, _, value = word.partition(":")
        key = key.lower()
        if key == "digest":
            wording.digest = str(parse_schedule(value or DEFAULT) or "off")
        elif key in ("timezone", "tz"):
            wording.timezone = parse_zone(value)
        elif word[0] in "+-–—−" or key in FILTER_KINDS:
            wording.filters.append(str(parse_filter(word)))
        elif not wording.patterns or ("/" in word and key != "commits"):
            wording.patterns.append(names.repo_pattern(word))
        else:
            wording.live += parse_live(word)
    if not 0 < len(wording.patterns) <= MOST_REPOS:
        raise Mistake(f"Name one to {MOST_REPOS} repositories, as owner/name, owner/* or a link.")
    return wording


def subscribe(bot: Bot, user: str, channel: str, wording: Wording) -> list[Subscription]:
    """Saying it again adds to a subscription. Nothing is saved unless all of it can be."""
    _require_full_member(bot, user)
    place = None if channel.startswith("D") else bot.slack.channel(channel)
    if place is None:
        raise Problem("I cannot post here. In a private channel, type /invite @Pullbrief first.")
    made = [_extended(bot, user, channel, pattern, wording) for pattern in wording.patterns]
    with bot.store.transaction():
        for each in made:
            subscriptions.save(bot.store, each)
        bot.store.drop_note(f"closed:{channel}")
    return made


def unsubscribe(bot: Bot, user: str, channel: str, wording: Wording) -> list[Subscription]:
    """With no further words the subscriptions go; otherwise what remains of them is returned."""
    _require_full_member(bot, user)
    found = []
    for pattern in wording.patterns:
        if (existing := _existing(bot, channel, pattern)) is None:
            listing = f"{bot.settings.command} list"
            raise Mistake(
                f"This channel is not subscribed to {pattern}. {listing} shows what it has."
            )
        found.append(existing)
    if not (wording.live or wording.filters or wording.digest):
        subscriptions.remove(bot.store, found)
        return []
    remaining = [_reduced(each, wording) for each in found]
    with bot.store.transaction():
        for each in remaining:
            subscriptions.save(bot.store, each)
        subscriptions.remove(bot.store, [])  # a digest that is turned off loses its bookmarks
    return remaining


def _words(text: str) -> list[str]:
    lexer = shlex.shlex(text.translate(QUOTES), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    lexer.whitespace += "\u00a0"
    try:
        return [word.removesuffix(",") for word in lexer if word.strip(", ")]
    except ValueError:
        raise Mistake('A quotation mark is not closed. Write it as label:"needs review".') from None


def _require_full_member(bot: Bot, user: str) -> None:
    if not bot.slack.member(user).is_full:
        raise Problem("Guests and people from other organisations cannot change subscriptions.")


def _existing(bot: Bot, channel: str, pattern: str) -> Subscription | None:
    """Also by the name that a repository had before, or has now."""
    own = subscriptions.of_channel(bot.store, channel)
    repo = repos.named(bot.store, pattern)
    shown = repo and may_see(bot, repo, channel)
    same = [
        s
        for s in own
        if s.pattern == pattern or (shown and repos.named(bot.store, s.pattern) == repo)
    ]
    if same and all(each.slot for each in same):
        raise Mistake(
            f"This channel's subscription to {pattern} is in pullbrief.toml. Change it there."
        )
    return next((each for each in same if not each.slot), None)


def _extended(bot: Bot, user: str, channel: str, pattern: str, wording: Wording) -> Subscription:
    existing = _existing(bot, channel, pattern)
    trusted = _verify(bot, user, channel, pattern)
    base = existing or Subscription(
        channel, pattern, DEFAULT, str(bot.zone_of(user)), began=bot.now()
    )
    # The opposite of a filter replaces it.
    kept = [old for old in base.filter_words if all(old[1:] != new[1:] for new in wording.filters)]
    return replace(
        base,
        digest=wording.digest or base.digest,
        timezone=wording.timezone or (str(bot.zone_of(user)) if wording.digest else base.timezone),
        live=tuple(dict.fromkeys([*base.live, *wording.live])),
        filter_words=tuple(dict.fromkeys([*kept, *wording.filters])),
        trusted=base.trusted or trusted,
        handled=int(time.time()) if existing else 0,  # 0: a first digest is due at once
    )


def _verify(bot: Bot, user: str, channel: str, pattern: str) -> bool:
    """Whether the subscription may show a private repository."""
    if owner := names.wildcard_owner(pattern):
        if not owner_exists(bot, owner):
            raise Mistake(f"I found no owner {owner} on GitHub. Check the spelling.")
        return False
    repo, is_admin = fetch_repo(bot, pattern), bot.is_admin(user)
    if repo is None or not (is_admin or may_see(bot, repo, channel)):
        private = (
            "the GitHub token must be able to read it" if is_admin else "an admin must subscribe it"
        )
        raise Mistake(
            f"I found no repository {pattern}. Check the spelling. If it is private, {private}."
        )
    with bot.store.transaction():
        repos.save(bot.store, repo, asked_as=pattern)
    return is_admin


def _reduced(subscription: Subscription, wording: Wording) -> Subscription:
    everything = set(LIVE_KINDS) <= set(wording.live)
    gone = {word[1:].lower() for word in wording.filters}
    return replace(
        subscription,
        live=() if everything else tuple(w for w in subscription.live if w not in wording.live),
        filter_words=tuple(w for w in subscription.filter_words if w[1:].lower() not in gone),
        digest="off" if wording.digest else subscription.digest,
    )
