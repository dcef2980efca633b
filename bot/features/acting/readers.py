"""Gathers what decides the offers to one reader. Where acting is off, there is no such reader."""

from bot.core import Bot
from bot.model.audiences import Audience, Channel, Person
from bot.model.threads import Item
from bot.render.acting.offers import Reader
from bot.routing.questions import Questions
from bot.store import events, people, teams


def reader_of(bot: Bot, item: Item, audience: Audience) -> Reader | None:
    """An audience as the reader of a thread, with the last thing that it has left unanswered."""
    if not bot.environment.can_sign_in:
        return None
    if isinstance(audience, Channel):
        return Reader()
    if not isinstance(audience, Person):
        return None
    logins = people.logins(bot.store, audience.id)
    questions = Questions(item, events.of_thread(bot.store, item.thread.id), bot.policy)
    ask = questions.latest_unanswered(logins, item.thread.created_at)
    return Reader(names_of(bot, audience.id), ask)


def names_of(bot: Bot, user: str) -> set[str]:
    """A person's logins and teams."""
    logins = set(people.logins(bot.store, user))
    rosters = teams.with_linked_logins(bot.store)
    return logins | {team for team, roster in rosters.items() if not logins.isdisjoint(roster)}
