"""Commands that show something and change nothing."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.digest.gathering import news_between
from bot.features.digest.scope import Scope, channel_scope
from bot.features.lookup.cards import card_for
from bot.features.queue import queue_of
from bot.features.search import find_hits
from bot.model.threads import Item
from bot.refs import Ref
from bot.render.card import compact_card, discussion_button, full_card
from bot.render.digest.layout import digest_pages
from bot.render.document import Button, Page
from bot.render.help import help_page
from bot.render.queue import queue_page
from bot.render.search import search_page
from bot.store import subscriptions, watches
from bot.times import GitHubTime, parse_time
from config.errors import Mistake
from handlers.slack.request import Answer, Request

PRIVATE_REPLIES = 4
"""A response URL takes five messages."""
LONGEST_BUTTON_VALUE = 2000


def card(request: Request, ref: Ref) -> Answer:
    """`/pr 10566`."""
    bot = request.bot
    item, *others = request.lookup(ref).find(ref)
    shown = card_for(bot, item, request.audience)
    if request.public:
        quote = next(iter(item.summary.quotes), None)
        page = compact_card(shown, bot.context(), quote)
    else:
        page = full_card(shown, bot.context(), _card_buttons(request, item, others))
    return Answer([page], [item.repo])


def queue(request: Request, _: str = "") -> Answer:
    """`/pr` alone."""
    bot = request.bot
    return Answer([queue_page(queue_of(bot, request.user), bot.context())])


def digest(request: Request, text: str) -> Answer:
    """`/pr digest`."""
    bot = request.bot
    context = bot.context(bot.zone_of(request.user))
    since = parse_time(text.removeprefix("since ") or "24h", context.now, context.zone)
    if since > context.now:
        raise Mistake(f"{text} has not come yet. Give the time to start from, such as 7d.")
    scope = _digest_scope(request)
    news = news_between(bot, scope, GitHubTime(since), GitHubTime(context.now + 1))
    if request.public:
        return Answer(digest_pages(news, context), scope.repos)
    first, *rest = digest_pages(news, context, PRIVATE_REPLIES, "below")
    return Answer([_with_share_button(first, f"digest {text}"), *rest], scope.repos)


def search(request: Request, text: str) -> Answer:
    """`/pr search`."""
    hits = find_hits(request.bot, text, request.repos(), request.audience)
    page = search_page(text, hits, request.bot.context())
    if hits and not request.public:
        page = _with_share_button(page, f"search {text}")
    return Answer([page], [hit.item.repo for hit in hits])


def show_help(request: Request, _: str) -> Answer:
    """`/pr help`."""
    return Answer([help_page(request.bot.settings.command)])


def _card_buttons(request: Request, item: Item, others: Sequence[Item]) -> list[Button]:
    thread_id = item.thread.id
    buttons = [discussion_button(item)]
    if request.user in watches.users(request.bot.store, thread_id, "follow"):
        buttons.append(Button("Unfollow", "unfollow", thread_id))
    else:
        buttons.append(Button("Follow", "follow", thread_id))
    buttons.append(Button("Share", "share", item.name))
    buttons += [Button(other.name, "pick", other.name) for other in others]
    return buttons


def _digest_scope(request: Request) -> Scope:
    bot = request.bot
    if own := subscriptions.of_channel(bot.store, request.channel):
        return channel_scope(bot, request.channel, own, request.audience)
    if repos := request.repos():
        return Scope(repos, (), request.audience)
    raise Mistake(f"Nothing is subscribed yet. Type {bot.settings.command} subscribe owner/name.")


def _with_share_button(page: Page, command: str) -> Page:
    """The button asks again, as the channel, so it never shows what only the asker may see."""
    return replace(page, buttons=(Button("Share", "share", command[:LONGEST_BUTTON_VALUE]),))
