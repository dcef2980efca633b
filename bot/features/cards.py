"""Gathers what a card shows to one audience."""

from dataclasses import replace

from bot.core import Bot
from bot.features.freshness import stale_since
from bot.model import Item, Link
from bot.privacy import OPERATOR, may_see
from bot.render.card import Card
from bot.store import repos, subscriptions, threads


def card_for(bot: Bot, item: Item, audience: str) -> Card:
    store, thread = bot.store, item.thread
    linked = thread.closes if thread.is_pull else threads.closed_by(store, thread.id)
    links = tuple(x for x in linked if x.repo_id == item.repo.id or _may_see(bot, x, audience))
    return Card(
        replace(item, thread=replace(thread, closes=links if thread.is_pull else ())),
        links,
        stale_since=stale_since(bot, item),
        prose=threads.prose(store, [thread.id]).get(thread.id) if bot.settings.prose else None,
    )


def _may_see(bot: Bot, link: Link, audience: str) -> bool:
    """Only a subscribed repository's visibility is known to be current."""
    repo = repos.get(bot.store, link.repo_id)
    current = repo and subscriptions.of_repo(bot.store, repo.id)
    return audience == OPERATOR or bool(repo and current and may_see(bot, repo, audience))
