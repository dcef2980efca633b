"""Gathers what a card shows to one audience."""

from dataclasses import replace

from bot.core import Bot
from bot.features.acting.readers import reader_of
from bot.features.answers import chosen_answer
from bot.features.freshness import stale_since
from bot.features.people.absence import away_logins
from bot.model.audiences import Audience, Operator
from bot.model.threads import Item, Link
from bot.privacy import may_see
from bot.render.card import Card
from bot.store import prose, repos, subscriptions, threads
from bot.store.deployed import where_deployed


def card_for(bot: Bot, item: Item, audience: Audience) -> Card:
    """A thread's card, without links to what the audience may not see."""
    links = tuple(link for link in _links(bot, item) if _may_name(bot, item, link, audience))
    if item.thread.kind == "pull":
        item = replace(item, thread=replace(item.thread, closes=links))
    sentence = None
    if bot.settings.prose:
        sentence = prose.current(bot.store, [item.thread.id]).get(item.thread.id)
    answer = chosen_answer(bot.store, item.thread)
    deployed = where_deployed(bot.store, item)
    return Card(
        item,
        links,
        stale_since(bot, item),
        sentence,
        away_logins(bot),
        answer=answer,
        deployed=deployed,
        reader=reader_of(bot, item, audience),
    )


def _links(bot: Bot, item: Item) -> tuple[Link, ...]:
    if item.thread.kind == "pull":
        return item.thread.closes
    return tuple(threads.closed_by(bot.store, item.thread.id))


def _may_name(bot: Bot, item: Item, link: Link, audience: Audience) -> bool:
    if isinstance(audience, Operator):
        return True
    repo = repos.get(bot.store, link.repo_id)
    if repo is None:
        return False
    # Only a subscribed repository's visibility is known to be current.
    if repo != item.repo and not subscriptions.of_repo(bot.store, repo.id):
        return False
    return may_see(bot, repo, audience)
