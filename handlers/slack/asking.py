"""One person's request in Slack, and the answer to it."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.features.lookup import Allowance, Lookup
from bot.model import Repo
from bot.privacy import visible_repos
from bot.refs import Ref
from bot.render.document import Page, notice
from bot.summary.text import clip
from config.errors import Problem

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Desk:
    """What all listeners share."""

    bot: Bot
    allowance: Allowance
    poll_soon: Callable[[], None]
    send_soon: Callable[[], None]


@dataclass(frozen=True)
class Asking:
    desk: Desk
    user: str
    channel: str
    public: bool = False
    """The whole channel will see the answer."""

    @property
    def bot(self) -> Bot:
        return self.desk.bot

    @property
    def audience(self) -> str:
        return self.channel if self.public else self.user

    def repos(self) -> list[Repo]:
        return visible_repos(self.bot, self.audience, self.channel)

    def lookup(self, ref: Ref | None = None) -> Lookup:
        nearby: Sequence[Repo] = ()
        if ref and not ref.owner:  # a name reaches beyond this channel; a bare number does not
            nearby = visible_repos(self.bot, self.audience) if ref.name else self.repos()
        return Lookup(self.bot, self.audience, nearby, (self.desk.allowance, self.user))


@dataclass(frozen=True)
class Answer:
    pages: Sequence[Page]
    repos: Sequence[Repo] = ()
    """Those that it shows."""
    failed: bool = False


def say(text: str) -> Answer:
    return Answer([notice(text)])


def answering(work: Callable[[], Answer]) -> Answer:
    """Whatever goes wrong, the person gets a sentence."""
    try:
        return work()
    except Problem as problem:
        return Answer([notice(clip(str(problem), 600))], failed=True)
    except Exception:
        log.exception("Cannot answer a request from Slack.")
        return Answer([notice("That failed on my side. The service's log says why.")], failed=True)


def as_typed(text: str) -> str:
    """Undo Slack's escaping. A person stays as `@` and their id."""

    def plain(match: re.Match[str]) -> str:
        target, _, label = match[1].partition("|")
        if target.startswith("#") and label:
            return f"#{label}"
        # Slack makes links of bare words such as socket.io.
        return label if target in (f"http://{label}", f"mailto:{label}") else target

    unwrapped = re.sub(r"<([^<>]+)>", plain, text)
    return unwrapped.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()
