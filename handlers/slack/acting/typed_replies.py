"""What is typed under an alert. It is offered to be posted, and only a click posts it."""

from bot.features.acting.markup import as_markdown, rich_as_markdown
from bot.features.alerts.messages import DM, last_said, quote_alerts
from bot.render.acting.typed_replies import posting_page
from bot.slack.api import Json
from bot.store import alerts, outbox
from bot.store.outbox import Message
from config.errors import Mistake
from handlers.slack.acting import performing
from handlers.slack.acting.offers import perform
from handlers.slack.clicks import Click
from handlers.slack.request import Answer, Request


def alert_above(request: Request, event: Json) -> Message | None:
    """The alert in whose thread a message stands, where acting is on."""
    if not (request.bot.environment.can_sign_in and event.get("thread_ts")):
        return None
    return outbox.posted(request.bot.store, request.user, DM, event["thread_ts"])


def offer_to_post(request: Request, alert: Message, event: Json) -> Answer:
    """Show a message as it would arrive on GitHub, and where."""
    bot = request.bot
    item = request.lookup().stored(alert.thread_id)
    text = _markdown(request, event)
    if not text:
        raise Mistake("That does not reach GitHub: I can post only text.")
    told = quote_alerts(bot, item, alerts.in_message(bot.store, alert.key))
    has_files = bool(event.get("files"))
    page = posting_page(item, last_said(told), text, request.key, has_files=has_files)
    return Answer([page], [item.repo])


def post(click: Click) -> Answer:
    """Act under the typed message's key, so that a second click does nothing."""
    key, _, action = click.value.partition(" ")
    return perform(click, lambda: performing.pressed(click.request, action, key))


def _markdown(request: Request, event: Json) -> str:
    rich = [block for block in event.get("blocks", ()) if block["type"] == "rich_text"]
    if rich:
        return "\n\n".join(rich_as_markdown(request.bot, block) for block in rich).strip()
    return as_markdown(request.bot, event.get("text") or "").strip()
