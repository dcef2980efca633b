"""Gathers what a card shows to one audience."""

from dataclasses import replace

from bot.core import Bot
from bot.features.freshness import stale_since
from bot.model.audiences import Audience, Channel, Operator
from bot.model.summaries import Quote
from bot.model.threads import Item, Link
from bot.privacy import may_see
from bot.render.card import Card, compact_card
from bot.render.comments import own_words
from bot.render.document import Page
from bot.store import events, prose, repos, subscriptions, threads

UNFURL_QUOTE_WIDTH = 400


def card_for(bot: Bot, item: Item, audience: Audience) -> Card:
    """A thread's card, without links to what the audience may not see."""
    links = tuple(link for link in _links(bot, item) if _may_name(bot, item, link, audience))
    if item.thread.kind == "pull":
        item = replace(item, thread=replace(item.thread, closes=links))
    sentence = None
    if bot.settings.prose:
        sentence = prose.current(bot.store, [item.thread.id]).get(item.thread.id)
    return Card(item, links, stale_since=stale_since(bot, item), prose=sentence)


def unfurl_page(bot: Bot, item: Item, comment_number: str, channel: Channel) -> Page:
    """The card for a pasted link, with the comment that the link points at, if any."""
    quote = _linked_comment(bot, item, comment_number)
    return compact_card(card_for(bot, item, channel), bot.context(), quote)


def _linked_comment(bot: Bot, item: Item, number: str) -> Quote | None:
    if not number:
        return None
    said = events.by_anchor(bot.store, item.thread.id, number)
    if said and (words := own_words(said, UNFURL_QUOTE_WIDTH)):
        return Quote(said.actor, words, said.url, said.at, said.path)
    return None


def _links(bot: Bot, item: Item) -> tuple[Link, ...]:
    if item.thread.kind == "pull":
        return item.thread.closes
    return tuple(threads.closed_by(bot.store, item.thread.id))


def _may_name(bot: Bot, item: Item, link: Link, audience: Audience) -> bool:
    if link.repo_id == item.repo.id or isinstance(audience, Operator):
        return True
    repo = repos.get(bot.store, link.repo_id)
    # Only a subscribed repository's visibility is known to be current.
    if repo is None or not subscriptions.of_repo(bot.store, repo.id):
        return False
    return may_see(bot, repo, audience)
