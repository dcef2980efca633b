"""Questions about the people in the Slack workspace."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.slack.api import Api, Json, SlackFailure
from bot.slack.cache import Cache
from bot.slack.listing import Listing
from bot.slack.pacing import USUAL_PATIENCE
from bot.times import DAY
from config.environment import Environment

FEW_PEOPLE = 10
"""So many are asked for one by one, without a look at the list of everyone."""
MOST_PAGES = 5
MOST_LOOKUPS = 45
_LIMITED = ("is_restricted", "is_ultra_restricted", "is_stranger")
_UNKNOWN = ("user_not_found", "user_not_visible")


@dataclass(frozen=True)
class Member:
    """A person in Slack."""

    id: str
    name: str
    """As colleagues see it: the display name, or else the real one."""
    is_admin: bool
    is_full: bool
    """Neither a guest, nor from another organisation, nor deactivated."""
    is_active: bool
    zone: ZoneInfo | None


class People(Api):
    """The workspace's people, with Slack's answers kept for a while."""

    def __init__(self, environment: Environment, patience: float = USUAL_PATIENCE) -> None:
        super().__init__(environment, patience)
        self._identity: Cache[Json] = Cache(math.inf)
        self._people: Cache[Member] = Cache()
        self._everyone: Cache[Listing[Member]] = Cache()
        self._addresses: Cache[str | None] = Cache()
        self._groups: Cache[Json] = Cache()
        self._dms: Cache[Json] = Cache(DAY)

    def identity(self) -> Json:
        """Who the bot is, and in which workspace."""
        return self._identity.get("", lambda: self.call("auth.test"))

    def member(self, user: str) -> Member:
        """The person with this id."""

        def read() -> Member:
            return self._member(self.call("users.info", user=user)["user"])

        return self._people.get(user, read)

    def find_member(self, user: str) -> Member | None:
        """The same; None where Slack knows, or shows, no such person."""
        try:
            return self.member(user)
        except SlackFailure as failure:
            if failure.code in _UNKNOWN:
                return None
            raise

    def workspace_admins(self, most: int) -> list[str]:
        """The ids of the first so many admins. The list of everyone is read no further."""
        admins = (person.id for person in self._listing() if person.is_admin)
        return list(islice(admins, most))

    def find_person(self, id_or_email: str) -> str | None:
        """The id that an id or an email address stands for."""
        if "@" not in id_or_email:
            return id_or_email

        def read() -> str | None:
            if reply := self.call_unless_missing("users.lookupByEmail", email=id_or_email):
                person = self._member(reply["user"])
                return self._people.get(person.id, lambda: person).id
            return None

        return self._addresses.get(id_or_email, read)

    def group(self, group_id: str) -> list[str] | None:
        """The ids of a user group's members; None if there is no such group."""
        reply = self._groups.get("", lambda: self.call("usergroups.list", include_users=True))
        for group in reply["usergroups"]:
            if group["id"] == group_id:
                return list(group.get("users", []))
        return None

    def dm(self, user: str) -> str:
        """The id of the bot's DM with a person."""
        reply = self._dms.get(user, lambda: self.call("conversations.open", users=user))
        return str(reply["channel"]["id"])

    def any_guest(self, users: Iterable[str]) -> bool:
        """Whether any of them is active and no full member; True where they are too many to ask."""
        unlisted = set(users)
        if self._unknown_among(unlisted) > FEW_PEOPLE:
            for person in chain.from_iterable(islice(self._listing().pages(), MOST_PAGES)):
                if person.id in unlisted and _may_be_guest(person):
                    return True
                unlisted.discard(person.id)
        if self._unknown_among(unlisted) > MOST_LOOKUPS:
            return True
        return any(_may_be_guest(self.find_member(user)) for user in sorted(unlisted))

    def _unknown_among(self, users: set[str]) -> int:
        return sum(user not in self._people for user in users)

    def _listing(self) -> Listing[Member]:
        def people_of(reply: Json) -> list[Member]:
            return [self._member(user) for user in reply["members"]]

        return self._everyone.get("", lambda: Listing(self, "users.list", people_of))

    def _member(self, user: Json) -> Member:
        is_active = not (user.get("deleted") or user.get("is_bot") or user["id"] == "USLACKBOT")
        is_limited = any(user.get(flag) for flag in _LIMITED)
        is_full = is_active and not is_limited and self._is_of_our_organisation(user)
        return Member(
            id=user["id"],
            name=_shown_name(user),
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


def _may_be_guest(person: Member | None) -> bool:
    return person is None or (person.is_active and not person.is_full)


def _shown_name(user: Json) -> str:
    profile = user.get("profile") or {}
    real_name = profile.get("real_name") or user.get("real_name")
    return str(profile.get("display_name") or real_name or user.get("name", ""))


def _zone(name: str | None) -> ZoneInfo | None:
    if not name:
        return None
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError):
        return None
