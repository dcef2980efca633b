"""A person's settings, as they type them."""

import re
import time
from dataclasses import replace
from typing import cast

from bot.wishes import REASONS, Preferences, Reason
from config.errors import Mistake, did_you_mean
from config.schedule import parse_clock

_NONE = ("", "off", "none", "no", "never")


def with_quiet_hours(chosen: Preferences, text: str) -> Preferences:
    if text.strip().lower() in _NONE:
        return replace(chosen, quiet_from="", quiet_until="")
    ends = re.split(r"\s*(?:-|–|\bto\b)\s*", text.strip().lower())
    if len(ends) != 2:
        raise Mistake(f'"{text}" is not a span of hours. Write 22:00-08:00, or off.')
    start, end = (f"{parse_clock(each):%H:%M}" for each in ends)
    return replace(chosen, quiet_from=start, quiet_until=end)


def with_morning(chosen: Preferences, text: str) -> Preferences:
    morning = "" if text.strip().lower() in _NONE else f"{parse_clock(text):%H:%M}"
    return replace(chosen, morning=morning, changed_at=int(time.time()))


def with_typed(chosen: Preferences, text: str) -> Preferences:
    """`quiet 22-8`, `morning 9am`, `off comment push` or `on all`."""
    word, _, rest = text.strip().lower().partition(" ")
    if word == "quiet":
        return with_quiet_hours(chosen, rest.removeprefix("hours"))
    if word == "morning":
        return with_morning(chosen, rest or "9")
    if word in ("on", "off"):
        named = _reasons(rest)
        off = (r for r in REASONS if (word == "off" if r in named else r in chosen.off))
        return replace(chosen, off=tuple(off))
    hint = did_you_mean(word, ("quiet", "morning", "on", "off"))
    raise Mistake(f'"{word}" is not a setting.{hint} Use quiet, morning, on or off.')


def _reasons(text: str) -> set[Reason]:
    words = text.replace(",", " ").split()
    if words in ([], ["all"]):
        return set(REASONS)
    kinds = [word if word in REASONS else word.removesuffix("s") for word in words]
    for kind in kinds:
        if kind not in REASONS:
            hint = did_you_mean(kind, REASONS)
            raise Mistake(
                f'"{kind}" is not a kind of alert.{hint} Use {", ".join(REASONS)} or all.'
            )
    return cast("set[Reason]", set(kinds))
