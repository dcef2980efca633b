"""A person's settings, as they type them."""

import re
from dataclasses import replace

from bot.clock import local_now
from bot.model.alerts import REASONS, Reason
from bot.model.people import Preferences
from config.errors import Mistake, did_you_mean
from config.schedule import parse_clock

_NONE = ("", "off", "none", "no", "never")


def with_quiet_hours(chosen: Preferences, text: str) -> Preferences:
    """The settings with quiet hours such as `22:00-08:00`, or with none."""
    typed = text.strip().lower()
    if typed in _NONE:
        return replace(chosen, quiet_from="", quiet_until="")
    ends = re.split(r"\s*(?:-|–|\bto\b)\s*", typed)
    if len(ends) != 2:
        raise Mistake(f'"{text}" is not a span of hours. Write 22:00-08:00, or off.')
    return replace(chosen, quiet_from=_time_of_day(ends[0]), quiet_until=_time_of_day(ends[1]))


def with_morning(chosen: Preferences, text: str) -> Preferences:
    """The settings with a morning DM at a time such as `9am`, or with none."""
    morning = ""
    if text.strip().lower() not in _NONE:
        morning = _time_of_day(text)
    return replace(chosen, morning=morning, changed_at=local_now())


def with_typed(chosen: Preferences, text: str) -> Preferences:
    """The settings after `quiet 22-8`, `morning 9am`, `off comment push` or `on all`."""
    word, _, rest = text.strip().lower().partition(" ")
    match word:
        case "quiet":
            return with_quiet_hours(chosen, rest.removeprefix("hours"))
        case "morning":
            return with_morning(chosen, rest or "9")
        case "on":
            return _with_off(chosen, set(chosen.off) - _reasons(rest))
        case "off":
            return _with_off(chosen, set(chosen.off) | _reasons(rest))
    hint = did_you_mean(word, ("quiet", "morning", "on", "off"))
    raise Mistake(f'"{word}" is not a setting.{hint} Use quiet, morning, on or off.')


def _time_of_day(text: str) -> str:
    return f"{parse_clock(text):%H:%M}"


def _with_off(chosen: Preferences, off: set[Reason]) -> Preferences:
    return replace(chosen, off=tuple(reason for reason in REASONS if reason in off))


def _reasons(text: str) -> set[Reason]:
    words = text.replace(",", " ").split()
    if words in ([], ["all"]):
        return set(REASONS)
    return set(map(_reason, words))


def _reason(word: str) -> Reason:
    singular = word.removesuffix("s")
    for reason in REASONS:
        if reason in (word, singular):
            return reason
    hint = did_you_mean(singular, REASONS)
    raise Mistake(f'"{singular}" is not a kind of alert.{hint} Use {", ".join(REASONS)} or all.')
