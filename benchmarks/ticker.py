"""The whole service on a clock that stdin moves, so that an hour at its own beats takes minutes.

Each line gives the seconds that pass. It is answered with the names of the lanes that were due.
"""

import sys
import threading
from unittest.mock import patch

from handlers.service import lanes, lifecycle
from handlers.terminal import session


class _Clock:
    """Stands in for the monotonic clock."""

    def __init__(self) -> None:
        self.now = 0.0


class _SteppedLane(lanes.Lane):
    """A lane whose job is run by the main thread."""

    def run(self) -> None:
        """Stay among the threads, and do nothing."""
        self._stopping.wait()

    def run_if_due(self) -> bool:
        """Run the job if it is due or woken. True if it was due."""
        is_due = self._seconds_to_next() <= 0
        if is_due or self._woken.is_set():
            self._woken.clear()
            self._job()
        return is_due


def main() -> None:
    """Run the service, with its lanes stepped."""
    clock = _Clock()
    bot = session.start("service")
    with (
        patch("time.monotonic", lambda: clock.now),
        patch.object(lifecycle, "Lane", _SteppedLane),
        patch.object(lifecycle.ClockWatch, "watch"),
        lifecycle.running(bot),
    ):
        stepped = [each for each in threading.enumerate() if isinstance(each, _SteppedLane)]
        for line in sys.stdin:
            clock.now += float(line)
            print(*[lane.name for lane in stepped if lane.run_if_due()], flush=True)


if __name__ == "__main__":
    main()
