"""Slack's rate limits at their documented least, and a clock on which waiting takes no time."""

import math
import time

TIERS = {
    20: ("conversations.list", "usergroups.list", "users.list"),
    100: ("auth.test", "chat.postEphemeral", "conversations.members", "users.info", "views."),
}
POSTS_AT_ONCE = 3


class Clock:
    """Stands in for `time` where the bot paces its calls: a sleep moves it on."""

    def __init__(self):
        self.slept = 0

    def monotonic(self):
        return time.monotonic() + self.slept

    def sleep(self, seconds):
        self.slept += seconds


class Rates:
    def __init__(self, clock):
        self._clock, self._left = clock, {}

    def retry_after(self, method, channel):
        """Counts a call. Gives 0, or the seconds for which it is refused."""
        if method == "chat.postMessage":
            key, burst, per_second = channel, POSTS_AT_ONCE, 1
        else:
            burst = next((most for most, names in TIERS.items() if method.startswith(names)), 50)
            key, per_second = method, burst / 60
        now = self._clock.monotonic()
        left, then = self._left.get(key, (burst, now))
        left = min(burst, left + (now - then) * per_second)
        if left < 0.9:  # a call's way here takes now more time, now less
            return math.ceil((1 - left) / per_second)
        self._left[key] = (left - 1, now)
        return 0
