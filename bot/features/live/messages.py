"""Draws a live channel's messages as they are about to be sent, if it may see them then."""

import json

from bot.core import Bot
from bot.features.lookup.cards import card_for
from bot.model.audiences import Channel
from bot.outbox.kinds import DELETED
from bot.outbox.pages import first_head
from bot.privacy import may_see, may_see_thread
from bot.render.card import live_card
from bot.render.comments import answer_page, reply_page
from bot.render.document import Page
from bot.render.repo_events import repo_events_page
from bot.store import events, repo_events, repos, threads
from bot.store.outbox import Message

CARD = "card"
REPLY = "relay"
REPO_EVENTS = "repo_events"


def draw_card(bot: Bot, message: Message) -> Page | None:
    """A thread's card."""
    item = threads.get(bot.store, message.thread_id)
    if item is None:
        return DELETED
    if not may_see_thread(bot, item, Channel(message.destination)):
        return None
    card = card_for(bot, item, Channel(message.destination))
    return live_card(card, bot.context(), first_head(message, item.thread.head_sha))


def draw_reply(bot: Bot, message: Message) -> Page | None:
    """A comment, a review or a milestone, under its card."""
    item = threads.get(bot.store, message.thread_id)
    if item is None:
        return DELETED
    if not may_see_thread(bot, item, Channel(message.destination)):
        return None
    event = events.get(bot.store, message.thread_id, message.event_id)
    inline = events.of_review(bot.store, message.thread_id, message.event_id)
    if event is None or (event.is_wrapper and not inline):
        return DELETED
    if event.kind == "answered":
        return answer_page(item, event, events.get(bot.store, item.thread.id, event.subject))
    return reply_page(item, event, inline)


def draw_repo_events(bot: Bot, message: Message) -> Page | None:
    """A release, or the pushes to one branch, whose ids its content lists."""
    repo = repos.get(bot.store, message.repo_id)
    if repo is None or not may_see(bot, repo, Channel(message.destination)):
        return None
    found = []
    for event_id in json.loads(message.content):
        if event := repo_events.get(bot.store, repo.id, event_id):
            found.append(event)
    if not found:
        return DELETED
    return repo_events_page(repo, found)
