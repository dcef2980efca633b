"""Questions about the Slack workspace's channels, and who is in them."""

from collections.abc import Iterable

from bot.slack.api import Json, SlackFailure
from bot.slack.cache import Cache
from bot.slack.listing import Listing
from bot.slack.pacing import USUAL_PATIENCE
from bot.slack.people import People
from bot.times import HOUR
from config.environment import Environment
from config.errors import Mistake, did_you_mean
from config.names import is_channel_id

FEW_CHANNELS = 5
MOST_MEMBER_LISTS = 40
_BOTH_KINDS = "public_channel,private_channel"
_EXTERNAL = ("is_ext_shared", "is_pending_ext_shared", "pending_shared")


class Workspace(People):
    """The workspace's people and channels, with Slack's answers kept for a while."""

    def __init__(self, environment: Environment, patience: float = USUAL_PATIENCE) -> None:
        super().__init__(environment, patience)
        self._own: Cache[dict[str, Json]] = Cache()
        self._channels: Cache[Json | None] = Cache()
        self._public: Cache[Listing[Json]] = Cache(HOUR)
        self._members: Cache[frozenset[str]] = Cache()
        self._memberships: Cache[frozenset[str] | None] = Cache()

    def members(self, channel: str) -> frozenset[str]:
        """The ids of a channel's members; none for a channel that the bot cannot see."""
        if not self.is_reachable(channel):
            return frozenset()

        def read() -> frozenset[str]:
            return frozenset(self.listed("conversations.members", "members", channel=channel))

        try:
            return self._members.get(channel, read)
        except SlackFailure as failure:
            if failure.code != "channel_not_found":
                raise
            self.forget_channel(channel)  # the bot was removed, of which Slack sends it no word
            return frozenset()

    def channels_with(self, user: str, candidates: Iterable[str]) -> set[str]:
        """Those of the channels that a person is in."""
        channels = set(candidates)
        unread = {channel for channel in channels if channel not in self._members}
        if unread and self._is_cheaper_by_person(user, len(unread)):
            joined = self._memberships.get(user, lambda: self._read_memberships(user))
            if joined is not None:
                return (unread & joined) | self._by_member_lists(user, channels - unread)
        return self._by_member_lists(user, channels)

    def has_guests(self, channel_id: str) -> bool:
        """Whether a channel has an active member who is no full one, or too many to find out."""
        return self.any_guest(self.members(channel_id))

    def is_shared(self, channel_id: str) -> bool:
        """Whether a channel is shared with another organisation, or about to be.

        False for one that is not reachable, of which Slack says nothing.
        """
        channel = self._recent(channel_id) or {}
        if any(channel.get(flag) for flag in _EXTERNAL):
            return True
        return bool(channel.get("is_shared")) and not channel.get("is_org_shared")

    def is_reachable(self, channel_id: str) -> bool:
        """Whether the bot can see a channel: not so a private one that it is outside."""
        return self._recent(channel_id) is not None

    def forget_channel(self, channel_id: str) -> None:
        """Have a channel, its members and people's channels read again when next needed."""
        self._own.forget()
        self._channels.forget(channel_id)
        self._members.forget(channel_id)
        self._memberships.forget()

    def channel(self, channel_id: str) -> Json | None:
        """A channel as it is now; None for a DM or a private channel that the bot is outside."""
        return self._channels.refresh(channel_id, lambda: self._read_channel(channel_id))

    def find_channel(self, name_or_id: str) -> Json:
        """The channel that `#name` or an id stands for, or else a Mistake."""
        if not is_channel_id(name_or_id):
            return self._named(name_or_id)
        if found := self._recent(name_or_id) or self.channel(name_or_id):
            return found
        raise _no_such_channel(name_or_id, [])

    def join(self, channel: str) -> None:
        """Make the bot a member of a public channel."""
        self.call("conversations.join", channel=channel)
        self.forget_channel(channel)

    def socket_url(self, app_token: str) -> str:
        """An address for one Socket Mode connection."""
        return str(self.call("apps.connections.open", token=app_token)["url"])

    def _is_cheaper_by_person(self, user: str, channels: int) -> bool:
        """A member list serves everyone, so the more people have been asked about, the sooner."""
        worth_listing = min(MOST_MEMBER_LISTS, FEW_CHANNELS + len(self._memberships))
        return user in self._memberships or channels > worth_listing

    def _by_member_lists(self, user: str, channels: set[str]) -> set[str]:
        return {channel for channel in sorted(channels) if user in self.members(channel)}

    def _read_memberships(self, user: str) -> frozenset[str] | None:
        """A person's channels. None where Slack will not list them, as may be for an outsider."""
        try:
            found = self.listed("users.conversations", "channels", user=user, types=_BOTH_KINDS)
            return frozenset(channel["id"] for channel in found)
        except SlackFailure as failure:
            if failure.may_pass:
                raise
            return None

    def _recent(self, channel_id: str) -> Json | None:
        """A channel as it was within minutes. One listing tells of all that the bot is in."""
        if channel_id not in self._channels:
            own = self._own.get("", self._read_own)
            if channel_id in own:
                return own[channel_id]
        return self._channels.get(channel_id, lambda: self._read_channel(channel_id))

    def _read_own(self) -> dict[str, Json]:
        found = self.listed("users.conversations", "channels", types=_BOTH_KINDS)
        return {channel["id"]: channel | {"is_member": True} for channel in found}

    def _read_channel(self, channel_id: str) -> Json | None:
        if channel_id.startswith("D"):
            return None
        if reply := self.call_unless_missing("conversations.info", channel=channel_id):
            return dict(reply["channel"])
        return None

    def _named(self, name: str) -> Json:
        """Looks among the bot's own channels first: listing the others can take minutes."""
        seen = []
        for channel in self._all_channels():
            if f"#{channel['name']}" == name:
                return channel
            seen.append(f"#{channel['name']}")
        self._own.forget()  # the advice is to invite the bot, and then to try again
        raise _no_such_channel(name, seen)

    def _all_channels(self) -> Iterable[Json]:
        def listing() -> Listing[Json]:
            return Listing(self, "conversations.list", lambda reply: reply["channels"])

        yield from self._own.get("", self._read_own).values()
        yield from self._public.get("", listing)


def _no_such_channel(name_or_id: str, names: list[str]) -> Mistake:
    return Mistake(
        f"Slack has no channel {name_or_id} that Pullbrief can see."
        f"{did_you_mean(name_or_id, dict.fromkeys(names))} "
        "If it is private, type /invite @Pullbrief there."
    )
