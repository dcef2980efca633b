"""When a personal token expires, as GitHub says in each reply."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bot.times import DAY, MINUTE, GitHubTime

NEAR = 7 * DAY
"""How long before its end a token is to be renewed."""
_HEADER = "github-authentication-token-expiration"


@dataclass
class Expiry:
    """The end of one token, which its clients in all threads share."""

    at: GitHubTime | None = None

    def note(self, headers: dict[str, Any], now: GitHubTime) -> None:
        """Learn from the headers of a reply that GitHub gave at `now`."""
        stated = _moment(headers.get(_HEADER, ""))
        # GitHub has at times put the present in this header, for tokens that had months left.
        if stated and stated > now + MINUTE:
            self.at = stated


def _moment(text: str) -> GitHubTime | None:
    """The moment in `2024-10-04 11:29:00 UTC` or `2026-02-06 07:42:23 +0100`."""
    try:
        moment = datetime.strptime(text.replace("UTC", "+0000"), "%Y-%m-%d %H:%M:%S %z")
    except ValueError:
        return None
    return GitHubTime(int(moment.timestamp()))
