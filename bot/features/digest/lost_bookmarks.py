"""Where a channel's digests had got to, by Slack's record, when the database has lost that."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime

from bot.core import Bot
from bot.model.subscriptions import Subscription
from bot.outbox.deduplication import own_messages, slack_key
from bot.slack.api import Json, SlackFailure
from bot.slack.errors import CLOSED
from bot.store import bookmarks, outbox, subscriptions
from bot.store.database import Store
from bot.times import DAY, GitHubTime, iso

LOOK_BACK = 32 * DAY
MOST_MESSAGES = 10_000


@dataclass(frozen=True)
class PostedDigest:
    """A digest that is in Slack."""

    key: str
    """As Slack has it."""
    posted_at: float
    until: GitHubTime


def digest_metadata(due: Collection[Subscription], until: GitHubTime) -> dict[str, str]:
    """What to post a digest with. `until` is the moment up to which events had been read."""
    schedules = sorted({each.digest for each in due})
    return {"until": iso(until), "schedules": ";".join(schedules)}


def forgotten_digests(
    bot: Bot, channel: str, due: Collection[Subscription]
) -> dict[str, PostedDigest]:
    """By schedule: the last digest in Slack, where the database does not know of it."""
    store = bot.store
    if all(bookmarks.is_resumed(store, each) for each in due):
        return {}
    schedules = {each.digest for each in subscriptions.of_channel(store, channel) if each.schedule}
    latest = _latest_in_slack(bot, channel, schedules)
    known = set(map(slack_key, outbox.keys_beginning(store, f"digest:{channel}:")))
    if latest and not known and schedules.isdisjoint(latest):
        # The schedule was changed in the restart that wiped the database.
        latest = dict.fromkeys(schedules, next(iter(latest.values())))
    return {schedule: posted for schedule, posted in latest.items() if posted.key not in known}


def resume_points(
    store: Store, channel: str, forgotten: dict[str, PostedDigest]
) -> dict[str, GitHubTime]:
    """By repository id: the end of the last digest that told of it, on whichever schedule."""
    points: dict[str, GitHubTime] = {}
    for each in subscriptions.of_channel(store, channel):
        posted = forgotten.get(each.digest)
        if posted is None:
            continue
        for repo in subscriptions.repos_of(store, [each]):
            points[repo.id] = max(posted.until, points.get(repo.id, posted.until))
    return points


def _latest_in_slack(bot: Bot, channel: str, schedules: set[str]) -> dict[str, PostedDigest]:
    """By schedule, latest first. It reads on until it has seen each of `schedules`."""
    latest: dict[str, PostedDigest] = {}
    for ts, payload in _digests_in_slack(bot, channel):
        until = GitHubTime(int(datetime.fromisoformat(payload["until"]).timestamp()))
        for schedule in payload["schedules"].split(";"):
            latest.setdefault(schedule, PostedDigest(payload["key"], float(ts), until))
        if schedules <= latest.keys():
            break
    return latest


def _digests_in_slack(bot: Bot, channel: str) -> Iterator[tuple[str, Json]]:
    oldest = bot.slack.now() - LOOK_BACK
    try:
        for ts, payload in own_messages(bot.slack, channel, None, oldest, MOST_MESSAGES):
            if "schedules" in payload:
                yield ts, payload
    except SlackFailure as failure:
        if failure.code not in CLOSED and failure.code != "missing_scope":
            raise
