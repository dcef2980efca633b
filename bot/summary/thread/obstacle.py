"""What the rules about a pull request are given, and what each of them finds."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.events import PUSHES, Event
from bot.model.summaries import Blocker, Policy, Surroundings, Turn, TurnReason, Verdict
from bot.model.threads import Thread
from bot.summary.thread.exchange import Exchange
from bot.summary.thread.talk import latest
from bot.times import GitHubTime


@dataclass(frozen=True, slots=True)
class Obstacle:
    """A blocker, with the turn that it gives if it is the first to be dealt with."""

    blocker: Blocker
    turn: Turn


@dataclass(frozen=True, slots=True)
class Pull:
    """An open pull request, with all that is known of it. Its events are in time order."""

    thread: Thread
    events: Sequence[Event]
    verdicts: Sequence[Verdict]
    exchange: Exchange
    owner: str | None
    surroundings: Surroundings
    policy: Policy

    @property
    def pushed_at(self) -> GitHubTime:
        """When it was last pushed to. GitHub dates no conflict or check, but they came later."""
        return latest(self.thread, self.events, *PUSHES)

    @property
    def is_agents(self) -> bool:
        """Whether a coding agent writes it for its owner."""
        return self.owner not in (None, self.thread.author)

    def owners_turn(self, since: GitHubTime, reason: TurnReason) -> Turn:
        """The turn of its owner, or of the bot that wrote it if it has none."""
        return Turn("author", (self.owner or self.thread.author,), since, reason)

    def authors_turn(self, since: GitHubTime, reason: TurnReason) -> Turn:
        """The turn of whoever writes it. While that is an agent, its owner has nothing to do."""
        return Turn("author", (self.thread.author,), since, reason)
