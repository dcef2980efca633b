"""Time zones by name. Subscriptions keep only a name, so this machine's zone needs one too."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from config.errors import Mistake

_DAY = 24 * 60 * 60
_FIXED_ZONES = ("UTC", *(f"Etc/GMT{hours:+}" for hours in range(-14, 13)))

_Offsets = dict[int, int]
"""Seconds ahead of UTC, by the moment."""


def find_zone(name: str) -> ZoneInfo | None:
    """The zone of that name, if there is one."""
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    return None


def machine_zone() -> ZoneInfo:
    """This machine's zone or, if that has no name, a named one whose clocks show the same."""
    variable = os.environ.get("TZ", "").removeprefix(":")
    if named := find_zone(variable):
        return named
    if not _is_misspelt(variable) and (alike := _zone_like_the_clock()):
        return alike
    raise Mistake(
        f"This machine's time zone ({variable or '/etc/localtime'}) is not a known one. "
        'Set `timezone` in the config, such as timezone = "Europe/Berlin".'
    )


def _is_misspelt(variable: str) -> bool:
    """Whether TZ is neither a file nor a rule with an offset. The system takes that for UTC."""
    if variable.startswith("/"):
        return not os.access(variable, os.R_OK)
    return bool(variable) and not any(map(str.isdigit, variable))


def _zone_like_the_clock() -> ZoneInfo | None:
    """A zone that agrees with the system's clock for the coming year, and best in the past."""
    now = int(time.time())
    coming = _system_offsets(range(now, now + 370 * _DAY, _DAY // 2))
    declared = _declared_zone()
    if declared and all(_agreements(declared, coming)):
        return declared
    alike = [zone for zone in _typical_zones() if all(_agreements(zone, coming))]
    past = _system_offsets(range(_DAY, now, 90 * _DAY))
    return max(alike, key=lambda zone: sum(_agreements(zone, past)), default=None)


def _declared_zone() -> ZoneInfo | None:
    """The zone that the system's files name. In a container it may not be the one in use."""
    from tzlocal import get_localzone_name

    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return find_zone(get_localzone_name() or "")
    return None


def _typical_zones() -> list[ZoneInfo]:
    """The fixed offsets, and a city for each set of rules that is in use."""
    from tzlocal.windows_tz import win_tz

    return list(filter(None, map(find_zone, (*_FIXED_ZONES, *win_tz.values()))))


def _system_offsets(moments: range) -> _Offsets:
    return {moment: time.localtime(moment).tm_gmtoff for moment in moments}


def _agreements(zone: ZoneInfo, offsets: _Offsets) -> Iterator[bool]:
    for moment, offset in offsets.items():
        yield datetime.fromtimestamp(moment, zone).utcoffset() == timedelta(seconds=offset)
