"""Commands that search the store, and make it reach further back."""

from bot.features.search import find_hits
from bot.render.search import search_page
from handlers.slack.request import Answer, Request, with_share_button


def search(request: Request, text: str) -> Answer:
    """`/pr search`."""
    hits = find_hits(request.bot, text, request.repos(), request.audience)
    page = search_page(text, hits, request.bot.context())
    if hits and not request.public:
        page = with_share_button(page, f"search {text}")
    return Answer([page], [hit.item.repo for hit in hits])


def backfill(request: Request, text: str) -> Answer:
    """`/pr backfill`."""
    raise NotImplementedError
