"""What happens in Slack without a command: mentions, links and the Home tab."""

import re

from bot.delivery.fixed import queue_pages
from bot.features.cards import card_for
from bot.refs import parse_ref
from bot.render import slack
from bot.render.card import compact_card
from bot.render.comments import own_words
from bot.render.document import Page
from bot.slack.api import Json
from bot.store import events
from bot.summary.shapes import Quote
from config.errors import Problem
from handlers.slack import commands, personal, reading
from handlers.slack.asking import Asking, Desk, answering, as_typed

MOST_UNFURLS = 5


def mentioned(desk: Desk, event: Json) -> None:
    """Answers in the thread, through the outbox: Slack may deliver an event several times."""
    if event.get("bot_id") or not event.get("user"):
        return
    bot, channel = desk.bot, event["channel"]
    after_name = (
        event["text"].partition(f"<@{bot.slack.identity()['user_id']}")[2].partition(">")[2]
    )
    text = re.sub(r"(?i)^[:,\s]*(?:/?pr\s+)?", "", as_typed(after_name))
    asking = Asking(desk, event["user"], channel, public=True)
    answer = answering(lambda: commands.run(asking, text))
    if answer.failed:
        place = {"channel": channel, "user": asking.user, "thread_ts": event.get("thread_ts")}
        bot.slack.call("chat.postEphemeral", **place, **slack.message(answer.pages[0]))
    else:
        key, thread = f"mention:{channel}:{event['ts']}", event.get("thread_ts") or event["ts"]
        queue_pages(bot.store, key, channel, answer.pages, answer.repos, thread_ts=thread)
        desk.send_soon()


def link_shared(desk: Desk, event: Json) -> None:
    """While a message is being typed its channel is unknown, so only public threads unfurl."""
    asking = Asking(desk, event.get("user", ""), event["channel"], public=True)
    pages = {link["url"]: _unfurl(asking, link["url"]) for link in event["links"][:MOST_UNFURLS]}
    unfurls = {
        url: {"blocks": slack.blocks(page, rich=False)} for url, page in pages.items() if page
    }
    if event.get("source") == "composer":
        place = {"unfurl_id": event["unfurl_id"], "source": "composer"}
    else:
        place = {"channel": event["channel"], "ts": event["message_ts"]}
    if unfurls:
        desk.bot.slack.call("chat.unfurl", unfurls=unfurls, **place)


def home_opened(desk: Desk, event: Json) -> None:
    if event.get("tab") == "home":
        publish_home(Asking(desk, event["user"], event["user"]))


def publish_home(asking: Asking) -> None:
    queue = answering(lambda: reading.queue(asking)).pages[0]
    settings = personal.settings(asking, "").pages[0]
    blocks = [*slack.blocks(queue), {"type": "divider"}, *slack.blocks(settings)]
    asking.bot.slack.call(
        "views.publish", user_id=asking.user, view={"type": "home", "blocks": blocks}
    )


def membership_changed(desk: Desk, event: Json) -> None:
    desk.bot.slack.forget_members(event["channel"])


def _unfurl(asking: Asking, url: str) -> Page | None:
    bot = asking.bot
    try:
        ref = parse_ref(as_typed(url))
        if ref is None:
            return None
        item = asking.lookup().find(ref)[0]
    except Problem:
        return None
    quote = None
    if ref.comment and (said := events.by_anchor(bot.store, item.thread.id, ref.comment)):
        words = own_words(said, 400)
        quote = Quote(said.actor, words, said.url, said.at, said.path) if words else None
    return compact_card(card_for(bot, item, asking.audience), bot.setting(), quote)
