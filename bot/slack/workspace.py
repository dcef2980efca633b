"""Questions about the Slack workspace, with their answers kept for a while."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.slack.api import Api, Json, SlackFailure
from config.environment import Environment
from config.errors import Mistake, did_you_mean
from config.names import is_channel_id

KEEP_SECONDS = 4 * 60
"""Leaving a channel must end access within five minutes, even if Slack's event is lost."""

T = TypeVar("T")


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    is_admin: bool
    is_full: bool
    """Neither a guest, nor from another organisation, nor deactivated."""
    is_active: bool
    zone: ZoneInfo | None


class Workspace(Api):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._kept: dict[tuple[str, str], tuple[float, Any]] = {}

    def identity(self) -> Json:
        return self._keep("auth", "", lambda: self.call("auth.test"), float("inf"))

    def member(self, user: str) -> Member:
        return self._keep(
            "user", user, lambda: self._member(self.call("users.info", user=user)["user"])
        )

    def everyone(self) -> list[Member]:
        def read() -> list[Member]:
            people = map(self._member, self.listed("users.list", "members"))
            return [person for person in people if person.is_active]

        return self._keep("users", "", read)

    def find_person(self, id_or_email: str) -> str | None:
        if "@" not in id_or_email:
            return id_or_email

        def read() -> str | None:
            reply = self._unless_missing("users.lookupByEmail", email=id_or_email)
            return reply["user"]["id"] if reply else None

        return self._keep("email", id_or_email, read)

    def members(self, channel: str) -> frozenset[str]:
        def read() -> frozenset[str]:
            try:
                return frozenset(self.listed("conversations.members", "members", channel=channel))
            except SlackFailure as failure:
                if failure.code == "channel_not_found":
                    return frozenset()
                raise

        return self._keep("members", channel, read)

    def forget_members(self, channel: str) -> None:
        self._kept.pop(("members", channel), None)

    def group(self, id: str) -> list[str] | None:
        groups = self._keep("groups", "", lambda: self.call("usergroups.list", include_users=True))
        return next((g.get("users", []) for g in groups["usergroups"] if g["id"] == id), None)

    def channel(self, id: str) -> Json | None:
        """None for a DM, or a private channel that the bot is outside, as for no channel at all."""
        if id.startswith("D"):
            return None
        reply = self._unless_missing("conversations.info", channel=id)
        return reply["channel"] if reply else None

    def find_channel(self, name_or_id: str) -> Json:
        def read() -> dict[str, Json]:
            kinds = "public_channel,private_channel"
            return {
                f"#{c['name']}": c
                for c in self.listed("conversations.list", "channels", types=kinds)
            }

        named = {} if is_channel_id(name_or_id) else self._keep("channels", "", read, 30)
        found = self.channel(name_or_id) if is_channel_id(name_or_id) else named.get(name_or_id)
        if found is None:
            raise Mistake(
                f"Slack has no channel {name_or_id} that Pullbrief can see."
                f"{did_you_mean(name_or_id, named)} "
                "If it is private, type /invite @Pullbrief there."
            )
        return found

    def join(self, channel: str) -> None:
        self.call("conversations.join", channel=channel)

    def socket_url(self, app_token: str) -> str:
        return str(self.call("apps.connections.open", token=app_token)["url"])

    def dm(self, user: str) -> str:
        reply = self._keep("dm", user, lambda: self.call("conversations.open", users=user), 86400)
        return str(reply["channel"]["id"])

    def _unless_missing(self, method: str, **arguments: Any) -> Json | None:
        try:
            return self.call(method, **arguments)
        except SlackFailure as failure:
            if failure.code.endswith("_not_found"):
                return None
            raise

    def _member(self, user: Json) -> Member:
        identity = self.identity()
        enterprise = (user.get("enterprise_user") or {}).get("enterprise_id")
        ours = user.get("team_id") == identity["team_id"] or (
            enterprise and enterprise == identity.get("enterprise_id")
        )
        limited = any(
            user.get(flag) for flag in ("is_restricted", "is_ultra_restricted", "is_stranger")
        )
        active = not (user.get("deleted") or user.get("is_bot") or user["id"] == "USLACKBOT")
        full = bool(ours and active and not limited)
        admin = full and bool(user.get("is_admin") or user.get("is_owner"))
        return Member(user["id"], user.get("name", ""), admin, full, active, _zone(user.get("tz")))

    def _keep(self, kind: str, key: str, read: Callable[[], T], seconds: float = KEEP_SECONDS) -> T:
        asked = time.monotonic()
        kept = self._kept.get((kind, key))
        if kept is None or asked - kept[0] > seconds:
            kept = self._kept[kind, key] = (asked, read())
        value: T = kept[1]
        return value


def _zone(name: str | None) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError):
        return None
