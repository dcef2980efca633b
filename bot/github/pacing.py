"""Waits for a rate limit, for an outage to end, and to spare the quota."""

import logging
import time

from bot.github.client import PING, Client, Throttled, Unavailable
from bot.github.tasks import Json

PAUSES = (0.25, 0.5, 1, 2, 4)
"""Seconds between the tries that tell an outage from one bad question."""
LONGEST_WAIT = 65
"""Seconds. A rate limit that lasts longer is reported rather than waited out."""
MOST_WAITS = 5
"""How many rate limits one request waits out."""
MOST_FAILURES = 40
"""In a row. Far more than a few bad questions explain: GitHub answers only the trivial ones."""

log = logging.getLogger(__name__)


class Pacer:
    """Sends one run's requests. Only a patient one waits out rate limits and longer outages."""

    def __init__(self, client: Client, *, spare_quota: bool, patient: bool) -> None:
        self._client = client
        self._spare_quota = spare_quota
        self._patient = patient
        self._failures = 0

    def post(self, query: str, variables: Json) -> Json:
        """GitHub's reply to a request."""
        self._keep_reserve()
        if not self._patient:
            return self._client.post(query, variables)
        for _ in range(MOST_WAITS):
            try:
                return self._client.post(query, variables)
            except Throttled as throttled:
                _wait_out(throttled)
        return self._client.post(query, variables)

    def succeeded(self) -> None:
        """Note a usable reply, which ends a row of failures."""
        self._failures = 0

    def failed(self, problem: Unavailable) -> None:
        """Note a failure. Returns when another try makes sense, and raises in an outage."""
        self._failures += 1
        if self._failures >= MOST_FAILURES:
            raise _outage(problem)
        if self._failures > 1:
            self._wait_for_github()

    def _keep_reserve(self) -> None:
        meter = self._client.meter
        if not self._spare_quota or not meter.limit:
            return
        if meter.spare < 1 and meter.seconds_to_reset > 0:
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


def _wait_out(throttled: Throttled) -> None:
    if throttled.seconds > LONGEST_WAIT:
        raise throttled
    log.info("GitHub asks for a pause of %.0f s.", throttled.seconds)
    time.sleep(throttled.seconds)


def _outage(problem: Unavailable) -> Unavailable:
    return Unavailable(f"{problem} Nothing is lost; try again later.")
