"""What a channel has asked to hear."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from bot.times import GitHubTime, LocalTime
from config.schedule import OFF, USUAL_SCHEDULES, Schedule, ScheduleKind, parse_schedule
from config.selection import Filter, parse_filter
from config.workflow_filters import WorkflowFilter, is_workflow_filter, parse_workflow_filter

NEVER = LocalTime(0)
HANDLED_FIELDS: dict[ScheduleKind, str] = {
    "digest": "handled",
    "board": "board_handled",
    "shipped": "shipped_handled",
}
"""The field that says how far each schedule is dealt with. Its text is in that of its name."""

Pause = Literal["private", "shared"]
"""Why a subscription is held up: its repository has turned private, or its channel is shared."""


@dataclass(frozen=True)
class Subscription:
    """One channel's interest in one repository, or in all of an owner's."""

    channel: str
    pattern: str
    """`owner/name` or `owner/*`, in lower case."""
    digest: str
    timezone: str
    live: tuple[str, ...] = ()
    filter_words: tuple[str, ...] = ()
    trusted: bool = False
    """It may show private repositories: it is from the config, an admin or a writer."""
    slot: int = 0
    """0 when made in Slack. The config's entries for one channel and pattern count from 1."""
    channel_name: str = ""
    """As the config spells it, so that renaming the channel breaks nothing."""
    began: GitHubTime | None = None
    """When its news begins; None until GitHub has answered."""
    handled: LocalTime = NEVER
    """Digests that were due up to this moment are dealt with."""
    external: bool = False
    """Its private repositories may reach people from other organisations."""
    made_by: str = ""
    """Who typed it in Slack, and hears of its troubles."""
    board: str = OFF
    board_handled: LocalTime = NEVER
    ping: bool = False
    """Its scheduled board mentions whoever is waited on."""
    shipped: str = OFF
    shipped_handled: LocalTime = NEVER
    shipped_from: GitHubTime | None = None
    """Where its first report began; None until there is one."""
    trusted_only_for: str = ""
    """The id of a writer's repository. Their trust ends when its name passes to another."""
    id: int | None = None

    @property
    def is_configured(self) -> bool:
        """Whether it comes from the config rather than from a command in Slack."""
        return self.slot > 0

    @property
    def branches(self) -> frozenset[str]:
        """The branches that it names, as in `commits:release/*`."""
        named = [word for word in self.live if word.startswith("commits:")]
        return frozenset(word.removeprefix("commits:") for word in named)

    @cached_property
    def workflow_filters(self) -> tuple[WorkflowFilter, ...]:
        """Its `workflows:{…}` words, parsed. The bare word `workflows` is not among them."""
        return tuple(map(parse_workflow_filter, filter(is_workflow_filter, self.live)))

    @cached_property
    def filters(self) -> tuple[Filter, ...]:
        """Its filter words, parsed."""
        return tuple(map(parse_filter, self.filter_words))

    @cached_property
    def schedules(self) -> dict[ScheduleKind, Schedule]:
        """Those of its schedules that are on, parsed."""
        parsed = {kind: parse_schedule(self.text_of(kind)) for kind in USUAL_SCHEDULES}
        return {kind: schedule for kind, schedule in parsed.items() if schedule}

    def text_of(self, kind: ScheduleKind) -> str:
        """One of its schedules as it is written, or `off`."""
        return str(getattr(self, kind))

    def handled_of(self, kind: ScheduleKind) -> LocalTime:
        """The moment up to which one of its schedules is dealt with."""
        return LocalTime(getattr(self, HANDLED_FIELDS[kind]))

    def counting_from(self, now: LocalTime) -> "Subscription":
        """The same with nothing due. Saving keeps the past of each schedule that is unchanged."""
        return replace(self, handled=now, board_handled=now, shipped_handled=now)
