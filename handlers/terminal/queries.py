"""The commands that read GitHub: sync, digest and pr."""

import logging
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
from bot.render.json_format import card_data, digest_data
from bot.store import repos
from bot.times import DAY, GitHubTime, parse_time
from config.errors import Mistake, Problem
from config.names import wildcard_owner
from handlers.terminal import output, session
from handlers.terminal.formats import Format

log = logging.getLogger(__name__)


def sync(typed: Sequence[str], since: str | None) -> None:
    """`pullbrief sync`."""
    bot = session.start()
    chosen = session.patterns(bot, typed)
    start = None
    if since:
        start = parse_time(since, bot.now(), bot.settings.zone)
    if not session.sync(bot, chosen, start):
        raise typer.Exit(1)
    synced = repos.matching(bot.store, chosen)
    if len(synced) == 1:
        log.info("Up to date: %s.", synced[0].name)
    else:
        log.info("Up to date: %d repositories.", len(synced))


def digest(
    typed: Sequence[str],
    since: str | None,
    until: str,
    post: str | None,
    output_format: Format,
    *,
    offline: bool,
) -> None:
    """`pullbrief digest`."""
    bot = session.start()
    start, end = session.window(bot, since, until, DAY)
    if post:
        from handlers.terminal.post_digest import post_digest

        complete = post_digest(bot, post, typed, start, end, offline=offline)
    else:
        complete = _print_digest(bot, typed, start, end, output_format, offline=offline)
    if not complete:
        raise typer.Exit(1)


def lookup(typed: str, output_format: Format, *, offline: bool) -> None:
    """`pullbrief pr`."""
    bot = session.start()
    ref = parse_ref(typed)
    if ref is None:
        raise Mistake(f'"{typed}" names no pull request. Write 10566, owner/name#10566 or a URL.')
    try:
        found = _find(bot, ref, offline=offline)
    except (NotFound, Mistake):
        raise
    except Problem:  # GitHub is out of reach: what is stored is still worth showing
        with suppress(NotFound):
            _show_card(bot, _find(bot, ref, offline=True), output_format)
        raise
    _show_card(bot, found, output_format)


def _print_digest(
    bot: Bot,
    typed: Sequence[str],
    start: GitHubTime,
    end: GitHubTime,
    output_format: Format,
    *,
    offline: bool,
) -> bool:
    """Print a digest. True if it was complete."""
    from bot.features.digest.gathering import news_between
    from bot.render.digest.layout import digest_pages, whole_digest

    scope, complete = session.synced_scope(bot, typed, start, offline=offline)
    if scope.repos or complete:
        news = news_between(bot, scope, start, end)
        draw = digest_pages if output_format is Format.slack else whole_digest
        output.show(output_format, lambda: draw(news, bot.context()), lambda: digest_data(news))
    return complete


def _find(bot: Bot, ref: Ref, *, offline: bool) -> list[Item]:
    return Lookup(bot, Operator(), _nearby(bot, ref), offline=offline).find(ref)


def _nearby(bot: Bot, ref: Ref) -> list[Repo]:
    """The subscribed repositories, also before their first sync, and those synced by hand."""
    if ref.owner:
        return []
    nearby = repos.synced(bot.store)
    for pattern in session.subscribed_patterns(bot):
        if not wildcard_owner(pattern) and not repos.matching(bot.store, [pattern]):
            nearby.append(Repo(id="", name=pattern, url="", private=False))
    return nearby


def _show_card(bot: Bot, found: Sequence[Item], output_format: Format) -> None:
    item, *others = found
    card = card_for(bot, item, Operator())
    output.show(
        output_format,
        lambda: [full_card(card, bot.context())],
        lambda: card_data(card),
    )
    if others:
        log.info("Also: %s", ", ".join(other.name for other in others))
