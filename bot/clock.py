"""This machine's clock. `Bot.now` gives GitHub's."""

import time

from bot.times import LocalTime


def local_now() -> LocalTime:
    """The present, by the clock that schedules, quiet hours and retries follow."""
    return LocalTime(int(time.time()))
