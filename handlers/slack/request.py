"""One person's request in Slack, and the answer to it."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.core import Bot
from bot.features.lookup.allowance import Allowance
from bot.features.lookup.finding import Lookup
from bot.features.scope import Scope, channel_scope
from bot.model.audiences import Channel, Person
from bot.model.threads import Repo
from bot.privacy import visible_repos
from bot.refs import Ref
from bot.render.document import LONGEST_BUTTON_VALUE, Button, Page, notice
from bot.slack.escaping import is_slacks_link, unescaped
from bot.store import subscriptions
from bot.text import clip
from config.errors import Mistake, Problem

PRIVATE_REPLIES = 4
"""A response URL takes five messages."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shared:
    """What all listeners share."""

    bot: Bot
    allowance: Allowance
    poll_soon: Callable[[], None]
    send_soon: Callable[[], None]
    route_soon: Callable[[], None]
    """Has what was stored outside a poll reach its cards and DMs."""


@dataclass(frozen=True)
class Request:
    """Who is asking, and where."""

    shared: Shared
    user: str
    channel: str
    public: bool = False
    """The whole channel will see the answer."""
    written: str = ""
    """A command as Slack sent it, with its markup."""
    key: str = ""
    """What tells it from every other request, and stays the same if Slack delivers it again."""
    needs_click: bool = False
    """It may be a sentence that only reads like a command, so a write is confirmed first."""

    @property
    def bot(self) -> Bot:
        """The service's store and connections."""
        return self.shared.bot

    @property
    def audience(self) -> Person | Channel:
        """Who will see the answer."""
        if self.public:
            return Channel(self.channel)
        return Person(self.user)

    def repos(self) -> list[Repo]:
        """The channel's repositories that the audience may see; all, if it has none."""
        return visible_repos(self.bot, self.audience, self.channel)

    def scope(self) -> Scope:
        """The same, under the filters of the channel's subscriptions."""
        bot = self.bot
        if own := subscriptions.of_channel(bot.store, self.channel):
            return channel_scope(bot, self.channel, own, self.audience)
        if repos := self.repos():
            return Scope(repos, (), self.audience)
        slash = bot.settings.command
        raise Mistake(f"Nothing is subscribed yet. Type {slash} subscribe owner/name.")

    def lookup(self, ref: Ref | None = None) -> Lookup:
        """A lookup for this reference, on the asker's allowance."""
        spend = partial(self.shared.allowance.spend, self.user)
        return Lookup(self.bot, self.audience, self._nearby(ref), spend)

    def _nearby(self, ref: Ref | None) -> list[Repo]:
        if ref is None or ref.owner:
            return []
        if ref.name:  # a name reaches beyond this channel; a bare number does not
            return visible_repos(self.bot, self.audience)
        return self.repos()


@dataclass(frozen=True)
class Answer:
    """The messages that answer a request."""

    pages: Sequence[Page]
    repos: Sequence[Repo] = ()
    """Those that it shows."""
    failed: bool = False


def say(text: str) -> Answer:
    """An answer of one sentence."""
    return Answer([notice(text)])


def with_share_button(page: Page, command: str) -> Page:
    """The button asks again, as the channel, so it never shows what only the asker may see."""
    share = Button("Share", "share", command[:LONGEST_BUTTON_VALUE])
    return replace(page, buttons=(*page.buttons, share))


def answering(work: Callable[[], Answer]) -> Answer:
    """The answer that `work` gives; whatever goes wrong, the person gets a sentence."""
    try:
        return work()
    except Problem as problem:
        return Answer([notice(clip(str(problem), 600))], failed=True)
    except Exception:
        log.exception("Cannot answer a request from Slack.")
        return Answer([notice("That failed on my side. The service's log says why.")], failed=True)


def as_typed(text: str) -> str:
    """A text without Slack's escaping. A person stays as `@` and their id."""
    unwrapped = re.sub(r"<([^<>]+)>", _unwrap, text)
    return unescaped(unwrapped).strip()


def _unwrap(bracketed: re.Match[str]) -> str:
    target, _, label = bracketed[1].partition("|")
    if target.startswith("#") and label:
        return f"#{label}"
    if is_slacks_link(target, label):
        return label
    return target
