"""Watching over the service, by a clock that nobody can set."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from apscheduler.schedulers.base import BaseScheduler

LOOK_SECONDS = 1
JUMP_SECONDS = 5

log = logging.getLogger(__name__)


class ClockWatch:
    """Starts the jobs' intervals anew when the machine's clock is set.

    APScheduler goes by that clock: set back an hour, it would run nothing for an hour.
    """

    def __init__(self, scheduler: BaseScheduler) -> None:
        self._scheduler = scheduler
        self._offset = _clock_offset()

    def watch(self) -> None:
        """Have every job run now, if the clock has jumped since the last time that it did."""
        jump = _clock_offset() - self._offset
        if abs(jump) < JUMP_SECONDS:
            return
        self._offset += jump
        log.info("This machine's clock has moved by %+d seconds.", jump)
        for job in self._scheduler.get_jobs():
            job.modify(next_run_time=datetime.now(UTC))


@contextmanager
def watching(*watches: Callable[[], None]) -> Iterator[None]:
    """Call each of them every second, for as long as the block lasts."""
    stopping = threading.Event()

    def run() -> None:
        while not stopping.wait(LOOK_SECONDS):
            for watch in watches:
                watch()

    threading.Thread(target=run, name="watch", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _clock_offset() -> float:
    return time.time() - time.monotonic()
