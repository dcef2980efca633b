"""Keeps the members of the teams that matter in the store."""

import logging
from collections.abc import Iterable

from bot.clock import local_now
from bot.core import Bot
from bot.github.access import NotInstalled
from bot.github.batches import run_one
from bot.github.finding import team_members
from bot.github.replies import Forbidden
from bot.model.subscriptions import Subscription
from bot.slack.api import SlackFailure
from bot.store import subscriptions, teams, threads
from bot.times import HOUR, LocalTime
from config.errors import Problem
from config.names import owner_in

log = logging.getLogger(__name__)


def teams_in_use(bot: Bot) -> set[str]:
    """The teams that a queue or a filter may ask about."""
    filtered = teams_in_filters(subscriptions.with_team_filters(bot.store))
    return filtered.union(threads.awaited_teams(bot.store))


def teams_in_filters(subscribed: Iterable[Subscription]) -> set[str]:
    """The teams that these subscriptions' filters name."""
    names = set()
    for subscription in subscribed:
        for each in subscription.filters:
            if each.kind == "team" and "*" not in each.value:
                names.add(_full_name(each.value, owner_in(subscription.pattern)))
    return names


def refresh_teams(bot: Bot, names: Iterable[str]) -> set[str]:
    """Read those not read within the hour. Returns the ones whose members are still unknown."""
    now = local_now()
    fresh = teams.read_between(bot.store, LocalTime(now - HOUR), now)
    due = {name.lower() for name in names} - fresh
    if not due:
        return set()
    for name in sorted(due):
        try:
            teams.save(bot.store, name, _members(bot, name), now)
        except Problem as problem:
            log.warning("Cannot read the members of %s. %s", name, problem)
    return due - teams.rosters(bot.store).keys()


def _full_name(typed: str, owner: str) -> str:
    name = typed.lower().removeprefix("@")
    if "/" in name:
        return name
    return f"{owner}/{name}"


def _members(bot: Bot, name: str) -> list[str]:
    if group := bot.settings.teams.get(name):
        return _group_members(bot, group)
    try:
        return run_one(bot.github.client(owner_in(name)), team_members(name))
    except (NotInstalled, Forbidden):
        return []


def _group_members(bot: Bot, group: str) -> list[str]:
    """A user group's members; nobody where asking again will not help, since news waits for it."""
    try:
        members = bot.slack.group(group)
    except SlackFailure as failure:
        if failure.may_pass:
            raise
        log.warning("Cannot read the user group %s. %s", group, failure)
        return []
    if members is None:
        log.warning("Slack has no user group %s. Check [teams].", group)
        return []
    return members
