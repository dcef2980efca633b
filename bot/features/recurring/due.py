"""What is due, for a channel's schedules and for morning DMs alike."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.core import Bot
from bot.model.subscriptions import Subscription
from bot.times import MINUTE, LocalTime
from config.schedule import Schedule, ScheduleKind


@dataclass(frozen=True)
class Due:
    """Those of a channel's subscriptions whose time for one kind of message has come."""

    kind: ScheduleKind
    subscriptions: Sequence[Subscription]
    clock: LocalTime
    """When that was found."""

    @property
    def channel(self) -> str:
        """The channel that they share."""
        return self.subscriptions[0].channel

    @property
    def ids(self) -> list[int | None]:
        """Those of the subscriptions."""
        return [each.id for each in self.subscriptions]


def due_moment(
    schedule: Schedule, zone: ZoneInfo, after: LocalTime, clock: LocalTime
) -> LocalTime | None:
    """The latest of a schedule's moments, if it came after another. Missed ones count as one.

    An `after` that lies in the future was read from a clock that was ahead, and holds nothing up.
    """
    moment = LocalTime(schedule.latest(clock, zone))
    if moment <= after <= clock + MINUTE:
        return None
    return moment


def due_by_channel(
    bot: Bot, kind: ScheduleKind, subscribed: Iterable[Subscription], clock: LocalTime
) -> list[Due]:
    """What has fallen due of this kind since it was last dealt with."""
    by_channel = defaultdict(list)
    for each in subscribed:
        schedule = each.schedules.get(kind)
        if schedule and due_moment(schedule, zone_of(bot, each), each.handled_of(kind), clock):
            by_channel[each.channel].append(each)
    return [Due(kind, own, clock) for own in by_channel.values()]


def last_moment(
    bot: Bot, kind: ScheduleKind, subscription: Subscription, clock: LocalTime
) -> LocalTime:
    """When one of a subscription's schedules last came round, by that time."""
    return LocalTime(subscription.schedules[kind].latest(clock, zone_of(bot, subscription)))


def zone_of(bot: Bot, subscription: Subscription) -> ZoneInfo:
    """The zone of a subscription's schedules."""
    return bot.settings.zone_named(subscription.timezone)
