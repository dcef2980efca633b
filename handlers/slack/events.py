"""What happens in Slack without a command: mentions, links and the Home tab."""

import re

from bot.features.lookup import unfurls
from bot.features.people import signing_in
from bot.model.audiences import Channel
from bot.outbox.prepared import queue_pages
from bot.refs import parse_ref
from bot.render import block_kit
from bot.render.document import Page
from bot.slack.api import Json
from bot.store import outbox
from config.errors import Problem
from handlers.slack import commands
from handlers.slack.home import publish_home
from handlers.slack.request import Request, Shared, answering, as_typed

MOST_UNFURLS = 5


def mentioned(shared: Shared, event: Json) -> None:
    """Answer `@Pullbrief …` in its thread, through the outbox: Slack may deliver an event twice."""
    if event.get("bot_id") or not event.get("user"):
        return
    bot = shared.bot
    channel = event["channel"]
    request = Request(shared, event["user"], channel, public=True)
    text = _after_mention(event["text"], bot.slack.identity()["user_id"])
    answer = answering(lambda: commands.run(request, text))
    if answer.failed:
        bot.slack.call(
            "chat.postEphemeral",
            channel=channel,
            user=request.user,
            thread_ts=event.get("thread_ts"),
            **block_kit.message(answer.pages[0]),
        )
        return
    key = f"mention:{channel}:{event['ts']}"
    thread_ts = event.get("thread_ts") or event["ts"]
    queue_pages(bot.store, key, channel, answer.pages, answer.repos, thread_ts=thread_ts)
    shared.send_soon()


def link_shared(shared: Shared, event: Json) -> None:
    """Unfurl links. While a message is being typed its channel is unknown: only public ones do."""
    request = Request(shared, event.get("user", ""), event["channel"], public=True)
    pages = {}
    for link in event["links"][:MOST_UNFURLS]:
        if page := _card_for_link(request, link["url"]):
            pages[link["url"]] = page
    if not pages:
        return
    if event.get("source") == "composer":
        unfurls.preview(shared.bot, event["unfurl_id"], pages)
    else:
        unfurls.unfurl(shared.bot, event["channel"], event["message_ts"], pages)


def home_opened(shared: Shared, event: Json) -> None:
    """Draw Home anew whenever it is opened."""
    if event.get("tab") == "home":
        publish_home(Request(shared, event["user"], channel=event["user"]))


def channel_changed(shared: Shared, event: Json) -> None:
    """A channel's members or its sharing have changed, and with them who may see what."""
    shared.bot.slack.forget_channel(event["channel"])


def member_joined(shared: Shared, event: Json) -> None:
    """Someone has joined a channel. If it is the bot, what waited for that can go."""
    if event.get("user") == shared.bot.slack.identity()["user_id"]:
        channel_reopened(shared, event)
    else:
        channel_changed(shared, event)


def channel_reopened(shared: Shared, event: Json) -> None:
    """A channel may take messages again, and tell who its members are."""
    channel_changed(shared, event)
    outbox.hurry(shared.bot.store, event["channel"])
    outbox.hurry_those_aside(shared.bot.store)
    shared.send_soon()
    shared.poll_soon()


def user_changed(shared: Shared, event: Json) -> None:
    """Someone's account has changed. If it is deactivated, their sign-in ends."""
    if event["user"].get("deleted") and shared.bot.environment.can_sign_in:
        signing_in.sign_out(shared.bot, event["user"]["id"])


def _after_mention(text: str, bot_user: str) -> str:
    """The command that follows the bot's name."""
    after_name = text.partition(f"<@{bot_user}")[2].partition(">")[2]
    return re.sub(r"(?i)^[:,\s]*(?:/?pr\s+)?", "", as_typed(after_name))


def _card_for_link(request: Request, url: str) -> Page | None:
    try:
        ref = parse_ref(as_typed(url))
        if ref is None:
            return None
        item = request.lookup().find(ref)[0]
    except Problem:
        return None
    return unfurls.unfurl_page(request.bot, item, ref.comment, Channel(request.channel))


EVENTS = {
    "app_mention": mentioned,
    "link_shared": link_shared,
    "app_home_opened": home_opened,
    "member_joined_channel": member_joined,
    "member_left_channel": channel_changed,
    "channel_shared": channel_changed,
    "channel_unshared": channel_changed,
    "channel_unarchive": channel_reopened,
    "group_unarchive": channel_reopened,
    "user_change": user_changed,
}
