"""The queue of the Slack person, the login or the team that someone has named."""

import re
from dataclasses import replace

from bot.core import Bot
from bot.features.people.absence import away_logins
from bot.features.queue.gathering import queue_of, queue_of_another
from bot.model.audiences import Person
from bot.privacy import is_filtered_for, visible_repos
from bot.render.absence import who_is_away
from bot.render.queue.contents import Queue
from bot.store import people, threads
from bot.text import clip
from config import names
from config.errors import Mistake, did_you_mean
from config.typed import bare

_ONESELF = ("", "me", "mine", "my", "myself")
_FILLER = re.compile(r"^(?:for|of) (?=\S)|'s$", re.IGNORECASE)
_USER_GROUP = re.compile(r"!subteam\^(\w+)")


def named_queue(bot: Bot, asker: str, text: str) -> Queue:
    """The queue that a text names, as far as the asker may see it. Without a name, their own."""
    typed = bare(_FILLER.sub("", bare(text)))
    if typed.lower() in _ONESELF or typed == f"@{asker}":
        return queue_of(bot, asker)
    if member := names.mentioned_member(typed):
        return _of_names(bot, asker, _logins_of(bot, member))
    name = _name(bot, typed)
    if name in people.logins(bot.store, asker):
        return queue_of(bot, asker)
    return _of_typed_name(bot, asker, name)


def _name(bot: Bot, typed: str) -> str:
    """A login or a team, in lower case."""
    if group := _USER_GROUP.fullmatch(typed):
        return _team_of_group(bot, group[1])
    for parse in (names.login, names.team):
        try:
            return parse(typed)
        except Mistake:
            continue
    raise Mistake(
        f'"{clip(typed, 60)}" is not one person or team. '
        f"Type {bot.settings.command} queue with a Slack @name, a GitHub login or org/team."
    )


def _team_of_group(bot: Bot, group: str) -> str:
    for team, own in bot.settings.teams.items():
        if own == group:
            return team
    raise Mistake("That user group stands for no GitHub team. Name the team as org/team.")


def _logins_of(bot: Bot, user: str) -> list[str]:
    if logins := list(people.logins(bot.store, user)):
        return logins
    slash = bot.settings.command
    raise Mistake(f"That person has linked no GitHub login. Type {slash} queue with their login.")


def _of_typed_name(bot: Bot, asker: str, name: str) -> Queue:
    """A team may go by its slug alone, unless a login at work here is spelt the same."""
    known = _known_to(bot, Person(asker))
    if name not in known:
        name = next((each for each in known if each.endswith(f"/{name}")), name)
    queue = _of_names(bot, asker, [name])
    if name in known or queue.items:
        return queue
    doubt = f"I see no open pull request or review of {name}.{did_you_mean(name, known)}"
    return replace(queue, notes=[*queue.notes, doubt])


def _known_to(bot: Bot, asker: Person) -> list[str]:
    """The logins and teams at work in the repositories of which the asker may see everything."""
    repos = visible_repos(bot, asker)
    if is_filtered_for(bot, repos, asker):
        repos = [repo for repo in repos if not is_filtered_for(bot, [repo], asker)]
    return threads.busiest_names(bot.store, [repo.id for repo in repos])


def _of_names(bot: Bot, asker: str, whose: list[str]) -> Queue:
    queue = queue_of_another(bot, asker, whose)
    return replace(queue, notes=who_is_away(whose, away_logins(bot))[:1])
