"""Tells those who can mend it, once, of whatever keeps news from arriving."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.features.subscriptions.subscribing import pause_of
from bot.model.subscriptions import Subscription
from bot.outbox.notices import tell_once
from bot.render import troubles
from bot.render.document import Page
from bot.store import closures, notices, repos, subscriptions
from bot.store.notices import Topic
from bot.times import DAY, MINUTE
from config.errors import Problem

MOST_WORKSPACE_ADMINS = 3
PATIENCE_SECONDS = 10 * MINUTE
"""Finding the admins of a large workspace takes minutes, and nothing else waits for this."""
EXPIRY_WARNING = 7 * DAY

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Trouble:
    """One thing that is wrong now."""

    subject: str
    """What makes it the same trouble at the next look."""
    page: Page
    concerned: Sequence[Subscription] = ()


def report_troubles(bot: Bot) -> None:
    """Queue a DM for each new trouble. One that has passed is told again if it returns."""
    for topic, find in _FINDERS.items():
        try:
            with bot.slack.patience(PATIENCE_SECONDS):
                _report(bot, topic, find(bot))
        except Problem as problem:
            log.debug("The look for troubles waits. %s", problem)


def _report(bot: Bot, topic: Topic, found: Sequence[_Trouble]) -> None:
    given = notices.subjects(bot.store, topic)
    for subject in given - {trouble.subject for trouble in found}:
        notices.withdraw(bot.store, topic, subject)
    for trouble in found:
        if trouble.subject not in given:
            log.warning("%s", " ".join(line.text for line in trouble.page.lines))
            tell_once(bot.store, topic, trouble.subject, _who_hears(bot, trouble), trouble.page)


def _who_hears(bot: Bot, trouble: _Trouble) -> list[str]:
    """The config's admins and whoever subscribed; only without any, a few workspace admins."""
    named = {each.made_by for each in trouble.concerned}
    named.update(bot.slack.find_person(admin) or "" for admin in bot.settings.admins)
    reachable = [user for user in sorted(named) if user and bot.slack.member(user).is_active]
    return reachable or bot.slack.workspace_admins(MOST_WORKSPACE_ADMINS)


def _closed(bot: Bot) -> list[_Trouble]:
    """Destinations that refuse messages, and private channels that the bot is out of."""
    codes = closures.codes(bot.store)
    for channel in subscriptions.channels(bot.store):
        if not bot.slack.is_reachable(channel):
            codes.setdefault(channel, "channel_not_found")
    return [
        _Trouble(
            place, troubles.closed_page(place, code), subscriptions.of_channel(bot.store, place)
        )
        for place, code in codes.items()
    ]


def _paused(bot: Bot) -> list[_Trouble]:
    found = []
    for each in subscriptions.every(bot.store):
        pause = pause_of(bot, each)
        if pause and bot.slack.is_reachable(each.channel):
            page = troubles.paused_page(each, pause, bot.settings.command)
            found.append(_Trouble(f"{each.channel}:{each.pattern}:{pause}", page, [each]))
    return found


def _dropped(bot: Bot) -> list[_Trouble]:
    """Repositories that have left an `owner/*`. Those that left together are one trouble."""
    found = []
    for (owner, since), gone in repos.dropped(bot.store).items():
        concerned = subscriptions.with_pattern(bot.store, f"{owner}/*")
        if any(repo.private for repo in gone):
            concerned = [each for each in concerned if each.trusted]
        if concerned or not all(repo.private for repo in gone):
            found.append(_Trouble(f"{owner}:{since}", troubles.dropped_page(gone), concerned))
    return found


def _expiring(bot: Bot) -> list[_Trouble]:
    if bot.github.now() is None:
        raise Problem("GitHub has not answered yet.")
    expires_at = bot.github.token_expires_at()
    if expires_at is None or expires_at - bot.now() > EXPIRY_WARNING:
        return []
    return [_Trouble(str(expires_at), troubles.expiring_page(expires_at, bot.context()))]


_FINDERS: dict[Topic, Callable[[Bot], list[_Trouble]]] = {
    "closed": _closed,
    "paused": _paused,
    "dropped": _dropped,
    "expiring": _expiring,
}
