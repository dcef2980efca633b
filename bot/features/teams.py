"""Keeps the members of the teams that matter in the store."""

import logging
import time
from collections.abc import Iterable

from bot.core import Bot
from bot.github.access import NotInstalled
from bot.github.batches import run_one
from bot.github.finding import team_members
from bot.github.replies import Forbidden
from bot.model import HOUR
from bot.slack.api import SlackFailure
from bot.store import people, subscriptions, threads
from config.errors import Problem

log = logging.getLogger(__name__)


def teams_in_use(bot: Bot) -> set[str]:
    """Those that a queue or a filter may ask about."""
    names = set(threads.awaited_teams(bot.store))
    for subscription in subscriptions.select(bot.store, "filter_words LIKE '%team:%'"):
        owner = subscription.pattern.partition("/")[0]
        for each in subscription.filters:
            if each.kind == "team" and "*" not in each.value:
                name = each.value.lower().removeprefix("@")
                names.add(name if "/" in name else f"{owner}/{name}")
    return names


def refresh_teams(bot: Bot, names: Iterable[str]) -> set[str]:
    """Read those not read within the hour. Returns the ones whose members are still unknown."""
    store, now = bot.store, int(time.time())
    due = {name.lower() for name in names} - people.teams_read_since(store, now - HOUR)
    for name in sorted(due):
        try:
            people.save_team(store, name, _members(bot, name), now)
        except Problem as problem:
            log.warning("Cannot read the members of %s. %s", name, problem)
    return due - people.rosters(store).keys() if due else set()


def _members(bot: Bot, name: str) -> list[str]:
    if group := bot.settings.teams.get(name):
        return _group_members(bot, group)
    try:
        return run_one(bot.github.client(name.partition("/")[0]), team_members(name))
    except (NotInstalled, Forbidden):
        return []


def _group_members(bot: Bot, group: str) -> list[str]:
    """Nobody where asking again will not help, since a thread's news waits for its teams."""
    try:
        members = bot.slack.group(group)
    except SlackFailure as failure:
        if failure.may_pass:
            raise
        log.warning("Cannot read the user group %s. %s", group, failure)
        return []
    if members is None:
        log.warning("Slack has no user group %s. Check [teams].", group)
    return members or []
