"""`pullbrief search`."""

from collections.abc import Sequence

import typer

from bot.features.search import find_hits
from bot.model.audiences import Operator
from bot.model.summaries import Quote
from bot.render.json_format import item_data
from bot.render.search import Hit, search_page
from bot.store import repos
from config.errors import Mistake
from handlers.terminal import output, session
from handlers.terminal.formats import Format


def search(words: Sequence[str], output_format: Format, *, offline: bool) -> None:
    """Sync, and print what the words find."""
    bot = session.start()
    typed = " ".join(words)
    if not (offline or session.subscribed_patterns(bot) or repos.synced(bot.store)):
        raise Mistake("There is nothing to search yet. Run `pullbrief sync owner/name` first.")
    complete = offline or session.sync(bot, session.patterns(bot, []))
    hits = find_hits(bot, typed, repos.synced(bot.store), Operator())
    output.show(
        output_format,
        lambda: [search_page(typed, hits, bot.context())],
        lambda: {"items": [_hit_data(hit) for hit in hits]},
    )
    if not complete:
        raise typer.Exit(1)


def _hit_data(hit: Hit) -> object:
    event = hit.event
    return item_data(hit.item, [Quote(event.actor, hit.words, event.url, event.at)])
