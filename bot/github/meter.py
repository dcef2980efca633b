"""What replies have taught about one token: GitHub's clock, the quota, and how much to ask."""

import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

from bot.github.tasks import PAGE

FULL_BATCH_MS = 4000
RESERVE = 1 / 5
"""The share of the quota that polling leaves to the token's other users."""


@dataclass
class Meter:
    """A token's clients in all threads share this."""

    now: int = 0
    """GitHub's clock at its latest reply."""
    asked_at: int = 0
    """The earliest moment that the latest reply can have been read at."""
    heard: float = 0
    limit: int = 0
    remaining: int = 0
    reset: int = 0
    requests: int = 0
    quiet_until: float = 0
    scopes: str | None = None
    lacking: frozenset[str] = frozenset()
    """What the token or the server did not give, in one repository or in all."""
    left_out: frozenset[str] = frozenset()
    """What fails a whole query by being named in it."""
    batch_ms: float = FULL_BATCH_MS
    largest_page: int = PAGE

    @property
    def seconds_to_reset(self) -> float:
        return self.reset - self.now - (time.monotonic() - self.heard)

    @property
    def spare(self) -> float:
        return self.remaining - self.limit * RESERVE

    def pause(self, points: int) -> float:
        """How long polls of this price must be apart, once half of the quota is gone."""
        if not self.limit or self.remaining > self.limit / 2:
            return 0
        return max(0, self.seconds_to_reset) * min(1, points / max(self.spare, 1))

    def note(self, headers: dict[str, Any], started: float) -> None:
        self.requests += 1
        self.heard = time.monotonic()
        if "date" in headers:
            self.now = int(parsedate_to_datetime(headers["date"]).timestamp())
            self.asked_at = self.now - int(self.heard - started)
        if "x-ratelimit-reset" in headers:
            self.limit, self.remaining, self.reset = (
                int(float(headers.get(f"x-ratelimit-{name}", 0)))
                for name in ("limit", "remaining", "reset")
            )
        self.scopes = headers.get("x-oauth-scopes", self.scopes)

    def ask_for_more(self) -> None:
        """Slowly back to full size, after failures have made requests smaller."""
        self.batch_ms = min(FULL_BATCH_MS, self.batch_ms * 1.25 + 10)
        self.largest_page = min(PAGE, self.largest_page * 9 // 8 + 1)
