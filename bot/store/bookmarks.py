"""How far each channel's scheduled digests and shipped reports have got."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.model.subscriptions import Subscription
from bot.store.database import Store
from bot.times import GitHubTime
from config.schedule import ScheduleKind


@dataclass(frozen=True)
class Bookmark:
    """Where a channel's next digest, or its next report, begins for one repository."""

    seq: int
    """The place in store order up to which it has been told."""
    floor: GitHubTime
    """Earlier events are never news, however late they come."""
    until: GitHubTime
    """When the last one's window ended."""


def of_channel(store: Store, channel: str, kind: ScheduleKind = "digest") -> dict[str, Bookmark]:
    """A channel's bookmarks, by repository id."""
    sql = "SELECT repo_id, seq, floor, until FROM bookmarks WHERE channel = ? AND kind = ?"
    rows = store.run(sql, channel, kind)
    return {repo_id: Bookmark(seq, floor, until) for repo_id, seq, floor, until in rows}


def save(
    store: Store, channel: str, by_repo: Mapping[str, Bookmark], kind: ScheduleKind = "digest"
) -> None:
    """Move some of a channel's bookmarks."""
    store.run_many(
        "INSERT OR REPLACE INTO bookmarks (channel, kind, repo_id, seq, floor, until)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        [(channel, kind, repo_id, at.seq, at.floor, at.until) for repo_id, at in by_repo.items()],
    )


def drop_unused(store: Store) -> None:
    """Forget those of digests that were ended or turned off.

    A repository that has left `owner/*` keeps its own, so that its days are made up if it returns.
    Those of reports stay, as a first report reaches back and would repeat the last one.
    """
    store.run(
        "DELETE FROM bookmarks WHERE kind = 'digest' AND (channel, repo_id) NOT IN"
        " (SELECT channel, repo_id FROM coverage JOIN subscriptions s USING (channel)"
        " WHERE s.id = subscription AND s.digest != 'off'"
        " UNION ALL SELECT s.channel, r.id FROM repos r"
        " JOIN subscriptions s ON s.pattern = r.owner || '/*'"
        " WHERE r.dropped_at IS NOT NULL AND s.digest != 'off')"
    )


def is_resumed(store: Store, subscription: Subscription, kind: ScheduleKind = "digest") -> bool:
    """Whether the bookmarks are known to agree with what Slack shows of this schedule."""
    sql = "SELECT 1 FROM resumed_schedules WHERE channel = ? AND kind = ? AND schedule = ?"
    return store.row(sql, subscription.channel, kind, subscription.text_of(kind)) is not None


def mark_resumed(store: Store, subscriptions: Iterable[Subscription], kind: ScheduleKind) -> None:
    """Record that they agree, so that Slack is not searched again."""
    for each in subscriptions:
        row = {"channel": each.channel, "kind": kind, "schedule": each.text_of(kind)}
        store.insert("resumed_schedules", row, "ignore")
