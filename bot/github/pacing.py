"""The one place that waits: for a rate limit, for an outage to end, and to spare the quota."""

import logging
import time

from bot.github.client import PING, Client, Throttled, Unavailable
from bot.github.tasks import Json

PAUSES = (0.25, 0.5, 1, 2, 4)
"""Seconds between the tries that tell an outage from one bad question."""
LONGEST_WAIT = 65
MOST_FAILURES = 40
"""In a row. Far more than a few bad questions explain: GitHub answers only the trivial ones."""

log = logging.getLogger(__name__)


class Pacer:
    def __init__(self, client: Client, *, spare_quota: bool, patient: bool) -> None:
        self._client, self._spare_quota, self._patient = client, spare_quota, patient
        self._failures = 0

    def post(self, query: str, variables: Json) -> Json:
        self._keep_reserve()
        for _ in range(len(PAUSES) if self._patient else 0):
            try:
                return self._client.post(query, variables)
            except Throttled as throttled:
                if throttled.seconds > LONGEST_WAIT:
                    raise
                log.info("GitHub asks for a pause of %.0f s.", throttled.seconds)
                time.sleep(throttled.seconds)
        return self._client.post(query, variables)

    def succeeded(self) -> None:
        self._failures = 0

    def failed(self, problem: Unavailable) -> None:
        """Returns when another try makes sense; raises where GitHub as a whole is failing."""
        self._failures += 1
        if self._failures >= MOST_FAILURES:
            raise _outage(problem)
        if self._failures > 1:
            self._wait_for_github()

    def _keep_reserve(self) -> None:
        meter = self._client.meter
        if self._spare_quota and meter.limit and meter.spare < 1 and meter.seconds_to_reset > 0:
            raise Throttled(meter.seconds_to_reset, "Only a fifth of GitHub's quota is left")

    def _wait_for_github(self) -> None:
        pauses = PAUSES if self._patient else PAUSES[:1]
        for pause in pauses:
            time.sleep(pause)
            try:
                self.post(PING, {})
            except Unavailable as problem:
                if pause == pauses[-1]:
                    raise _outage(problem) from None
            else:
                return


def _outage(problem: Unavailable) -> Unavailable:
    return Unavailable(f"{problem} Nothing is lost; try again later.")
