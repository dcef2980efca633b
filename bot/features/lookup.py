"""From a reference to its thread: from the store at once, or else from GitHub."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.model import HOUR, MINUTE, Item, Repo
from bot.privacy import OPERATOR, may_see, visible_repos
from bot.refs import Ref
from bot.store import repos, subscriptions, threads
from config.errors import Mistake, Problem

FRESH_SECONDS = MINUTE
FETCHES_AN_HOUR = 30
MOST_GUESSES = 20
"""A bare number that the store lacks is looked for in this many repositories at the most."""


class NotFound(Problem):
    """Also the answer for what the asker may not see, which must read the same."""


class Allowance:
    """Keeps one person's lookups from using up the team's quota."""

    def __init__(self) -> None:
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=FETCHES_AN_HOUR))
        self._lock = threading.Lock()

    def spend(self, user: str) -> None:
        with self._lock:
            times, now = self._times[user], time.monotonic()
            if len(times) == FETCHES_AN_HOUR and now - times[0] < HOUR:
                raise Problem(
                    f"That would be more than {FETCHES_AN_HOUR} lookups on GitHub in an hour. "
                    "Try again later; what is already synced has no limit."
                )
            times.append(now)


@dataclass(frozen=True)
class Lookup:
    bot: Bot
    audience: str
    nearby: Sequence[Repo] = ()
    """Where a reference without an owner is looked for. The audience may see them."""
    asker: tuple[Allowance, str] | None = None
    offline: bool = False

    def find(self, ref: Ref) -> list[Item]:
        """The best match first, then the same number in other repositories."""
        store = self.bot.store
        if ref.owner:
            known = repos.named(store, ref.repo)
            places = [known] if known and self._surely_sees(known) else []
            names = [ref.repo]
        else:
            places = [r for r in self.nearby if ref.name in ("", r.short_name.lower())]
            names = [repo.name for repo in places]
        stored = threads.numbered(store, [repo.id for repo in places], ref.number)
        if self.offline or (stored and self._is_current(stored[0])):
            return stored or self._nothing(ref, names)
        if stored:
            return self._refreshed(stored) or self._nothing(ref, names)
        if not names or len(names) > MOST_GUESSES:
            raise Mistake(f"Which repository is {ref} in? Write owner/name#{ref.number}.")
        return self._fetch(names, ref.number) or self._nothing(ref, names)

    def by_id(self, id: str) -> Item:
        """For a button, which may be clicked long after it was shown."""
        item = threads.get(self.bot.store, id)
        if item is None or not may_see(self.bot, item.repo, self.audience):
            raise NotFound("That pull request or issue is no longer available.")
        return self.find(_ref_of(item))[0]

    def _surely_sees(self, repo: Repo) -> bool:
        """In doubt, the lookup must take the same course as for an unknown repository."""
        try:
            return may_see(self.bot, repo, self.audience)
        except Problem:
            return False

    def _is_current(self, item: Item) -> bool:
        store = self.bot.store
        if self.audience == OPERATOR:
            return False  # no service may be running, and the terminal can wait
        polled = subscriptions.of_repo(store, item.repo.id)
        return (
            bool(polled)
            or self.bot.now() - threads.fetched_at(store, item.thread.id) <= FRESH_SECONDS
        )

    def _refreshed(self, stored: list[Item]) -> list[Item]:
        ref = _ref_of(stored[0])
        return [*self._fetch([ref.repo], ref.number), *stored[1:]]

    def _fetch(self, names: Sequence[str], number: int) -> list[Item]:
        from bot.features.fetching import fetch_numbered  # GitHub's libraries are slow to import

        if self.asker:
            self.asker[0].spend(self.asker[1])
        ids = fetch_numbered(self.bot, names, number, self.audience)
        found = threads.numbered(self.bot.store, ids, number)
        return [item for item in found if may_see(self.bot, item.repo, self.audience)]

    def _nothing(self, ref: Ref, names: Sequence[str]) -> list[Item]:
        if self.offline:
            raise NotFound(f"{ref} is not in the store. Leave out --offline to fetch it.")
        # While Slack cannot list members, a private repository fails that way; so must any other.
        visible_repos(self.bot, self.audience)
        place = "" if ref.name else f" in {', '.join(names[:3])}{'…' * (len(names) > 3)}"
        raise NotFound(
            f"I found no pull request or issue {ref}{place}. Check the number and the name."
        )


def _ref_of(item: Item) -> Ref:
    owner, _, name = item.repo.name.lower().partition("/")
    return Ref(item.thread.number, name, owner)
