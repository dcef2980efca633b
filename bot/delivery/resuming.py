"""Where a channel's digests had got to, by Slack's record, when the database has lost that."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime

from bot.core import Bot
from bot.delivery.posting import CLOSED, own_messages, slack_key
from bot.model import DAY
from bot.slack.api import Json, SlackFailure
from bot.store import outbox, subscriptions
from bot.store.database import Store
from bot.times import iso
from bot.wishes import Subscription

LOOK_BACK = 32 * DAY
MOST_MESSAGES = 10_000


@dataclass(frozen=True)
class Sent:
    """A digest that is in Slack, and that the database does not know of."""

    at: float
    until: int


def marks(due: Collection[Subscription], until: int) -> dict[str, str]:
    """A digest's metadata. `until` is the moment up to which events had been read."""
    return {"until": iso(until), "schedules": ";".join(sorted({each.digest for each in due}))}


def forgotten_digests(bot: Bot, channel: str, due: Collection[Subscription]) -> dict[str, Sent]:
    """The last of each of the channel's schedules. Slack is asked once for each schedule."""
    store = bot.store
    if all(store.note(_resumed(each)) is not None for each in due):
        return {}
    schedules = {each.digest for each in subscriptions.of_channel(store, channel) if each.schedule}
    latest = _latest_in_slack(bot, channel, schedules)
    ours = set(map(slack_key, outbox.keys_like(store, f"digest:{channel}:")))
    if latest and not ours and schedules.isdisjoint(latest):
        # The schedule was changed in the restart that wiped the database.
        latest = dict.fromkeys(schedules, next(iter(latest.values())))
    return {
        schedule: Sent(float(ts), int(datetime.fromisoformat(payload["until"]).timestamp()))
        for schedule, (ts, payload) in latest.items()
        if payload["key"] not in ours
    }


def resume_points(store: Store, channel: str, forgotten: dict[str, Sent]) -> dict[str, int]:
    """By repository id: the end of the last digest that told of it, on whichever schedule."""
    points: dict[str, int] = {}
    for each in subscriptions.of_channel(store, channel):
        if sent := forgotten.get(each.digest):
            for repo in subscriptions.repos_of(store, [each]):
                points[repo.id] = max(sent.until, points.get(repo.id, 0))
    return points


def mark_resumed(store: Store, due: Collection[Subscription]) -> None:
    for each in due:
        store.set_note(_resumed(each))


def _latest_in_slack(bot: Bot, channel: str, wanted: set[str]) -> dict[str, tuple[str, Json]]:
    """By schedule, latest first."""
    latest: dict[str, tuple[str, Json]] = {}
    for ts, payload in _digests_in_slack(bot, channel):
        for schedule in payload["schedules"].split(";"):
            latest.setdefault(schedule, (ts, payload))
        if wanted <= latest.keys():
            break
    return latest


def _digests_in_slack(bot: Bot, channel: str) -> Iterator[tuple[str, Json]]:
    found = own_messages(bot.slack, channel, None, time.time() - LOOK_BACK, MOST_MESSAGES)
    try:
        yield from ((ts, payload) for ts, payload in found if "schedules" in payload)
    except SlackFailure as failure:
        if failure.code not in CLOSED and failure.code != "missing_scope":
            raise


def _resumed(subscription: Subscription) -> str:
    return f"resumed:{subscription.channel}:{subscription.digest}"
