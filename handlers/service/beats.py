"""How often each kind of poll can be afforded, by what it has lately taken of GitHub."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from bot.github.meter import Meter
from bot.times import MINUTE

Kind = Literal["hints", "active", "poll"]
"""A glance for webhooks, a glance at the active repositories, and a whole poll."""

QUOTA_SHARE = 9 / 10
"""How much of polling's quota is planned for, so that a surprise does not use it up."""
TIME_SHARE = 3 / 4
"""How much of the time GitHub may be working for us. At all of it, it refuses."""
MEMORY_SECONDS = 5 * MINUTE


@dataclass(frozen=True)
class _Claim:
    """What one kind may have of what the kinds before it leave, and at least of the whole."""

    of_the_rest: float
    least: float

    def share(self, taken: float) -> float:
        return max(self.least, (1 - taken) * self.of_the_rest)


_CLAIMS: dict[Kind, _Claim] = {
    "hints": _Claim(of_the_rest=0.7, least=0.7),
    "active": _Claim(of_the_rest=0.4, least=0.1),
    "poll": _Claim(of_the_rest=1, least=0.2),
}
"""The most urgent first."""
_QUOTA_CLAIMS = _CLAIMS | {"active": _Claim(of_the_rest=2 / 3, least=0.1)}
"""Where teams merge and deploy, a glance takes up to six requests, but little time."""


@dataclass(frozen=True)
class Cost:
    """What something took of one token. Each request is packed to cost one point."""

    points: int = 0
    seconds: float = 0

    def __sub__(self, earlier: "Cost") -> "Cost":
        return Cost(self.points - earlier.points, self.seconds - earlier.seconds)


Costs = dict[int, Cost]
"""By installation, for those that were used."""


@dataclass(frozen=True)
class _Run:
    ended_at: float
    costs: Costs


class Beats:
    """Shares out the quota and GitHub's time. Of several installations, the freest decides."""

    def __init__(self, meters: dict[int, Meter]) -> None:
        self._meters = meters
        self._lock = threading.Lock()
        self._recent: dict[Kind, deque[_Run]] = defaultdict(deque)
        self._last_two: dict[Kind, deque[Costs]] = defaultdict(lambda: deque([{}], maxlen=2))

    @contextmanager
    def measuring(self, kind: Kind) -> Iterator[Costs]:
        """Count the calling thread's requests as one run. Its costs are filled in at the end."""
        before = self._totals()
        costs: Costs = {}
        try:
            yield costs
        finally:
            for key, total in self._totals().items():
                earlier = before.get(key, Cost())
                if total != earlier:
                    costs[key] = total - earlier
            self._remember(kind, costs)

    def gap(self, kind: Kind, usual: float) -> float:
        """How far apart runs must begin. One dear run, such as a first sync, slows nothing."""
        with self._lock:
            last_two = list(self._last_two[kind])
        return max(usual, min(self.price(kind, costs) for costs in last_two))

    def price(self, kind: Kind, costs: Costs) -> float:
        """For how many seconds these costs use up a kind's share."""
        return min((self._price(kind, key, cost) for key, cost in costs.items()), default=0)

    def busy_before(self, kind: Kind) -> float:
        """The share of the time that GitHub has lately spent on the more urgent kinds."""
        taken = [self._taken_before(kind, key).seconds for key in self._meters.copy()]
        return max(taken, default=0) / MEMORY_SECONDS

    def _price(self, kind: Kind, key: int, cost: Cost) -> float:
        meter = self._meters[key]
        taken = self._taken_before(kind, key)
        quota_taken = meter.seconds_to_earn(taken.points / QUOTA_SHARE) / MEMORY_SECONDS
        of_quota = _QUOTA_CLAIMS[kind].share(quota_taken)
        of_time = _CLAIMS[kind].share(taken.seconds / TIME_SHARE / MEMORY_SECONDS)
        by_quota = meter.seconds_to_earn(cost.points / QUOTA_SHARE / of_quota)
        return max(by_quota, cost.seconds / TIME_SHARE / of_time)

    def _taken_before(self, kind: Kind, key: int) -> Cost:
        """What the more urgent kinds have taken of one installation, as far as is remembered."""
        kinds = list(_CLAIMS)
        since = time.monotonic() - MEMORY_SECONDS
        with self._lock:
            runs = [run for each in kinds[: kinds.index(kind)] for run in self._recent[each]]
        costs = [run.costs[key] for run in runs if run.ended_at > since and key in run.costs]
        return Cost(sum(each.points for each in costs), sum(each.seconds for each in costs))

    def _remember(self, kind: Kind, costs: Costs) -> None:
        now = time.monotonic()
        with self._lock:
            self._last_two[kind].append(costs)
            recent = self._recent[kind]
            recent.append(_Run(now, costs))
            while recent[0].ended_at < now - MEMORY_SECONDS:
                recent.popleft()

    def _totals(self) -> Costs:
        meters = self._meters.copy().items()
        return {key: Cost(meter.own.requests, meter.own.seconds) for key, meter in meters}
