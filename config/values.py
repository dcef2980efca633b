"""The types of the config's values. Each accepts what people write, and gives one spelling."""

from functools import partial
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator

from config import names
from config.errors import Mistake
from config.schedule import (
    OFF,
    USUAL_SCHEDULES,
    ScheduleKind,
    parse_schedule,
    parse_workdays,
    parse_zone,
)
from config.selection import parse_filter, parse_live
from config.typed import QUOTES
from config.workflow_filters import is_workflow_filter, split_at_workflow_filters

_LONGEST_COMMAND = 31
"""Slack allows 32 characters, with the slash."""


def _split_words(value: Any) -> Any:
    """Read a text where a list belongs as a list, with commas or spaces between its items."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    return value


def _split_live_words(value: Any) -> Any:
    """Like `_split_words`, but each `workflows:{…}` stays whole."""
    if not isinstance(value, str):
        return value
    words = []
    for piece in split_at_workflow_filters(value.translate(QUOTES)):
        if is_workflow_filter(piece):
            words.append(piece)
        else:
            words += _split_words(piece)
    return words


def _split_at_commas(value: Any) -> Any:
    """Read a text where a list belongs as a list, for items that may hold spaces."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


def _list_lone_text(value: Any) -> Any:
    """Read a text as a list of one, for items that may hold commas and spaces."""
    if isinstance(value, str):
        return [value]
    return value


def _list_lone_table(value: Any) -> Any:
    """Read a [section] as if it were one [[section]]."""
    if isinstance(value, dict):
        return [value]
    return value


def _schedule(kind: ScheduleKind, value: Any) -> str:
    if value is True:
        return USUAL_SCHEDULES[kind]
    if value is False:
        return OFF
    return str(parse_schedule(str(value)) or OFF)


def _workdays(value: Any) -> frozenset[int]:
    if isinstance(value, list):
        return parse_workdays(",".join(map(str, value)))
    return parse_workdays(str(value))


def _live(value: Any) -> tuple[str, ...]:
    switch = str(value).lower()
    if switch in ("true", "yes", "on"):
        return parse_live("live")
    if switch in ("false", "no", "off"):
        return ()
    words = _split_live_words(value)
    if not isinstance(words, list):
        raise Mistake('Write true, false or a list such as ["pulls", "releases"].')
    kinds: list[str] = []
    for word in words:
        kinds += parse_live(str(word))
    return tuple(dict.fromkeys(kinds))


def _merge_logins(table: Any) -> Any:
    """Make two spellings of a login one login, which both people follow."""
    if not isinstance(table, dict):
        return table
    merged: dict[str, list[Any]] = {}
    for login, value in table.items():
        persons = _split_words(value)
        if not isinstance(persons, list):
            persons = [persons]
        merged.setdefault(names.login(login), []).extend(persons)
    return merged


def _command(text: str) -> str:
    name = text.strip().removeprefix("/").lower()
    is_one_word = name.replace("-", "").replace("_", "").isalnum()
    if not is_one_word or len(name) > _LONGEST_COMMAND:
        raise Mistake(f'"{text}" is not a command name. Write one word, such as /pr.')
    return f"/{name}"


def _url(text: str) -> str:
    url = text.strip()
    if not url.startswith(("http://", "https://")):
        raise Mistake(f'"{text}" is not a web address. Begin it with https://.')
    try:
        urlsplit(url)
    except ValueError:
        raise Mistake(f'"{text}" is not a web address. Check its host.') from None
    return url


def _tracker_url(text: str) -> str:
    """An address with a place for an issue's key, which is at its end unless it says otherwise."""
    url = _url(text)
    if "{key}" in url or "{number}" in url:
        return url
    return url.rstrip("/") + "/{key}"


def _key_prefix(text: str) -> str:
    return text.strip().rstrip("-*").upper()


def _filter(text: str) -> str:
    return str(parse_filter(text))


Channel = Annotated[str, AfterValidator(names.channel)]
Command = Annotated[str, AfterValidator(_command)]
FilterText = Annotated[str, AfterValidator(_filter)]
KeyPrefix = Annotated[str, AfterValidator(_key_prefix)]
Login = Annotated[str, AfterValidator(names.login)]
Person = Annotated[str, AfterValidator(names.person)]
RepoPattern = Annotated[str, AfterValidator(names.repo_pattern)]
Team = Annotated[str, AfterValidator(names.team)]
TrackerUrl = Annotated[str, AfterValidator(_tracker_url)]
Url = Annotated[str, AfterValidator(_url)]
UserGroup = Annotated[str, AfterValidator(names.user_group)]
Workdays = Annotated[frozenset[int], BeforeValidator(_workdays)]
Zone = Annotated[str, AfterValidator(parse_zone)]

BoardSchedule = Annotated[str, BeforeValidator(partial(_schedule, "board"))]
DigestSchedule = Annotated[str, BeforeValidator(partial(_schedule, "digest"))]
ShippedSchedule = Annotated[str, BeforeValidator(partial(_schedule, "shipped"))]

Filters = Annotated[tuple[FilterText, ...], BeforeValidator(_list_lone_text)]
Labels = Annotated[tuple[str, ...], BeforeValidator(_split_at_commas)]
LiveKinds = Annotated[tuple[str, ...], BeforeValidator(_live)]
Logins = Annotated[tuple[Login, ...], BeforeValidator(_split_words)]
People = Annotated[tuple[Person, ...], BeforeValidator(_split_words)]
PeopleByLogin = Annotated[dict[Login, tuple[Person, ...]], BeforeValidator(_merge_logins)]
Repos = Annotated[tuple[RepoPattern, ...], BeforeValidator(_split_words)]

ONE_OR_MORE_TABLES = BeforeValidator(_list_lone_table)
