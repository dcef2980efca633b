"""What every way in works with: the settings, the store and the two services."""

import math
from functools import cached_property
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot.clock import local_now
from bot.model.summaries import Policy
from bot.render.context import RenderContext
from bot.store import people, summaries
from bot.store.database import Store
from bot.times import HOUR, GitHubTime
from config.environment import Environment
from config.errors import Problem
from config.settings import NO_CONFIG, Settings

if TYPE_CHECKING:
    from bot.github.access import Access
    from bot.signins.keyring import Keyring
    from bot.signins.roles import Roles
    from bot.slack.workspace import Workspace

ZONE_SECONDS = 6 * HOUR
"""How long a person's stored time zone serves before Slack is asked again."""


class Bot:
    """One process's store and services.

    Each part is made, and its libraries imported, on first use: `--offline` needs no token.
    """

    def __init__(
        self, environment: Environment, settings: Settings, *, is_patient: bool = False
    ) -> None:
        self._is_patient = is_patient
        self.environment = environment
        self.settings = settings
        self._configured_policy = Policy(
            frozenset(settings.bots),
            frozenset(settings.not_bots),
            settings.approvals,
            settings.hold_labels,
        )

    @cached_property
    def store(self) -> Store:
        """The database, with its summaries up to date."""
        store = Store(self.environment.database)
        if self.settings is not NO_CONFIG:
            summaries.propose(store, self._configured_policy)
        summaries.keep_current(store)
        return store

    @cached_property
    def policy(self) -> Policy:
        """The store's policy. It is the service's, whatever config this process has found."""
        return summaries.stored_policy(self.store)

    def impose_policy(self) -> None:
        """Put this config's policy in force. Only the service does, once it holds its lock."""
        summaries.impose(self.store, self._configured_policy)
        summaries.keep_current(self.store)
        self.policy = self._configured_policy

    @cached_property
    def github(self) -> "Access":
        """The GitHub clients."""
        from bot.github.access import Access

        return Access(self.environment)

    @cached_property
    def slack(self) -> "Workspace":
        """The Slack workspace. A patient bot waits out its rate limits, however long they last."""
        from bot.slack.workspace import Workspace

        if self._is_patient:
            return Workspace(self.environment, patience=math.inf)
        return Workspace(self.environment)

    @cached_property
    def keyring(self) -> "Keyring":
        """People's tokens. It is for where `environment.can_sign_in`."""
        from bot.github.device_flow import DeviceFlow
        from bot.signins.keyring import Keyring

        secret = self.environment.sealing_secret()
        flow = DeviceFlow(self.github.base_url, self.environment.github_app_client_id)
        return Keyring(self.store, flow, secret, self.settings.command)

    @cached_property
    def roles(self) -> "Roles":
        """What GitHub lets those people do."""
        from bot.signins.roles import Roles

        return Roles(self.keyring)

    def login_of(self, user: str) -> str | None:
        """The login as which a person is signed in; None for all where sign-in is off."""
        if not self.environment.can_sign_in:
            return None
        return self.keyring.login(user)

    def now(self) -> GitHubTime:
        """The present by GitHub's clock. Until GitHub has answered, ours stands in for it."""
        if "github" in vars(self) and (heard := self.github.now()):
            return heard
        return GitHubTime(local_now())

    def context(self, zone: ZoneInfo | None = None) -> RenderContext:
        """What to draw a page against, in this zone or else the config's."""
        settings = self.settings
        zone = zone or settings.zone
        return RenderContext(
            self.now(), zone, settings.command, settings.issue_keys, settings.workdays
        )

    def zone_of(self, user: str) -> ZoneInfo:
        """A person's time zone in Slack, or else the config's."""
        name = self._zone_name(user)
        return ZoneInfo(name) if name else self.settings.zone

    def dm_with(self, user: str) -> str:
        """The id of the bot's DM with a person. Slack is asked only once."""
        bot_user = self.slack.identity()["user_id"]
        channel = people.dm(self.store, user, bot_user)
        if channel is None:
            channel = self.slack.dm(user)
            people.save_dm(self.store, user, bot_user, channel)
        return channel

    def is_admin(self, user: str) -> bool:
        """Whether a person is in `admins`, or is an admin of the workspace."""
        configured = map(self.slack.find_person, self.settings.admins)
        return user in configured or self.slack.member(user).is_admin

    def _zone_name(self, user: str) -> str:
        """The stored zone, read again when it is old and Slack can say at once."""
        stored = people.zone(self.store, user)
        if stored is None:
            return self._read_zone(user)
        name, read_at = stored
        if 0 <= local_now() - read_at < ZONE_SECONDS:
            return name
        try:
            with self.slack.patience(0):
                return self._read_zone(user)
        except Problem:
            return name

    def _read_zone(self, user: str) -> str:
        name = str(self.slack.member(user).zone or "")
        people.save_zone(self.store, user, name, local_now())
        return name
