"""What every way in works with: the settings, the store and the two services."""

from functools import cached_property
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot.clock import local_now
from bot.model.summaries import Policy
from bot.render.context import RenderContext
from bot.store import summaries
from bot.store.database import Store
from bot.times import GitHubTime
from config.environment import Environment
from config.settings import Settings

if TYPE_CHECKING:
    from bot.github.access import Access
    from bot.slack.workspace import Workspace


class Bot:
    """One process's store and services.

    Each part is made, and its libraries imported, on first use: `--offline` needs no token.
    """

    def __init__(self, environment: Environment, settings: Settings) -> None:
        self.environment = environment
        self.settings = settings
        self.policy = Policy(
            frozenset(settings.bots), frozenset(settings.not_bots), settings.approvals
        )

    @cached_property
    def store(self) -> Store:
        """The database, with its summaries up to date."""
        store = Store(self.environment.database)
        summaries.keep_current(store, self.policy)
        return store

    @cached_property
    def github(self) -> "Access":
        """The GitHub clients."""
        from bot.github.access import Access

        return Access(self.environment)

    @cached_property
    def slack(self) -> "Workspace":
        """The Slack workspace."""
        from bot.slack.workspace import Workspace

        return Workspace(self.environment)

    def now(self) -> GitHubTime:
        """The present by GitHub's clock. Until GitHub has answered, ours stands in for it."""
        if "github" in vars(self) and (heard := self.github.now()):
            return heard
        return GitHubTime(local_now())

    def context(self, zone: ZoneInfo | None = None) -> RenderContext:
        """What to draw a page against, in this zone or else the config's."""
        settings = self.settings
        zone = zone or settings.zone
        return RenderContext(self.now(), zone, settings.command, settings.issue_keys)

    def zone_of(self, user: str) -> ZoneInfo:
        """A person's time zone in Slack, or else the config's."""
        return self.slack.member(user).zone or self.settings.zone

    def is_admin(self, user: str) -> bool:
        """Whether a person is in `admins`, or is an admin of the workspace."""
        configured = map(self.slack.find_person, self.settings.admins)
        return user in configured or self.slack.member(user).is_admin
