"""What `pullbrief.toml` may say."""

from functools import cached_property
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, model_validator

from config import values
from config.errors import Mistake, did_you_mean
from config.schedule import DEFAULT, OFF, WEEKDAYS
from config.zones import find_zone, machine_zone

_SECONDS_IN_A_DAY = 24 * 60 * 60


class Table(BaseModel):
    """A table of the config. Its keys may be in any case, and have hyphens for underscores."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        tidy = {key.strip().lower().replace("-", "_"): value for key, value in table.items()}
        if len(tidy) < len(table):
            raise Mistake("One key is given twice, in two spellings. Remove one.")
        for key in tidy:
            if key not in cls.model_fields:
                raise cls._unknown_key(key)
        return tidy

    @classmethod
    def _unknown_key(cls, key: str) -> Mistake:
        if key in Settings.model_fields:
            return Mistake(f'"{key}" belongs above the first [section]. Move it to the top.')
        hint = did_you_mean(key, cls.model_fields) or f" Use {', '.join(cls.model_fields)}."
        return Mistake(f'"{key}" is not a setting.{hint}')


class SubscriptionSettings(Table):
    """One [[subscriptions]] table: what a channel hears of some repositories."""

    channel: values.Channel
    repos: Annotated[values.Repos, Field(min_length=1)]
    digest: values.DigestSchedule = DEFAULT
    board: values.BoardSchedule = OFF
    ping: bool = False
    shipped: values.ShippedSchedule = OFF
    timezone: values.Zone | None = None
    live: values.LiveKinds = ()
    external: bool = False
    filters: values.Filters = ()

    @model_validator(mode="after")
    def _check_ping(self) -> Self:
        if self.ping and "board" not in self.model_fields_set:
            raise Mistake('ping is for the scheduled board. Add board = "weekdays 10:00".')
        return self


class ProseSettings(Table):
    """The [prose] table: the language model that writes summaries, and what it may be sent."""

    url: values.Url
    model: str
    daily_budget: int = Field(default=100, ge=0)
    private_repos: values.Repos = ()


class Settings(Table):
    """The whole config. docs/config.md explains each key."""

    poll_seconds: float = Field(default=60, ge=1, le=_SECONDS_IN_A_DAY)
    timezone: values.Zone | None = None
    command: values.Command = "/pr"
    admins: values.People = ()
    workspace_may_see: values.Repos = ()
    approvals: int | None = Field(default=None, ge=1)
    hold_labels: values.Labels = ()
    largest_team: int = Field(default=8, ge=0)
    overdue_days: int = Field(default=3, ge=1)
    workdays: values.Workdays = WEEKDAYS
    bots: values.Logins = ()
    not_bots: values.Logins = ()
    retention_days: int | None = Field(default=None, ge=30)
    people: values.PeopleByLogin = {}
    teams: dict[values.Team, values.UserGroup] = {}
    issue_keys: dict[values.KeyPrefix, values.TrackerUrl] = {}
    prose: ProseSettings | None = None
    subscriptions: Annotated[tuple[SubscriptionSettings, ...], values.ONE_OR_MORE_TABLES] = ()

    @property
    def polls_by_activity(self) -> bool:
        """Whether `poll_seconds` is unset: it is then the beat of the quiet repositories only."""
        return "poll_seconds" not in self.model_fields_set

    @property
    def patterns(self) -> list[str]:
        """The repositories of all subscriptions."""
        patterns: list[str] = []
        for subscription in self.subscriptions:
            patterns += subscription.repos
        return patterns

    @cached_property
    def zone(self) -> ZoneInfo:
        """The time zone that is configured, or else this machine's. It always has a name."""
        if self.timezone:
            return ZoneInfo(self.timezone)
        return machine_zone()

    def zone_named(self, name: str) -> ZoneInfo:
        """A subscription's zone. For a name that is no zone's, such as `local`, it is `zone`."""
        return find_zone(name) or self.zone


NO_CONFIG = Settings()
"""The defaults where no config was found. Unlike an empty config, they are nobody's choice."""
