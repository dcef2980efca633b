"""What replies have taught about one token: GitHub's clock, the quota, and how much to ask."""

import threading
import time
from collections import deque
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any, Literal

from bot.github.refusals import Refusals
from bot.github.sizing import Sizing
from bot.github.tasks import PAGE
from bot.model.syncing import EPOCH
from bot.times import HOUR, MINUTE, GitHubTime

Feature = Literal[
    "auto_merge", "checks", "counts", "hiding", "links", "merge_state", "queues", "reasons",
    "discussions", "rules", "rulesets", "teams", "workflows",
    "activity", "deployments", "runs",
]  # fmt: skip
"""Something that not every token or server gives, and that Pullbrief works without."""

RESERVE = 1 / 5
"""The share of the quota that polling leaves to the token's other users."""
EKED_OUT = 3 / 10
"""The share of the quota that is spread over the whole hour, however much is wanted at once."""
MOST_A_MINUTE = 600
"""Requests. GitHub's secondary limit for the REST API is 900, and stops the whole token."""


class Own(threading.local):
    """What the calling thread's own requests have taught and taken."""

    asked_at: GitHubTime = EPOCH
    requests: int = 0
    seconds: float = 0


@dataclass
class Meter:
    """The state of one token, which its clients in all threads share."""

    now: GitHubTime = EPOCH
    """GitHub's clock at its latest reply."""
    heard: float = 0
    """When the latest reply came, by the monotonic clock."""
    limit: int = 0
    """The quota in points an hour; 0 where the server has none."""
    remaining: int = 0
    reset: GitHubTime = EPOCH
    requests: int = 0
    quiet_until: float = 0
    """When a rate limit lifts, by the monotonic clock."""
    scopes: str | None = None
    lacking: frozenset[Feature] = frozenset()
    """What the token or the server did not give, in one repository or in all."""
    left_out: frozenset[Feature] = frozenset()
    """What fails a whole query by being named in it."""
    refusals: Refusals = field(default_factory=Refusals)
    sizing: Sizing = field(default_factory=Sizing)
    largest_page: int = PAGE
    own: Own = field(default_factory=Own)
    _latest: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_A_MINUTE))
    """When the latest replies came, by the monotonic clock."""

    @cached_property
    def rest(self) -> "Meter":
        """The same for the REST API, whose quota and requests are counted apart."""
        return Meter()

    @property
    def asked_at(self) -> GitHubTime:
        """The earliest moment that the calling thread's latest reply can have been read at."""
        return self.own.asked_at

    @property
    def clock(self) -> float:
        """The monotonic clock, by which requests are timed."""
        return time.monotonic()

    @property
    def most_timelines(self) -> int:
        """How many timelines one request may ask for at present."""
        return self.sizing.most_timelines(self.clock)

    @property
    def seconds_to_reset(self) -> float:
        """How long it is until the quota is full again."""
        return self.reset - self.now - (time.monotonic() - self.heard)

    @property
    def spare(self) -> float:
        """The points that polling may still use."""
        return self.remaining - self.limit * RESERVE

    @property
    def is_hurried(self) -> bool:
        """Whether requests come too fast: for one minute, or for the quota to last its hour."""
        if len(self._latest) == MOST_A_MINUTE and self.clock - self._latest[0] < MINUTE:
            return True
        kept_for_later = self.limit * EKED_OUT * self.seconds_to_reset / HOUR
        return 1 <= self.spare < kept_for_later  # with none to spare, a request is refused

    def seconds_to_earn(self, points: float) -> float:
        """How long these points must last, if polling is to use its quota evenly."""
        if not self.limit:
            return 0
        steady = HOUR * points / (self.limit * (1 - RESERVE))
        return max(steady, self._seconds_of_spare(points))

    def pause(self, points: int) -> float:
        """How long polls of this price must be apart, once half of the quota is gone."""
        if not self.limit or self.remaining > self.limit / 2:
            return 0
        return self._seconds_of_spare(points)

    def note(self, headers: dict[str, Any], started: float) -> None:
        """Learn from the headers of a reply, whose request was sent at `started`."""
        self.requests += 1
        self.heard = time.monotonic()
        self._latest.append(self.heard)
        seconds = time.monotonic() - started
        self.own.requests += 1
        self.own.seconds += seconds
        if "date" in headers:
            answered_at = GitHubTime(int(parsedate_to_datetime(headers["date"]).timestamp()))
            self.now = answered_at
            self.own.asked_at = GitHubTime(answered_at - int(seconds))
        if "x-ratelimit-reset" in headers:
            self.limit = _number(headers, "x-ratelimit-limit")
            self.remaining = _number(headers, "x-ratelimit-remaining")
            self.reset = GitHubTime(_number(headers, "x-ratelimit-reset"))
        self.scopes = headers.get("x-oauth-scopes", self.scopes)

    def milliseconds_since(self, started: float) -> float:
        """How long a request has taken, without the wait for a rate limit."""
        return 1000 * (self.clock - max(started, self.quiet_until))

    def ask_for_larger_pages(self) -> None:
        """Let pages grow slowly back to full size, after failures have made them smaller."""
        self.largest_page = min(PAGE, self.largest_page * 9 // 8 + 1)

    def ask_for_smaller_pages(self) -> None:
        """Halve the pages, after even a single question has failed."""
        self.largest_page = max(1, self.largest_page // 2)

    def _seconds_of_spare(self, points: float) -> float:
        share_of_spare = min(1, points / max(self.spare, 1))
        return max(0, self.seconds_to_reset) * share_of_spare


def _number(headers: dict[str, Any], name: str) -> int:
    return int(float(headers.get(name, 0)))
