"""The JSON format."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.model.board import Board
from bot.model.events import PUSHES
from bot.model.news import Gap, News
from bot.model.readings import AGAINST
from bot.model.summaries import Quote, Related
from bot.model.threads import Item
from bot.render import turns
from bot.render.card import Card
from bot.render.pipelines.data import deployment_data, health_data
from bot.times import iso


def digest_data(news: News) -> dict[str, Any]:
    """A digest as JSON."""
    return {
        "since": iso(news.since),
        "until": iso(news.until),
        "items": [item_data(story.item, story.quotes) for story in news.stories if story.is_listed],
        "overdue": [_reference(item) for item in news.overdue],
        "pushed_to": [_reference(story.item) for story in news.stories if story.kinds & PUSHES],
        "bot_comments": [
            _reference(item) | {"author": event.actor, "url": event.url}
            for item, event in news.bot_comments
        ],
        "gaps": gaps_data(news.gaps),
        **health_data(news.health),
    }


def board_data(board: Board, items: Mapping[str, Item]) -> dict[str, Any]:
    """A board as JSON, the longest wait first."""
    listed = []
    for place in board.places:
        if item := items.get(place.pull.id):
            listed.append(item_data(item, item.summary.quotes) | {"flags": list(place.flags)})
    return {"items": listed, "gaps": gaps_data(board.gaps)}


def card_data(card: Card) -> dict[str, Any]:
    """A lookup as JSON."""
    deployed = list(map(deployment_data, card.deployed))
    return item_data(card.item, card.item.summary.quotes) | {"deployed": deployed}


def item_data(item: Item, quotes: Iterable[Quote]) -> dict[str, Any]:
    """A pull request or an issue as JSON, with these quotes as its highlights."""
    thread = item.thread
    summary = item.summary
    return {
        "repo": item.repo.name,
        "number": thread.number,
        "kind": thread.kind,
        "category": thread.category or None,
        "answered": bool(thread.answer),
        "title": thread.title,
        "url": thread.url,
        "author": thread.author,
        "owner": summary.owner,
        "state": thread.state,
        "landed": summary.landed,
        "base": thread.base or None,
        "parent": _number(summary.parent),
        "reverts": [each.number for each in summary.reverts],
        "reverted_by": _number(summary.reverted_by),
        "blockers": [{"kind": each.kind, "names": list(each.names)} for each in summary.blockers],
        "waiting_on": _turn_data(item),
        "approved_by": [each.login for each in summary.verdicts if each.stance == "approved"],
        "changes_requested_by": [each.login for each in summary.verdicts if each.stance in AGAINST],
        "checks": thread.checks,
        "conflicts": thread.conflicts,
        "unresolved_threads": summary.open_threads,
        "gist": summary.gist,
        "labels": list(thread.labels),
        "closes": [link.url for link in thread.closes],
        "highlights": [
            {"author": quote.author, "text": quote.text, "url": quote.url}
            for quote in quotes
            if quote.verbatim
        ],
    }


def gaps_data(gaps: Iterable[Gap]) -> list[dict[str, str]]:
    """Where an answer may be missing something, as JSON."""
    return [{"repo": gap.name, "problem": gap.problem} for gap in gaps]


def _reference(item: Item) -> dict[str, Any]:
    return {"repo": item.repo.name, "number": item.thread.number, "url": item.thread.url}


def _number(related: Related | None) -> int | None:
    if related is None:
        return None
    return related.number


def _turn_data(item: Item) -> dict[str, Any]:
    turn = item.summary.turn
    return {
        "role": turn.role,
        "logins": list(turn.logins),
        "since": iso(turn.since),
        "reason": turns.reason(item),
    }
