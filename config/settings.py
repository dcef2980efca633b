"""What `pullbrief.toml` may say."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from config import names
from config.errors import Mistake, did_you_mean
from config.schedule import DEFAULT, parse_schedule, parse_zone
from config.selection import parse_filter, parse_live


def _as_list(separator: str | None) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return value.replace(separator, " ").split() if separator else [value]

    return convert


def _schedule(value: Any) -> Any:
    if isinstance(value, bool):
        return DEFAULT if value else "off"
    return str(parse_schedule(str(value)) or "off")


def _live(value: Any) -> Any:
    if str(value).lower() in ("true", "yes", "on"):
        return parse_live("live")
    if str(value).lower() in ("false", "no", "off"):
        return ()
    words = _as_list(",")(value)
    if not isinstance(words, list):
        raise Mistake('Write true, false or a list such as ["pulls", "releases"].')
    return tuple(dict.fromkeys(kind for word in words for kind in parse_live(str(word))))


def _people(table: Any) -> Any:
    """Two spellings of a login are one login, followed by both people."""
    if not isinstance(table, dict):
        return table
    merged: dict[str, list[Any]] = {}
    for login, value in table.items():
        persons = _as_list(",")(value)
        merged.setdefault(names.login(login), []).extend(
            persons if isinstance(persons, list) else [persons]
        )
    return merged


def _command(text: str) -> str:
    name = text.strip().removeprefix("/").lower()
    if not (0 < len(name) < 32 and name.replace("-", "").replace("_", "").isalnum()):
        raise Mistake(f'"{text}" is not a command name. Write one word, such as /pr.')
    return f"/{name}"


def _url(text: str) -> str:
    if not text.strip().startswith(("http://", "https://")):
        raise Mistake(f'"{text}" is not a web address. Begin it with https://.')
    return text.strip()


def _tracker(text: str) -> str:
    url = _url(text)
    return url if "{key}" in url or "{number}" in url else f"{url.rstrip('/')}/{{key}}"


Several = BeforeValidator(_as_list(","))
Login = Annotated[str, AfterValidator(names.login)]
Person = Annotated[str, AfterValidator(names.person)]
Repos = Annotated[tuple[Annotated[str, AfterValidator(names.repo_pattern)], ...], Several]
FilterText = Annotated[str, AfterValidator(lambda text: str(parse_filter(text)))]
Zone = Annotated[str, AfterValidator(parse_zone)]
KeyPrefix = Annotated[str, AfterValidator(lambda text: text.strip().rstrip("-*").upper())]


class Table(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        tidy = {key.strip().lower().replace("-", "_"): value for key, value in table.items()}
        if len(tidy) < len(table):
            raise Mistake("One key is given twice, in two spellings. Remove one.")
        for key in tidy.keys() - cls.model_fields.keys():
            if key in Settings.model_fields:
                raise Mistake(f'"{key}" belongs above the first [section]. Move it to the top.')
            hint = did_you_mean(key, cls.model_fields) or f" Use {', '.join(cls.model_fields)}."
            raise Mistake(f'"{key}" is not a setting.{hint}')
        return tidy


class SubscriptionSettings(Table):
    channel: Annotated[str, AfterValidator(names.channel)]
    repos: Annotated[Repos, Field(min_length=1)]
    digest: Annotated[str, BeforeValidator(_schedule)] = DEFAULT
    timezone: Zone | None = None
    live: Annotated[tuple[str, ...], BeforeValidator(_live)] = ()
    filters: Annotated[tuple[FilterText, ...], BeforeValidator(_as_list(None))] = ()


class ProseSettings(Table):
    url: Annotated[str, AfterValidator(_url)]
    model: str
    daily_budget: int = Field(default=100, ge=0)
    private_repos: Repos = ()


class Settings(Table):
    poll_seconds: float = Field(default=60, ge=1, le=86400)
    timezone: Zone | None = None
    command: Annotated[str, AfterValidator(_command)] = "/pr"
    admins: Annotated[tuple[Person, ...], Several] = ()
    workspace_may_see: Repos = ()
    approvals: int = Field(default=1, ge=1)
    overdue_days: int = Field(default=3, ge=1)
    bots: Annotated[tuple[Login, ...], Several] = ()
    not_bots: Annotated[tuple[Login, ...], Several] = ()
    retention_days: int | None = Field(default=None, ge=30)
    people: Annotated[dict[Login, tuple[Person, ...]], BeforeValidator(_people)] = {}
    teams: dict[
        Annotated[str, AfterValidator(names.team)],
        Annotated[str, AfterValidator(names.user_group)],
    ] = {}
    issue_keys: dict[KeyPrefix, Annotated[str, AfterValidator(_tracker)]] = {}
    prose: ProseSettings | None = None
    subscriptions: Annotated[
        tuple[SubscriptionSettings, ...],
        BeforeValidator(lambda value: [value] if isinstance(value, dict) else value),
    ] = ()

    @property
    def patterns(self) -> list[str]:
        """The repositories of all subscriptions."""
        return [pattern for entry in self.subscriptions for pattern in entry.repos]

    @cached_property
    def zone(self) -> ZoneInfo:
        if self.timezone:
            return ZoneInfo(self.timezone)
        from tzlocal import get_localzone

        return get_localzone()
