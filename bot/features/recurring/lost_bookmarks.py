"""Where a channel's schedules had got to, by Slack's record, when the database has lost that."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from bot.core import Bot
from bot.features.recurring.due import Due
from bot.outbox.deduplication import own_messages, slack_key
from bot.slack.api import Json, SlackFailure
from bot.slack.errors import CLOSED
from bot.store import bookmarks, outbox, subscriptions
from bot.store.database import Store
from bot.times import DAY, GitHubTime, iso
from config.schedule import ScheduleKind

LOOK_BACK = 32 * DAY
MOST_MESSAGES = 10_000
_FIELDS: dict[ScheduleKind, str] = {"digest": "schedules", "board": "boards", "shipped": "reports"}
"""The field of Slack's metadata that lists the schedules which a message served."""


@dataclass(frozen=True)
class Posted:
    """A scheduled message that is in Slack."""

    key: str
    """As Slack has it."""
    posted_at: float
    until: GitHubTime


Forgotten = dict[str, Posted]
"""By schedule: the last message in Slack, where the database does not know of it."""


def metadata_for(due: Due, until: GitHubTime) -> dict[str, str]:
    """What to post a message with. `until` is the moment up to which events had been read."""
    schedules = sorted({each.text_of(due.kind) for each in due.subscriptions})
    return {"until": iso(until), _FIELDS[due.kind]: ";".join(schedules)}


def forgotten_messages(bot: Bot, due: Due) -> Forgotten:
    """Those of the kind that is due. Slack is searched once for each schedule."""
    store = bot.store
    if all(bookmarks.is_resumed(store, each, due.kind) for each in due.subscriptions):
        return {}
    own = subscriptions.of_channel(store, due.channel)
    schedules = {each.text_of(due.kind) for each in own if due.kind in each.schedules}
    latest = _latest_in_slack(bot, due, schedules)
    known = set(map(slack_key, outbox.keys_beginning(store, f"{due.kind}:{due.channel}:")))
    if latest and not known and schedules.isdisjoint(latest):
        # The schedule was changed in the restart that wiped the database.
        latest = dict.fromkeys(schedules, next(iter(latest.values())))
    return {schedule: posted for schedule, posted in latest.items() if posted.key not in known}


def resume_points(store: Store, due: Due, forgotten: Forgotten) -> dict[str, GitHubTime]:
    """By repository id: the end of the last message that told of it, on whichever schedule."""
    points: dict[str, GitHubTime] = {}
    for each in subscriptions.of_channel(store, due.channel):
        posted = forgotten.get(each.text_of(due.kind))
        if posted is None:
            continue
        for repo in subscriptions.repos_of(store, [each]):
            points[repo.id] = max(posted.until, points.get(repo.id, posted.until))
    return points


def _latest_in_slack(bot: Bot, due: Due, schedules: set[str]) -> dict[str, Posted]:
    """By schedule, latest first. It reads on until it has seen each of `schedules`."""
    field = _FIELDS[due.kind]
    latest: dict[str, Posted] = {}
    for ts, payload in _messages_with(bot, due.channel, field):
        until = GitHubTime(int(datetime.fromisoformat(payload["until"]).timestamp()))
        for schedule in payload[field].split(";"):
            latest.setdefault(schedule, Posted(payload["key"], float(ts), until))
        if schedules <= latest.keys():
            break
    return latest


def _messages_with(bot: Bot, channel: str, field: str) -> Iterator[tuple[str, Json]]:
    oldest = bot.slack.now() - LOOK_BACK
    try:
        for ts, payload in own_messages(bot.slack, channel, None, oldest, MOST_MESSAGES):
            if field in payload:
                yield ts, payload
    except SlackFailure as failure:
        if failure.code not in CLOSED and failure.code != "missing_scope":
            raise
