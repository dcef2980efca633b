"""Draws DMs from the store as they are about to be sent, with what their reader may see then."""

import json
from collections.abc import Sequence

from bot.core import Bot
from bot.features.acting.readers import names_of
from bot.features.alerts.withholding import tell_withheld
from bot.model import sources
from bot.model.alerts import REQUESTS, Alert, QuotedAlert, by_thread
from bot.model.audiences import Person
from bot.model.events import TALK, Event
from bot.model.threads import Item
from bot.outbox.kinds import DELETED, NotYet
from bot.outbox.pages import first_head
from bot.privacy import is_in_doubt, may_see_thread
from bot.render.acting.offers import Reader
from bot.render.alerts.bundle import catch_up_page
from bot.render.alerts.dm import alert_page, ping_page
from bot.render.comments import own_words
from bot.render.document import Page
from bot.routing.lapsing import still_stands
from bot.routing.owners import owner_of
from bot.store import alerts, events, people, threads, watches
from bot.store.outbox import Message
from bot.summary.comment.reading import words_to
from bot.text import QUOTE_WIDTH

DM = "alerts"
PING = "ping"
CATCH_UP = "catch_up"


def draw_dm(bot: Bot, message: Message) -> Page | None:
    """A person's one DM of the day about a thread."""
    item = threads.get(bot.store, message.thread_id)
    if item is None:
        return DELETED
    if _would_only_repeat(message):
        return None
    own = _standing(bot, message, item, alerts.in_message(bot.store, message.key))
    if all(alert.reason == "done" for alert in own) or not _may_tell(bot, message, item, own):
        return None
    quoted = quote_alerts(bot, item, own)
    if not quoted:
        return DELETED
    muted = message.destination in watches.users(bot.store, item.thread.id, "mute")
    logins = people.logins(bot.store, message.destination)
    head = first_head(message, item.thread.head_sha)
    reader = _reader(bot, message, quoted, knows_head=head == item.thread.head_sha)
    return alert_page(
        item, quoted, bot.context(), muted=muted, logins=logins, reader=reader, first_head=head
    )


def draw_ping(bot: Bot, message: Message) -> Page | None:
    """A reply under that DM, for the pressing causes that its content lists."""
    item = threads.get(bot.store, message.thread_id)
    if item is None:
        return DELETED
    own = alerts.in_message(bot.store, message.parent or "")
    causes = json.loads(message.content)
    own = _standing(bot, message, item, [alert for alert in own if alert.cause in causes])
    if not own or not _may_tell(bot, message, item, own):
        return None
    quoted = quote_alerts(bot, item, own)
    if not quoted:
        return DELETED
    return ping_page(item, quoted, message.destination)


def draw_catch_up(bot: Bot, message: Message) -> Page | None:
    """One DM about many threads."""
    grouped = by_thread(alerts.in_message(bot.store, message.key))
    items = threads.get_many(bot.store, grouped)
    shown = []
    for thread_id, own in grouped.items():
        item = items.get(thread_id)
        if item is None:
            continue
        quoted = quote_alerts(bot, item, _standing(bot, message, item, own))
        if quoted and _may_tell(bot, message, item, own):
            shown.append((item, quoted))
    if not shown:
        return None if items else DELETED
    return catch_up_page(shown, bot.context())


def quote_alerts(bot: Bot, item: Item, own: Sequence[Alert]) -> list[QuotedAlert]:
    """Alerts with their events and words, without those whose comment has been deleted."""
    quoted = []
    for alert in own:
        if not alert.event_id:
            quoted.append(QuotedAlert(alert, stands=still_stands(alert, item)))
        elif event := events.get(bot.store, alert.thread_id, alert.event_id):
            quoted.append(_quoted(item, alert, event))
    return quoted


def last_said(told: Sequence[QuotedAlert]) -> Event | None:
    """What a reply to these alerts would answer: the latest words that were put to their reader."""
    said = [each.event for each in told if each.event and _invites_reply(each.alert, each.event)]
    return max(reversed(said), key=lambda event: event.at, default=None)


def _invites_reply(alert: Alert, event: Event) -> bool:
    if alert.reason == "mention":
        return True
    is_for_them = alert.reason in ("reply", "comment", "verdict")
    return is_for_them and event.kind in TALK and event.has_text and event.stance != "approved"


def _reader(
    bot: Bot, message: Message, told: Sequence[QuotedAlert], *, knows_head: bool
) -> Reader | None:
    if not bot.environment.can_sign_in:
        return None
    return Reader(names_of(bot, message.destination), last_said(told), knows_head)


def _quoted(item: Item, alert: Alert, event: Event) -> QuotedAlert:
    thread_id = item.thread.id
    if alert.reason == "dequeued":
        return QuotedAlert(alert, event, stands=still_stands(alert, item))
    if alert.reason in REQUESTS:
        return QuotedAlert(alert, event, item.summary.gist, sources.description(thread_id))
    return QuotedAlert(alert, event, _words(alert, event), sources.body(thread_id, event.url))


def _words(alert: Alert, event: Event) -> str:
    if alert.reason == "mention" and (around := words_to(event.body, alert.name)):
        return around
    # Even "Done" is what this person wants to know, though no digest would quote it.
    return event.reading.quote or own_words(event, QUOTE_WIDTH)


def _would_only_repeat(message: Message) -> bool:
    """Whether a DM that Slack no longer lets us edit would be posted again for a correction."""
    return message.ts is None and int(message.content or 0) <= message.done


def _standing(bot: Bot, message: Message, item: Item, own: list[Alert]) -> list[Alert]:
    """The alerts to tell of. Before a message is posted, those that were overtaken are dropped.

    If its reader has gone away since it was queued, all wait for their return.
    """
    if message.ts:
        return own
    if people.preferences(bot.store, message.destination).absence:
        alerts.hold_again(bot.store, own)
        return []
    lapsed = [alert for alert in own if not still_stands(alert, item)]
    alerts.lapse(bot.store, lapsed)
    return [alert for alert in own if alert not in lapsed]


def _may_tell(bot: Bot, message: Message, item: Item, own: Sequence[Alert]) -> bool:
    """Whether its reader may see a thread. If not, they may be told once that something is kept."""
    user = message.destination
    if may_see_thread(bot, item, Person(user)):
        return True
    if message.ts:
        return False
    # A no is final, so no kept answer will do.
    if is_in_doubt(bot, item.repo, user, ask_anew=True):
        raise NotYet
    tell_withheld(bot, user, item.repo, [alert.name or owner_of(item) for alert in own])
    return False
