"""Cards under pasted links. They are remembered, so that deleted words can leave them too."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core import Bot
from bot.features.lookup.cards import card_for
from bot.model.audiences import Channel
from bot.model.summaries import Quote
from bot.model.threads import Item
from bot.outbox.pages import keep_page, stored_page
from bot.render import block_kit
from bot.render.card import compact_card
from bot.render.comments import own_words
from bot.render.document import Page
from bot.slack.api import Json
from bot.store import events, outbox
from bot.store.outbox import Message

UNFURL = "unfurl"
"""The outbox's name for one. Its `ts` is the message with the link, and its content that link."""
QUOTE_WIDTH = 400


def unfurl_page(bot: Bot, item: Item, comment_number: str, channel: Channel) -> Page:
    """The card for a pasted link, with the comment that the link points at, if any."""
    quote = _linked_comment(bot, item, comment_number)
    card = replace(card_for(bot, item, channel), reader=None)  # its offers would soon be outdated
    return compact_card(card, bot.context(), quote)


def preview(bot: Bot, unfurl_id: str, pages: Mapping[str, Page]) -> None:
    """Show cards, by URL, to someone who is still typing."""
    bot.slack.call("chat.unfurl", unfurls=_unfurls(pages), unfurl_id=unfurl_id, source="composer")


def unfurl(bot: Bot, channel: str, ts: str, pages: Mapping[str, Page]) -> None:
    """Show cards, by URL, under a message."""
    with bot.store.transaction():  # first, since Slack may take them and not say so
        for url, page in pages.items():
            key = f"{UNFURL}:{channel}:{ts}:{url}"
            sent = {"channel": channel, "ts": ts, "done": 1}
            outbox.add_once(bot.store, key, channel, UNFURL, content=url, **sent)
            keep_page(bot.store, key, page)
    bot.slack.call("chat.unfurl", unfurls=_unfurls(pages), channel=channel, ts=ts)


def draw_unfurl(bot: Bot, message: Message) -> Page | None:
    """The card as it was shown, less what has been erased."""
    return stored_page(message)


def edit_unfurl(bot: Bot, message: Message, page: Page) -> None:
    """Replace a card that Slack shows."""
    unfurls = _unfurls({message.content: page})
    bot.slack.call("chat.unfurl", unfurls=unfurls, channel=message.channel, ts=message.ts)


def _unfurls(pages: Mapping[str, Page]) -> Json:
    return {url: {"blocks": block_kit.blocks(page, rich=False)} for url, page in pages.items()}


def _linked_comment(bot: Bot, item: Item, number: str) -> Quote | None:
    if not number:
        return None
    said = events.by_anchor(bot.store, item.thread.id, number)
    if said and (words := own_words(said, QUOTE_WIDTH)):
        return Quote(said.actor, words, said.url, said.at, said.path)
    return None
