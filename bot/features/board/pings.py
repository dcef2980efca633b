"""Whom a scheduled board mentions, in a channel that has asked for that."""

from collections import defaultdict

from bot.core import Bot
from bot.features.people.directory import directory
from bot.model.board import Board, Place
from bot.routing.people import People, is_team
from bot.store import people, teams, threads


def waited_on(bot: Bot, board: Board) -> list[str]:
    """The Slack ids of those who can move something on, and are not away."""
    known = directory(bot)
    by_name = defaultdict(list)
    for place in board.places:
        for name in place.called:
            by_name[name.lower()].append(place)
    users: list[str] = []
    for name, places in by_name.items():
        if is_team(name):
            users += sorted(_members_waited_on(bot, known, name, places))
        elif name not in board.away:
            users += sorted(known.called(name))
    each_once = dict.fromkeys(users)
    return [user for user in each_once if not people.preferences(bot.store, user).absence]


def _members_waited_on(bot: Bot, known: People, team: str, places: list[Place]) -> set[str]:
    """Those in whose queue one of a team's reviews stands. A crowd is not mentioned."""
    if known.is_crowd(team):
        return set()
    roster = teams.with_linked_logins(bot.store).get(team, ())
    repo_ids = {place.pull.repo_id for place in places}
    standing = {wait.thread_id for wait in threads.awaiting(bot.store, team, repo_ids, roster)}
    members = known.called(team)
    found: set[str] = set()
    for place in places:
        if place.pull.id in standing:
            found |= members - known.called(place.pull.owner or "")
    return found
