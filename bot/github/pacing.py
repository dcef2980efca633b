"""Waits for a rate limit, for an outage to end, and to spare the quota."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.github.client import PING, Client, Resource, Throttled, Unavailable
from bot.github.meter import Meter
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
T = TypeVar("T")


class Pacer:
    """Sends one run's requests. Only a patient one waits out rate limits and longer outages."""

    def __init__(self, client: Client, *, spare_quota: bool, patient: bool) -> None:
        self._client = client
        self._spare_quota = spare_quota
        self._patient = patient
        self._failures = 0

    def post(self, query: str, variables: Json) -> Json:
        """GitHub's reply to a request."""
        return self._paced(self._client.meter, lambda: self._client.post(query, variables))

    def get(self, path: str, parameters: Json, etag: str = "") -> Resource:
        """A resource of the REST API. No smaller request could help, so it has one more try."""
        request = partial(self._client.get, path, parameters, etag)
        try:
            return self._paced(self._client.meter.rest, request)
        except Unavailable:
            time.sleep(PAUSES[0])
            return self._paced(self._client.meter.rest, request)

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

    def _paced(self, meter: Meter, request: Callable[[], T]) -> T:
        self._keep_reserve(meter)
        if not self._patient:
            return request()
        for _ in range(MOST_WAITS):
            try:
                return request()
            except Throttled as throttled:
                _wait_out(throttled)
        return request()

    def _keep_reserve(self, meter: Meter) -> None:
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
