"""The commands that read GitHub: sync, digest, pr and search."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress

import typer

from bot.core import Bot
from bot.features.lookup.cards import card_for
from bot.features.lookup.finding import Lookup, NotFound
from bot.model.audiences import Operator
from bot.model.threads import Item, Repo
from bot.refs import Ref, parse_ref
from bot.render.card import full_card
from bot.render.json_format import digest_data, item_data
from bot.store import repos
from bot.times import DAY, iso, parse_time
from config.errors import Mistake, Problem
from config.names import wildcard_owner
from handlers.terminal import output, session

log = logging.getLogger(__name__)


def sync(typed: Sequence[str], since: str | None) -> None:
    bot = session.start()
    chosen = session.patterns(bot, typed)
    start = parse_time(since, int(time.time()), bot.settings.zone) if since else None
    if not session.sync(bot, chosen, start):
        raise typer.Exit(1)
    synced = repos.matching(bot.store, chosen)
    log.info(
        "Up to date: %s.", synced[0].name if len(synced) == 1 else f"{len(synced)} repositories"
    )


def digest(
    typed: Sequence[str],
    since: str | None,
    until: str,
    post: str | None,
    format: str,
    *,
    offline: bool,
) -> None:
    from bot.features.digest.gathering import news_between
    from bot.features.digest.scope import Scope
    from bot.render.digest.layout import digest_pages, whole_digest

    bot = session.start()
    start, end = _window(bot, since, until)
    if post:
        from handlers.terminal.posting import post_digest

        raise typer.Exit(not post_digest(bot, post, typed, start, end, offline=offline))
    chosen = session.patterns(bot, typed)
    complete = offline or session.sync(bot, chosen, start)
    scope = Scope(repos.matching(bot.store, chosen), chosen)
    if offline and not scope.repos:
        raise Problem(f"Nothing of {', '.join(chosen)} is stored. Leave out --offline.")
    if scope.repos or complete:
        news = news_between(bot, scope, start, end)
        draw = digest_pages if format == "slack" else whole_digest
        output.show(format, lambda: draw(news, bot.context()), lambda: digest_data(news))
    raise typer.Exit(not complete)


def lookup(typed: str, format: str, *, offline: bool) -> None:
    bot = session.start()
    if (ref := parse_ref(typed)) is None:
        raise Mistake(f'"{typed}" names no pull request. Write 10566, owner/name#10566 or a URL.')
    try:
        found = Lookup(bot, Operator(), _nearby(bot, ref), offline=offline).find(ref)
    except (NotFound, Mistake):
        raise
    except Problem:  # GitHub is out of reach: what is stored is still worth showing
        with suppress(NotFound):
            stored = Lookup(bot, Operator(), _nearby(bot, ref), offline=True).find(ref)
            _show_card(bot, stored, format)
        raise
    _show_card(bot, found, format)


def search(words: Sequence[str], format: str, *, offline: bool) -> None:
    from bot.features.search import find_hits
    from bot.model.summaries import Quote
    from bot.render.search import search_page

    bot = session.start()
    typed = " ".join(words)
    if not (offline or session.subscribed_patterns(bot) or repos.synced(bot.store)):
        raise Mistake("There is nothing to search yet. Run `pullbrief sync owner/name` first.")
    complete = offline or session.sync(bot, session.patterns(bot, []))
    hits = find_hits(bot, typed, repos.synced(bot.store))
    quotes = [[Quote(hit.event.actor, hit.words, hit.event.url, hit.event.at)] for hit in hits]
    output.show(
        format,
        lambda: [search_page(typed, hits, bot.context())],
        lambda: {
            "items": [item_data(hit.item, quote) for hit, quote in zip(hits, quotes, strict=True)]
        },
    )
    raise typer.Exit(not complete)


def _window(bot: Bot, since: str | None, until: str) -> tuple[int, int]:
    now, zone = int(time.time()), bot.settings.zone
    end = parse_time(until, now, zone)
    start = parse_time(since, now, zone) if since else max(0, end - DAY)
    if start >= end:
        raise Mistake(f"--since ({iso(start)}) must be before --until ({iso(end)}).")
    return start, end


def _nearby(bot: Bot, ref: Ref) -> list[Repo]:
    """The subscribed repositories, also before their first sync, and those synced by hand."""
    if ref.owner:
        return []
    named = [p for p in session.subscribed_patterns(bot) if not wildcard_owner(p)]
    unsynced = [
        Repo("", name, "", False) for name in named if not repos.matching(bot.store, [name])
    ]
    return [*repos.synced(bot.store), *unsynced]


def _show_card(bot: Bot, found: Sequence[Item], format: str) -> None:
    item, *others = found
    output.show(
        format,
        lambda: [full_card(card_for(bot, item, Operator()), bot.context())],
        lambda: item_data(item, item.summary.quotes),
    )
    if others:
        log.info("Also: %s", ", ".join(other.name for other in others))
