"""Questions about the Slack workspace, with their answers kept for a while."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.slack.api import Api, Json, SlackFailure
from bot.times import DAY, MINUTE
from config.environment import Environment
from config.errors import Mistake, did_you_mean
from config.names import is_channel_id

KEEP_SECONDS = 4 * MINUTE
"""Leaving a channel must end access within five minutes, even if Slack's event is lost."""
CHANNEL_LIST_SECONDS = 30
_LIMITED = ("is_restricted", "is_ultra_restricted", "is_stranger")

T = TypeVar("T")


@dataclass(frozen=True)
class Member:
    """A person in Slack."""

    id: str
    name: str
    is_admin: bool
    is_full: bool
    """Neither a guest, nor from another organisation, nor deactivated."""
    is_active: bool
    zone: ZoneInfo | None


class Workspace(Api):
    """The workspace's people and channels."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._kept: dict[tuple[str, str], tuple[float, Any]] = {}

    def identity(self) -> Json:
        """Who the bot is, and in which workspace."""
        return self._keep("auth", "", lambda: self.call("auth.test"), float("inf"))

    def member(self, user: str) -> Member:
        """The person with this id."""

        def read() -> Member:
            return self._member(self.call("users.info", user=user)["user"])

        return self._keep("user", user, read)

    def everyone(self) -> list[Member]:
        """All active people."""

        def read() -> list[Member]:
            people = map(self._member, self.listed("users.list", "members"))
            return [person for person in people if person.is_active]

        return self._keep("users", "", read)

    def find_person(self, id_or_email: str) -> str | None:
        """The id that an id or an email address stands for."""
        if "@" not in id_or_email:
            return id_or_email

        def read() -> str | None:
            if reply := self._unless_missing("users.lookupByEmail", email=id_or_email):
                return str(reply["user"]["id"])
            return None

        return self._keep("email", id_or_email, read)

    def members(self, channel: str) -> frozenset[str]:
        """The ids of a channel's members; none for a channel that the bot cannot see."""

        def read() -> frozenset[str]:
            try:
                return frozenset(self.listed("conversations.members", "members", channel=channel))
            except SlackFailure as failure:
                if failure.code == "channel_not_found":
                    return frozenset()
                raise

        return self._keep("members", channel, read)

    def forget_members(self, channel: str) -> None:
        """Have a channel's members read again when they are next needed."""
        self._kept.pop(("members", channel), None)

    def group(self, group_id: str) -> list[str] | None:
        """The ids of a user group's members; None if there is no such group."""
        reply = self._keep("groups", "", lambda: self.call("usergroups.list", include_users=True))
        for group in reply["usergroups"]:
            if group["id"] == group_id:
                return list(group.get("users", []))
        return None

    def channel(self, channel_id: str) -> Json | None:
        """A channel; None for a DM or a private channel that the bot is outside, as for none."""
        if channel_id.startswith("D"):
            return None
        if reply := self._unless_missing("conversations.info", channel=channel_id):
            return dict(reply["channel"])
        return None

    def find_channel(self, name_or_id: str) -> Json:
        """The channel that `#name` or an id stands for, or else a Mistake."""
        by_name: dict[str, Json] = {}
        if is_channel_id(name_or_id):
            found = self.channel(name_or_id)
        else:
            by_name = self._keep("channels", "", self._channels_by_name, CHANNEL_LIST_SECONDS)
            found = by_name.get(name_or_id)
        if found is None:
            raise Mistake(
                f"Slack has no channel {name_or_id} that Pullbrief can see."
                f"{did_you_mean(name_or_id, by_name)} "
                "If it is private, type /invite @Pullbrief there."
            )
        return found

    def join(self, channel: str) -> None:
        """Make the bot a member of a public channel."""
        self.call("conversations.join", channel=channel)

    def socket_url(self, app_token: str) -> str:
        """An address for one Socket Mode connection."""
        return str(self.call("apps.connections.open", token=app_token)["url"])

    def dm(self, user: str) -> str:
        """The id of the bot's DM with a person."""
        reply = self._keep("dm", user, lambda: self.call("conversations.open", users=user), DAY)
        return str(reply["channel"]["id"])

    def _channels_by_name(self) -> dict[str, Json]:
        kinds = "public_channel,private_channel"
        channels = self.listed("conversations.list", "channels", types=kinds)
        return {f"#{channel['name']}": channel for channel in channels}

    def _unless_missing(self, method: str, **arguments: Any) -> Json | None:
        try:
            return self.call(method, **arguments)
        except SlackFailure as failure:
            if failure.code.endswith("_not_found"):
                return None
            raise

    def _member(self, user: Json) -> Member:
        is_active = not (user.get("deleted") or user.get("is_bot") or user["id"] == "USLACKBOT")
        is_limited = any(user.get(flag) for flag in _LIMITED)
        is_full = is_active and not is_limited and self._is_of_our_organisation(user)
        return Member(
            id=user["id"],
            name=user.get("name", ""),
            is_admin=is_full and bool(user.get("is_admin") or user.get("is_owner")),
            is_full=is_full,
            is_active=is_active,
            zone=_zone(user.get("tz")),
        )

    def _is_of_our_organisation(self, user: Json) -> bool:
        identity = self.identity()
        if user.get("team_id") == identity["team_id"]:
            return True
        enterprise = (user.get("enterprise_user") or {}).get("enterprise_id")
        return bool(enterprise) and enterprise == identity.get("enterprise_id")

    def _keep(self, kind: str, key: str, read: Callable[[], T], seconds: float = KEEP_SECONDS) -> T:
        asked = time.monotonic()
        kept = self._kept.get((kind, key))
        if kept is None or asked - kept[0] > seconds:
            kept = (asked, read())
            self._kept[kind, key] = kept
        value: T = kept[1]
        return value


def _zone(name: str | None) -> ZoneInfo | None:
    if not name:
        return None
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError):
        return None
