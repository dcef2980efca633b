"""The card and the digest, on request."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.digest.gathering import news_between
from bot.features.lookup.cards import card_for
from bot.model.threads import Item
from bot.refs import Ref
from bot.render.card import compact_card, discussion_button, full_card
from bot.render.digest.layout import digest_pages
from bot.render.document import Button
from bot.store import watches
from bot.times import parse_window
from handlers.slack.request import PRIVATE_REPLIES, Answer, Request, with_share_button


def card(request: Request, ref: Ref) -> Answer:
    """`/pr 10566`."""
    bot = request.bot
    item, *others = request.lookup(ref).find(ref)
    shown = card_for(bot, item, request.audience)
    if request.public:
        quote = next(iter(item.summary.quotes), None)
        return Answer([compact_card(shown, bot.context(), quote)], [item.repo])
    if shown.reader:  # they have just asked for it, and it is never drawn again
        shown = replace(shown, reader=replace(shown.reader, knows_head=True))
    page = full_card(shown, bot.context(), _card_buttons(request, item, others))
    return Answer([page], [item.repo])


def digest(request: Request, text: str) -> Answer:
    """`/pr digest`."""
    bot = request.bot
    context = bot.context(bot.zone_of(request.user))
    since, until = parse_window(text or "24h", context.now, context.zone)
    scope = request.scope()
    news = news_between(bot, scope, since, until)
    if request.public:
        return Answer(digest_pages(news, context), scope.repos)
    first, *rest = digest_pages(news, context, PRIVATE_REPLIES, "below")
    return Answer([with_share_button(first, f"digest {text}"), *rest], scope.repos)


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
