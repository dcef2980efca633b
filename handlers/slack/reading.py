"""Commands that show something."""

from dataclasses import replace

from bot.features import searching
from bot.features.cards import card_for
from bot.features.digests import Scope, channel_scope, news_between
from bot.features.queues import queue_of
from bot.refs import Ref
from bot.render.card import compact_card, discussion_button, full_card
from bot.render.digest import digest_pages
from bot.render.document import Button, Page
from bot.render.guidance import help_page
from bot.render.lists import queue_page, search_page
from bot.store import people, subscriptions
from bot.times import parse_time
from config.errors import Mistake
from handlers.slack.asking import Answer, Asking

PRIVATE_REPLIES = 4
"""A response URL takes five messages."""


def card(asking: Asking, ref: Ref) -> Answer:
    bot = asking.bot
    item, *others = asking.lookup(ref).find(ref)
    shown, id = card_for(bot, item, asking.audience), item.thread.id
    if asking.public:
        quote = next(iter(item.summary.quotes), None)
        return Answer([compact_card(shown, bot.setting(), quote)], [item.repo])
    follows = asking.user in people.watchers(bot.store, id, "follow")
    follow = Button("Unfollow", "unfollow", id) if follows else Button("Follow", "follow", id)
    buttons = [discussion_button(item), follow, Button("Share", "share", item.name)]
    buttons += [Button(other.name, "pick", other.name) for other in others]
    return Answer([full_card(shown, bot.setting(), buttons)], [item.repo])


def queue(asking: Asking, _: str = "") -> Answer:
    return Answer([queue_page(queue_of(asking.bot, asking.user), asking.bot.setting())])


def digest(asking: Asking, text: str) -> Answer:
    bot = asking.bot
    setting = bot.setting(bot.zone_of(asking.user))
    since = parse_time(text.removeprefix("since ") or "24h", setting.now, setting.zone)
    if since > setting.now:
        raise Mistake(f"{text} has not come yet. Give the time to start from, such as 7d.")
    if own := subscriptions.of_channel(bot.store, asking.channel):
        scope = channel_scope(bot, asking.channel, own, asking.audience)
    elif repos := asking.repos():
        scope = Scope(repos, ())
    else:
        raise Mistake(f"Nothing is subscribed yet. Type {setting.command} subscribe owner/name.")
    news = news_between(bot, scope, since, setting.now + 1)
    if asking.public:
        return Answer(digest_pages(news, setting), scope.repos)
    pages = digest_pages(news, setting, PRIVATE_REPLIES, "below")
    return Answer([_sharable(asking, pages[0], f"digest {text}"), *pages[1:]], scope.repos)


def search(asking: Asking, text: str) -> Answer:
    hits = searching.find(asking.bot, text, asking.repos())
    page = search_page(text, hits, asking.bot.setting())
    return Answer(
        [_sharable(asking, page, f"search {text}") if hits else page], [h.item.repo for h in hits]
    )


def help(asking: Asking, _: str) -> Answer:
    return Answer([help_page(asking.bot.settings.command)])


def _sharable(asking: Asking, page: Page, command: str) -> Page:
    """Sharing asks again, as the channel, so it never shows what only the asker may see."""
    return (
        page
        if asking.public
        else replace(page, buttons=(Button("Share", "share", command[:2000]),))
    )
