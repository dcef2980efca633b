"""`pullbrief search`."""

from collections.abc import Sequence

import typer

from bot.features.scope import Scope
from bot.features.search.finding import find
from bot.features.search.terms import QUALIFIERS, parse_search
from bot.model.summaries import Quote
from bot.render.json_format import gaps_data, item_data
from bot.render.search import Findings, Hit, search_page, with_sync_offer
from bot.store import repos
from bot.times import iso
from config.errors import Mistake
from config.typed import key_and_value
from handlers.terminal import output, session
from handlers.terminal.formats import Format


def search(words: Sequence[str], output_format: Format, *, offline: bool) -> None:
    """Sync, and print what the words find."""
    bot = session.start()
    typed = " ".join(map(_requoted, words))
    parse_search(typed)  # a mistake is named before the wait for GitHub
    if not (offline or session.subscribed_patterns(bot) or repos.synced(bot.store)):
        raise Mistake("There is nothing to search yet. Run `pullbrief sync owner/name` first.")
    complete = offline or session.sync(bot, session.patterns(bot, []))
    found = find(bot, typed, Scope(repos.synced(bot.store), ()))
    output.show(
        output_format,
        lambda: [with_sync_offer(search_page(found, bot.context()), found)],
        lambda: _findings_data(found),
    )
    if not complete:
        raise typer.Exit(1)


def _requoted(word: str) -> str:
    """An argument with the quotes that the shell took from `label:"needs review"`."""
    key, value = key_and_value(word)
    has_another = any(f" {each}:" in value for each in QUALIFIERS)
    if key == "label" and " " in value.strip() and '"' not in value and not has_another:
        return f'{key}:"{value.strip()}"'
    return word


def _findings_data(found: Findings) -> dict[str, object]:
    since = None
    if found.reach:
        since = iso(found.reach)
    items = [_hit_data(hit) for hit in found.hits]
    return {"items": items, "since": since, "gaps": gaps_data(found.gaps)}


def _hit_data(hit: Hit) -> object:
    event = hit.event
    if event is None:
        return item_data(hit.item, [])
    return item_data(hit.item, [Quote(event.actor, hit.words, event.url, event.at)])
