"""Draws a message from the store as it is about to be sent, for those who may see it then."""

import json
from collections.abc import Sequence

from bot.core import Bot
from bot.delivery.fixed import Fixed, tell_once
from bot.features.cards import card_for
from bot.features.queues import queue_of
from bot.model import Event, Item
from bot.privacy import may_see
from bot.render.alerts import Told, alert_page, catch_up_page, ping_page
from bot.render.card import compact_card
from bot.render.comments import own_words, reply_page, shipped_page
from bot.render.document import Page, notice
from bot.render.lists import queue_page
from bot.store import alerts, events, people, repos, threads
from bot.store.database import load
from bot.store.outbox import Message
from bot.summary.reading import words_to
from bot.summary.text import QUOTE_WIDTH
from bot.wishes import Alert

DELETED = notice("This was deleted or moved on GitHub.")
WITHHELD = notice(
    "Some of your GitHub alerts are being withheld: they are from a private repository, and you "
    "are in no channel that is subscribed to it. Ask an admin to add you to one."
)


def compose(bot: Bot, message: Message) -> Fixed | None:
    """None where there is nothing to send, or nothing that may be sent."""
    if message.kind == "fixed":
        return _fixed(bot, message)
    if message.kind == "queue":
        queue = queue_of(bot, message.destination)
        page = None if queue.is_empty else queue_page(queue, bot.setting())
    elif message.kind == "catch_up":
        page = _catch_up(bot, message)
    elif message.kind == "shipped":
        page = _shipped(bot, message)
    else:
        page = _about_thread(bot, message)
    return Fixed(page) if page and (page is not DELETED or message.ts) else None


def _fixed(bot: Bot, message: Message) -> Fixed | None:
    fixed = load(Fixed, message.content)
    shown = (repos.get(bot.store, id) for id in fixed.repo_ids)
    if all(repo and may_see(bot, repo, message.destination) for repo in shown):
        return fixed
    if message.parent or fixed.thread_ts:
        return None
    text = "A message was withheld, because one of its repositories may no longer be shown here."
    return Fixed(notice(f"{text} {bot.settings.command} digest shows the rest."))


def _about_thread(bot: Bot, message: Message) -> Page | None:
    store, audience = bot.store, message.destination
    item = threads.get(store, message.thread_id)
    if item is None:
        return DELETED
    dm = {"alerts": message.key, "ping": message.parent}.get(message.kind)
    own = alerts.in_message(store, dm) if dm else []
    if not _allowed(bot, item, audience, own):
        return None
    if message.kind == "card":
        return compact_card(card_for(bot, item, audience), bot.setting())
    if message.kind == "relay":
        event = events.get(store, message.thread_id, message.event_id)
        inline = events.of_review(store, message.thread_id, message.event_id)
        return reply_page(event, inline) if event and (inline or not event.is_wrapper) else DELETED
    if message.kind == "ping":
        causes = json.loads(message.content)
        told = _told(bot, item, [alert for alert in own if alert.cause in causes])
        return ping_page(item, told, audience) if told else DELETED
    muted = audience in people.watchers(store, item.thread.id, "mute")
    told = _told(bot, item, own)
    return alert_page(item, told, bot.setting(), muted=muted) if told else DELETED


def _catch_up(bot: Bot, message: Message) -> Page | None:
    by_thread: dict[str, list[Alert]] = {}
    for alert in alerts.in_message(bot.store, message.key):
        by_thread.setdefault(alert.thread_id, []).append(alert)
    items = threads.get_many(bot.store, by_thread)
    shown = [
        (items[id], told)
        for id, own in by_thread.items()
        if id in items
        and _allowed(bot, items[id], message.destination, own)
        and (told := _told(bot, items[id], own))
    ]
    return catch_up_page(shown, bot.setting()) if shown else DELETED


def _shipped(bot: Bot, message: Message) -> Page | None:
    repo = repos.get(bot.store, message.thread_id)
    found = [
        e
        for id in json.loads(message.content)
        if (e := events.get(bot.store, message.thread_id, id))
    ]
    allowed = repo and found and may_see(bot, repo, message.destination)
    return shipped_page(repo, found) if repo and allowed else None


def _allowed(bot: Bot, item: Item, audience: str, own: Sequence[Alert]) -> bool:
    if may_see(bot, item.repo, audience):
        return True
    # Anyone can link any login, so only a link that someone vouched for earns the notice.
    linked = people.logins(bot.store, audience)
    vouched = {audience, *(login for login, source in linked.items() if source != "self")}
    teams = people.rosters(bot.store)
    names = {alert.name or item.thread.author.lower() for alert in own}
    if any(not vouched.isdisjoint(teams.get(name, [name])) for name in names):
        tell_once(bot.store, f"withheld:{audience}", [audience], WITHHELD)
    return False


def _told(bot: Bot, item: Item, own: Sequence[Alert]) -> list[Told]:
    """Without those whose comment has been deleted."""
    causes = ((a, events.get(bot.store, a.thread_id, a.event_id)) for a in own)
    return [
        Told(alert, event, _words(item, alert, event) if event else "")
        for alert, event in causes
        if event or not alert.event_id
    ]


def _words(item: Item, alert: Alert, event: Event) -> str:
    if alert.reason in ("review", "assigned"):
        return item.summary.gist
    around = words_to(event.body, alert.name) if alert.reason == "mention" else ""
    # Even "Done" is what this person wants to know, though no digest would quote it.
    return around or event.reading.quote or own_words(event, QUOTE_WIDTH)
