"""A thread for each kind of poll, so that a long one holds up no other kind."""

import logging
import threading
from collections.abc import Callable

PAUSE_AFTER_A_FAULT = 5

log = logging.getLogger(__name__)


class Lane(threading.Thread):
    """Runs one job whenever it is due or woken.

    Its beat changes from run to run, and it goes by a clock that nobody can set. A waking that
    comes during a run is not lost, as it would be in APScheduler.
    """

    def __init__(
        self,
        name: str,
        job: Callable[[], None],
        seconds_to_next: Callable[[], float],
        woken: threading.Event | None = None,
    ) -> None:
        super().__init__(name=name, daemon=True)
        self._job = job
        self._seconds_to_next = seconds_to_next
        self._woken = woken or threading.Event()
        self._stopping = threading.Event()

    def wake(self) -> None:
        """Have the job run now, or once more if it is running."""
        self._woken.set()

    def stop(self) -> None:
        """Start no further run. One that is cut off by the end of the process loses nothing."""
        self._stopping.set()
        self.wake()

    def run(self) -> None:
        """Run the job until stopped, whatever it raises."""
        while self._wait_for_a_turn():
            try:
                self._job()
            except Exception:
                log.exception("The job %s has failed. It will be tried again.", self.name)
                self._stopping.wait(PAUSE_AFTER_A_FAULT)

    def _wait_for_a_turn(self) -> bool:
        """False once it is stopped."""
        self._woken.wait(self._seconds_to_next())
        self._woken.clear()
        return not self._stopping.is_set()
