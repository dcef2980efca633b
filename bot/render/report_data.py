"""The reports in the JSON format."""

from collections.abc import Collection
from typing import Any

from bot.model.repo_events import Release
from bot.model.reports import Figures, Shipped, Stats, Waits
from bot.model.tags import tag_of
from bot.model.threads import Item, Repo
from bot.render.json_format import gaps_data, item_data
from bot.render.shipped.groups import grouped
from bot.times import HOUR, iso


def shipped_data(shipped: Shipped, projects: Collection[str]) -> dict[str, Any]:
    """What shipped, as JSON. `projects` are those of the ticket keys that the config names."""
    headings = {}
    for group in grouped(shipped.merges, projects):
        headings.update({item.thread.id: group.heading for item in group.merges})
    return {
        "since": iso(shipped.coverage.since),
        "until": iso(shipped.coverage.until),
        "by": _basis(shipped),
        "items": [_merge_data(item, headings[item.thread.id]) for item in shipped.merges],
        "releases": [_release_data(*each) for each in shipped.releases],
        "gaps": gaps_data(shipped.coverage.gaps),
    }


def stats_data(stats: Stats) -> dict[str, Any]:
    """The stats as JSON."""
    return _figures_data(stats.figures) | {
        "merges_a_week": _rounded(stats.merges_a_week),
        "before": stats.before and _figures_data(stats.before),
        "weeks": [_pace_data(week) for week in stats.weeks],
        "slowest": [_slow_data(*each) for each in stats.slowest],
        "gaps": gaps_data(stats.coverage.gaps),
    }


def _basis(shipped: Shipped) -> str:
    if shipped.compared:
        return "commits"
    return "dates"


def _merge_data(item: Item, heading: str) -> dict[str, Any]:
    merged_at = item.thread.closed_at or item.thread.updated_at
    return item_data(item, ()) | {"merged_at": iso(merged_at), "group": heading}


def _release_data(repo: Repo, release: Release) -> dict[str, Any]:
    return {
        "repo": repo.name,
        "tag": tag_of(release),
        "name": release.name,
        "url": release.url,
        "at": iso(release.at),
    }


def _figures_data(figures: Figures) -> dict[str, Any]:
    reviewers = [{"login": login, "reviews": number} for login, number in figures.reviews.items()]
    return _pace_data(figures) | {"reviewers": reviewers}


def _pace_data(figures: Figures) -> dict[str, Any]:
    return {
        "since": iso(figures.since),
        "until": iso(figures.until),
        "opened": figures.opened,
        "merged": figures.merged,
        "left_open": figures.left_open,
        "first_review_hours": _waits_data(figures.first_review),
        "merge_hours": _waits_data(figures.merge),
    }


def _waits_data(waits: Waits) -> dict[str, Any]:
    median = _rounded(waits.median, HOUR)
    return {"count": waits.count, "median": median, "p90": _rounded(waits.p90, HOUR)}


def _slow_data(item: Item, seconds: int) -> dict[str, Any]:
    return item_data(item, ()) | {"open_hours": _rounded(seconds, HOUR)}


def _rounded(number: float | None, unit: int = 1) -> float | None:
    if number is None:
        return None
    return round(number / unit, 2)
