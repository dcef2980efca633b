"""The JSON format."""

from collections.abc import Iterable
from typing import Any

from bot.model.news import News
from bot.model.summaries import Quote
from bot.model.threads import Item
from bot.times import iso


def digest_data(news: News) -> dict[str, Any]:
    return {
        "since": iso(news.since),
        "until": iso(news.until),
        "items": [item_data(story.item, story.quotes) for story in news.stories if story.is_listed],
        "gaps": [{"repo": gap.name, "problem": gap.problem} for gap in news.gaps],
    }


def item_data(item: Item, quotes: Iterable[Quote]) -> dict[str, Any]:
    thread, summary, turn = item.thread, item.summary, item.summary.turn
    return {
        "repo": item.repo.name,
        "number": thread.number,
        "kind": "pull" if thread.kind == "pull" else "issue",
        "title": thread.title,
        "url": thread.url,
        "author": thread.author,
        "state": thread.state,
        "waiting_on": {
            "role": turn.role,
            "logins": list(turn.logins),
            "since": iso(turn.since),
            "reason": turn.reason,
        },
        "approved_by": [v.login for v in summary.verdicts if v.stance == "approved"],
        "changes_requested_by": [
            v.login for v in summary.verdicts if v.stance in ("changes_requested", "objected")
        ],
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
