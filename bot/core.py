"""What every way in works with: the settings, the store and the two services."""

import time
from functools import cached_property
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot.render.phrases import Setting
from bot.store.database import Store
from bot.store.redo import keep_current
from bot.summary.shapes import Policy
from config.environment import Environment
from config.settings import Settings

if TYPE_CHECKING:
    from bot.github.access import Access
    from bot.slack.workspace import Workspace


class Bot:
    """Each part is made, and its libraries imported, on first use: `--offline` needs no token."""

    def __init__(self, environment: Environment, settings: Settings) -> None:
        self.environment, self.settings = environment, settings
        self.policy = Policy(
            frozenset(settings.bots), frozenset(settings.not_bots), settings.approvals
        )

    @cached_property
    def store(self) -> Store:
        store = Store(self.environment.database)
        keep_current(store, self.policy)
        return store

    @cached_property
    def github(self) -> "Access":
        from bot.github.access import Access

        return Access(self.environment)

    @cached_property
    def slack(self) -> "Workspace":
        from bot.slack.workspace import Workspace

        return Workspace(self.environment)

    def now(self) -> int:
        """By GitHub's clock once it has answered, since events are dated by it."""
        return ("github" in vars(self) and self.github.now()) or int(time.time())

    def setting(self, zone: ZoneInfo | None = None) -> Setting:
        settings = self.settings
        return Setting(self.now(), zone or settings.zone, settings.command, settings.issue_keys)

    def zone_of(self, user: str) -> ZoneInfo:
        return self.slack.member(user).zone or self.settings.zone

    def is_admin(self, user: str) -> bool:
        configured = map(self.slack.find_person, self.settings.admins)
        return user in configured or self.slack.member(user).is_admin
