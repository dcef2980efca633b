"""Changing a channel's subscriptions from Slack."""

import shlex
import time
from contextlib import suppress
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
MOST_SCHEDULE_WORDS = 10


@dataclass
class Wording:
    """What follows `subscribe` or `unsubscribe`."""

    patterns: list[str] = field(default_factory=list)
    live: list[str] = field(default_factory=list)
    filters: list[str] = field(default_factory=list)
    digest: str | None = None
    """Empty where the word came without a schedule."""
    timezone: str | None = None


def parse_wording(text: str) -> Wording:
    wording = Wording()
    words = _words(text)
    while words:
        word = words.pop(0)
        key, _, value = word.partition(":")
        key = key.lower()
        if key == "digest":
            wording.digest = _take_schedule(value, words)
        elif key in ("timezone", "tz"):
            wording.timezone = parse_zone(value)
        elif word[0] in "+-–—−" or key in FILTER_KINDS:
            wording.filters.append(str(parse_filter(word)))
        elif not wording.patterns or ("/" in word and key != "commits"):
            wording.patterns += map(names.repo_pattern, word.split(","))
        else:
            wording.live += (kind for each in word.split(",") for kind in parse_live(each))
    if not 0 < len(wording.patterns) <= MOST_REPOS:
        raise Mistake(f"Name one to {MOST_REPOS} repositories, as owner/name, owner/* or a link.")
    return wording


def subscribe(bot: Bot, user: str, channel: str, wording: Wording) -> list[Subscription]:
    """Saying it again adds to a subscription. Nothing is saved unless all of it can be."""
    _require_full_member(bot, user)
    if (place := bot.slack.channel(channel)) is None:
        raise Problem("I cannot post here. In a private channel, type /invite @Pullbrief first.")
    made = [_extended(bot, user, channel, pattern, wording) for pattern in wording.patterns]
    if not place.get("is_member"):
        bot.slack.join(channel)  # the sender would not, had the bot once been removed
    with bot.store.transaction():
        for each in made:
            subscriptions.save(bot.store, each)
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
    if not (wording.live or wording.filters or wording.digest is not None):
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


def _take_schedule(first: str, following: list[str]) -> str:
    """Without quotes a schedule is several words. Those that belong to it leave `following`."""
    for count in range(min(len(following), MOST_SCHEDULE_WORDS), 0, -1):
        with suppress(Mistake):
            schedule = parse_schedule(" ".join([first, *following[:count]]))
            del following[:count]
            return str(schedule or "off")
    return str(parse_schedule(first) or "off") if first else ""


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
    standing = DEFAULT if wording.digest is not None and not base.schedule else base.digest
    return replace(
        base,
        digest=wording.digest or standing,
        timezone=wording.timezone or (str(bot.zone_of(user)) if wording.digest else base.timezone),
        live=tuple(dict.fromkeys([*base.live, *wording.live])),
        filter_words=tuple(dict.fromkeys([*_other_filters(base, wording), *wording.filters])),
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
    return replace(
        subscription,
        live=() if everything else tuple(w for w in subscription.live if w not in wording.live),
        filter_words=_other_filters(subscription, wording),
        digest=subscription.digest if wording.digest is None else "off",
    )


def _other_filters(subscription: Subscription, wording: Wording) -> tuple[str, ...]:
    """Those that the wording does not name, with either sign."""
    named = {word[1:].lower() for word in wording.filters}
    return tuple(word for word in subscription.filter_words if word[1:].lower() not in named)
