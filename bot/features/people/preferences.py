"""A person's settings, as they type them."""

import re
from dataclasses import replace

from bot.clock import local_now
from bot.model.alerts import REASONS, Reason
from bot.model.people import Preferences
from config.errors import Mistake, did_you_mean
from config.schedule import parse_clock
from config.typed import bare

_NONE = ("", "off", "none", "no", "never")
_EXAMPLES = {
    "quiet": "quiet 22:00-08:00, or quiet off",
    "morning": "morning 9am, or morning off",
    "on": "on comment push, or on all",
    "off": "off comment push, or off all",
}
"""How each setting is typed."""
_FILLER_WORDS = ("hours", "dm", "at", "from", "alerts", "and")
_PLURALS = {"replies": "reply", "pushes": "push"}
_UNTIL = re.compile(r"\s*(?:-+|~|\b(?:to|until|till)\b)\s*")
_EITHER_HALF = re.compile(r"(?:[1-9]|1[0-2])(?:[:.]\d\d)?")


def with_quiet_hours(chosen: Preferences, text: str) -> Preferences:
    """The settings with quiet hours such as `22:00-08:00`, or with none."""
    typed = bare(text).lower()
    if typed in _NONE:
        return replace(chosen, quiet_from="", quiet_until="")
    start, end = _ends(typed)
    return replace(chosen, quiet_from=start, quiet_until=end)


def with_morning(chosen: Preferences, text: str) -> Preferences:
    """The settings with a morning DM at a time such as `9am`, or with none."""
    morning = ""
    if bare(text).lower() not in _NONE:
        morning = _time_of_day(text)
    return replace(chosen, morning=morning, changed_at=local_now())


def with_typed(chosen: Preferences, text: str) -> Preferences:
    """The settings after `quiet 22-8`, `morning 9am`, `off comment push` or `on all`."""
    setting, value = _setting_and_value(text)
    match setting:
        case "quiet":
            return with_quiet_hours(chosen, value)
        case "morning":
            return with_morning(chosen, value)
        case "on":
            return with_off(chosen, set(chosen.off) - _reasons(value))
        case _:
            return with_off(chosen, set(chosen.off) | _reasons(value))


def _setting_and_value(text: str) -> tuple[str, str]:
    """One of the settings, and what follows it. Half a command is a Mistake."""
    setting, *words = re.split(r"[\s,]+|(?<=[a-z])[:=] ?", bare(text).lower())
    if setting not in _EXAMPLES:
        hint = did_you_mean(setting, _EXAMPLES)
        raise Mistake(f'"{setting}" is not a setting.{hint} Use quiet, morning, on or off.')
    value = bare(" ".join(word for word in words if word not in _FILLER_WORDS))
    if not value:
        raise Mistake(f'"{setting}" alone changes nothing. Write {_EXAMPLES[setting]}.')
    return setting, value


def _ends(span: str) -> tuple[str, str]:
    """The two times of day in a span of hours."""
    ends = _UNTIL.split(span)
    if len(ends) != 2:
        raise Mistake(f'"{span}" is not a span of hours. Write 22:00-08:00, or off.')
    start, end = map(_time_of_day, ends)
    if _EITHER_HALF.fullmatch(ends[0]) and ends[1].endswith("m"):
        raise Mistake(f'"{ends[0]}" may be am or pm. Write both, as in 10pm-8am.')
    if start == end:
        raise Mistake(f'"{span}" ends when it starts. Write 22:00-08:00, or off.')
    return start, end


def _time_of_day(text: str) -> str:
    return f"{parse_clock(text):%H:%M}"


def with_off(chosen: Preferences, off: set[Reason]) -> Preferences:
    """The settings with these kinds of alert turned off, and all others on."""
    return replace(chosen, off=tuple(reason for reason in REASONS if reason in off))


def _reasons(text: str) -> set[Reason]:
    words = text.split()
    if words == ["all"]:
        return set(REASONS)
    return set(map(_reason, words))


def _reason(word: str) -> Reason:
    singular = _PLURALS.get(word, word.removesuffix("s"))
    for reason in REASONS:
        if reason in (word, singular):
            return reason
    hint = did_you_mean(singular, REASONS)
    raise Mistake(f'"{singular}" is not a kind of alert.{hint} Use {", ".join(REASONS)} or all.')
