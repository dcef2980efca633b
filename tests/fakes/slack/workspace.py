"""The people, channels and messages of a workspace, and the Web API methods over them."""

import time
from dataclasses import dataclass, field

from config.manifest import SCOPES
from tests.fakes.slack import limits
from tests.fakes.slack.limits import Refusal
from tests.fakes.slack.messages import Message, Shown, View

BOT_TOKEN, APP_TOKEN = "xoxb-not-a-real-token", "xapp-not-a-real-token"
TEAM, BOT = "T0ACME", "U0PULLBRIEF"
ADMIN, ALICE, BOB, CAROL = "U0ADMIN", "U0ALICE", "U0BOB", "U0CAROL"
GUEST, STRANGER = "U0GUEST", "U0STRANGER"
DEV, RANDOM, SECRET, LOCKED, ARCHIVED = "C0DEV", "C0RANDOM", "C0SECRET", "C0LOCKED", "C0ARCHIVED"


@dataclass
class Channel:
    id: str
    name: str
    members: set[str]
    kind: str = "channels"
    """As scopes name it: channels, groups (private) or im."""
    archived: bool = False
    shared: bool = False
    """With another organisation."""
    pending_shared: bool = False
    messages: list[Message] = field(default_factory=list)


class Workspace:
    """Everyone's address is NAME@acme.test, and their zone UTC.

    #dev has everyone and the bot, #random everyone but the bot. The private #secret has the
    admin, Alice and the bot; the private #locked lacks the bot. #old is archived.
    """

    def __init__(self):
        self.people, self.channels, self.groups = {}, {}, {}
        self.scopes, self.scopes_used = set(SCOPES), set()
        self.page_size = 200
        self.history_lag = 0
        """The seconds until a message shows in a channel's history or a thread's."""
        self.ephemerals, self.previews = [], {}
        self.homes, self.modals, self.triggers = {}, {}, {}
        self._last_ts = 0
        self.add_person(BOT, is_bot=True)
        self.add_person(ADMIN, is_admin=True)
        for slack_id in (ALICE, BOB, CAROL):
            self.add_person(slack_id)
        self.add_person(GUEST, is_restricted=True)
        self.add_person(STRANGER, team_id="T0ELSEWHERE")
        self.add_channel(DEV, "dev", self.people)
        self.add_channel(RANDOM, "random", self.people.keys() - {BOT})
        self.add_channel(SECRET, "secret", [ADMIN, ALICE, BOT], private=True)
        self.add_channel(LOCKED, "locked", [ADMIN, ALICE], private=True)
        self.add_channel(ARCHIVED, "old", self.people).archived = True

    def add_person(self, slack_id, **fields):
        name = slack_id[2:].lower()
        usual = {"id": slack_id, "name": f"relic.{len(self.people)}", "team_id": TEAM, "tz": "UTC"}
        profile = {"email": f"{name}@acme.test", "display_name": name, "real_name": name.title()}
        self.people[slack_id] = usual | {"profile": profile} | fields
        return slack_id

    def add_channel(self, slack_id, name, members, *, private=False):
        self.channels[slack_id] = Channel(
            slack_id, name, set(members), "groups" if private else "channels"
        )
        return self.channels[slack_id]

    def messages(self, place):
        """All that the bot has posted in a channel, or in a person's DM, replies included."""
        channel = self.channels.get(dm_id(place) if place in self.people else place)
        return [each for each in channel.messages if each.user == BOT] if channel else []

    def posts(self, place):
        return [each for each in self.messages(place) if not each.thread_ts]

    def replies(self, parent):
        return [each for each in self.messages(parent.channel) if each.thread_ts == parent.ts]

    def write(self, user, channel, body, thread_ts=None):
        """Adds a message. Each `ts` is later than the last, wherever a test puts the clock."""
        self._last_ts = max(self._last_ts + 1, int(time.time() * 1_000_000))
        ts = "{}.{:06}".format(*divmod(self._last_ts, 1_000_000))
        message = Message(body, channel, ts, user, thread_ts)
        self.channels[channel].messages.append(message)
        return message

    def need(self, scope):
        if scope not in self.scopes:
            raise Refusal("missing_scope", needed=scope)
        self.scopes_used.add(scope)

    def answer(self, method, token, given):
        wanted = APP_TOKEN if method.startswith("apps.") else BOT_TOKEN
        if token != wanted:
            known = token in (APP_TOKEN, BOT_TOKEN)
            raise Refusal("not_allowed_token_type" if known else "invalid_auth")
        handle = getattr(self, "_" + method.replace(".", "_").lower(), None)
        if handle is None:
            raise Refusal("unknown_method")
        return {"ok": True, **(handle(given) or {})}

    def _auth_test(self, given):
        names = {"team": "Acme", "user": "pullbrief", "url": "https://acme.slack.test/"}
        return names | {"team_id": TEAM, "user_id": BOT, "bot_id": "B0PULLBRIEF"}

    def _users_info(self, given):
        self.need("users:read")
        return {"user": self._person(given["user"])}

    def _users_list(self, given):
        self.need("users:read")
        return self._paged(
            "members", [p for p in self.people.values() if p["team_id"] == TEAM], given
        )

    def _users_lookupbyemail(self, given):
        self.need("users:read.email")
        for person in self.people.values():
            if person["profile"]["email"] == given["email"] and not person.get("deleted"):
                return {"user": person}
        raise Refusal("users_not_found")

    def _usergroups_list(self, given):
        self.need("usergroups:read")
        return {
            "usergroups": [
                {"id": slack_id, "users": users} for slack_id, users in self.groups.items()
            ]
        }

    def _conversations_list(self, given):
        return self._paged("channels", list(map(_described, self._visible(given))), given)

    def _users_conversations(self, given):
        user = self._person(given.get("user", BOT))["id"]
        found = [_described(c) for c in self._visible(given) if user in c.members]
        for channel in found:
            del channel["is_member"]
        return self._paged("channels", found, given)

    def _visible(self, given):
        self.need("channels:read")
        found = [c for c in self.channels.values() if c.kind == "channels"]
        if "private_channel" in given.get("types", ""):
            self.need("groups:read")
            found += [c for c in self.channels.values() if c.kind == "groups" and BOT in c.members]
        return found

    def _conversations_info(self, given):
        return {"channel": _described(self._channel(given["channel"], "read"))}

    def _conversations_members(self, given):
        members = self._channel(given["channel"], "read").members
        return self._paged("members", sorted(members), given)

    def _conversations_join(self, given):
        self.need("channels:join")
        channel = self._channel(given["channel"])
        if channel.archived:
            raise Refusal("is_archived")
        channel.members.add(BOT)

    def _conversations_open(self, given):
        self.need("im:write")
        user = given["users"]
        if self._person(user).get("deleted"):
            raise Refusal("user_disabled")
        self.channels.setdefault(dm_id(user), Channel(dm_id(user), "", {user, BOT}, "im"))
        return {"channel": {"id": dm_id(user)}}

    def _conversations_history(self, given):
        found = self._joined(given["channel"], "history").messages
        found = [each for each in found if not each.thread_ts]
        if "oldest" not in given or "latest" in given:
            return self._history(found[::-1], given)
        page = self._history(found, given)  # forward from `oldest`, each page newest first
        return page | {"messages": page["messages"][::-1]}

    def _conversations_replies(self, given):
        found = self._joined(given["channel"], "history").messages
        if all(each.ts != given["ts"] for each in found):
            raise Refusal("thread_not_found")
        return self._history([m for m in found if given["ts"] in (m.ts, m.thread_ts)], given)

    def _chat_postmessage(self, given):
        channel = self._writable(given["channel"])
        limits.check_message(given)
        # A reply to a message that is gone lands in the channel.
        parents = (each.ts for each in channel.messages if each.ts == given.get("thread_ts"))
        message = self.write(BOT, channel.id, given, next(parents, None))
        return {"channel": channel.id, "ts": message.ts}

    def _chat_update(self, given):
        message = _message(self._writable(given["channel"]), given["ts"], "message_not_found")
        limits.check_message(given)
        message.body = message.body | given
        message.edits += 1

    def _chat_postephemeral(self, given):
        channel = self._writable(given["channel"])
        limits.check_message(given)
        place = {"thread_ts": given.get("thread_ts"), "only_for": given["user"]}
        self.ephemerals.append(Message(given, channel.id, user=BOT, **place))

    def _chat_unfurl(self, given):
        self.need("links:write")
        for body in given["unfurls"].values():
            limits.check_unfurl(body)
        shown = {url: Shown(body) for url, body in given["unfurls"].items()}
        if "unfurl_id" in given:
            self.previews[given["unfurl_id"]] = shown
        else:
            channel = self.channels[given["channel"]]
            _message(channel, given["ts"], "cannot_find_message").unfurls.update(shown)

    def _views_publish(self, given):
        limits.check_view(given["view"])
        self.homes[given["user_id"]] = View(given["view"], f"V{given['user_id']}")

    def _views_open(self, given):
        if (user := self.triggers.pop(given["trigger_id"], None)) is None:
            raise Refusal("exchanged_trigger_id")
        limits.check_view(given["view"])
        self.modals[user] = View(given["view"], f"V{given['trigger_id']}")
        return {"view": {"id": self.modals[user].id}}

    def _views_push(self, given):
        user = self.triggers[given["trigger_id"]]
        below = self.modals[user]
        reply = self._views_open(given)
        self.modals[user].below = below
        return reply

    def _views_update(self, given):
        stacked = [view for top in self.modals.values() for view in (top, top.below) if view]
        view = next((each for each in stacked if each.id == given["view_id"]), None)
        if view is None:
            raise Refusal("not_found")
        limits.check_view(given["view"])
        view.body = given["view"]

    def _person(self, slack_id):
        if slack_id not in self.people:
            raise Refusal("user_not_found")
        return self.people[slack_id]

    def _channel(self, slack_id, access=None):
        channel = self.channels.get(slack_id)
        if channel is None or (channel.kind != "channels" and BOT not in channel.members):
            raise Refusal("channel_not_found")
        if access:
            self.need(f"{channel.kind}:{access}")
        return channel

    def _joined(self, slack_id, access=None):
        channel = self._channel(slack_id, access)
        if BOT not in channel.members:
            raise Refusal("not_in_channel")
        return channel

    def _writable(self, slack_id):
        self.need("chat:write")
        if self._channel(slack_id).archived:
            raise Refusal("is_archived")
        channel = self._joined(slack_id)
        if channel.kind == "im" and any(self.people[u].get("deleted") for u in channel.members):
            raise Refusal("is_inactive")
        return channel

    def _history(self, messages, given):
        whole = str(given.get("include_all_metadata")).lower() in ("1", "true")
        oldest = float(given.get("oldest", 0))
        latest = float(given.get("latest", "inf"))
        if self.history_lag:
            latest = min(latest, time.time() - self.history_lag)
        found = [_listed(each, whole) for each in messages if oldest < float(each.ts) < latest]
        return self._paged("messages", found, given)

    def _paged(self, key, found, given):
        start = int(given.get("cursor") or 0)
        end = start + min(int(given.get("limit", 100)), self.page_size)
        cursor = str(end) if end < len(found) else ""
        return {key: found[start:end], "response_metadata": {"next_cursor": cursor}}


def dm_id(user):
    return f"D{user[1:]}"


def _described(channel):
    return {
        "id": channel.id,
        "name": channel.name,
        "is_private": channel.kind != "channels",
        "is_archived": channel.archived,
        "is_shared": channel.shared,
        "is_ext_shared": channel.shared,
        "is_pending_ext_shared": channel.pending_shared,
        "is_member": BOT in channel.members,
    }


def _message(channel, ts, error):
    for message in channel.messages:
        if message.ts == ts:
            return message
    raise Refusal(error)


def _listed(message, whole_metadata):
    listed = {"ts": message.ts, "user": message.user, "text": message.body.get("text", "")}
    if metadata := message.body.get("metadata"):
        listed["metadata"] = metadata if whole_metadata else {"event_type": metadata["event_type"]}
    return listed
