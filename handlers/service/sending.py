"""The service's sender: one worker for each destination, so that none holds up another."""

import logging
import sqlite3
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait

from bot.core import Bot
from bot.features.message_kinds import MESSAGE_KINDS
from bot.outbox.sender import deliver, sender_lock
from bot.store import outbox

WORKERS = 16
WORKERS_FOR_WHAT_CAN_WAIT = 4
"""A morning DM is taken up only while fewer than these are busy, so an alert never queues."""
LOOK_SECONDS = 0.25
"""How soon a message that another process queued is noticed."""

log = logging.getLogger(__name__)


class Sending(threading.Thread):
    """The thread that hands each destination's due messages to a worker."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(name="sender", daemon=True)
        self._bot = bot
        self._wake = threading.Event()
        self._stopping = threading.Event()
        self._busy: dict[str, Future[None]] = {}

    def wake(self) -> None:
        """Have it look at the outbox now."""
        self._wake.set()

    def stop(self, seconds: float) -> None:
        """Let the messages in flight finish, for this long at the most."""
        self._stopping.set()
        self.wake()
        self.join(seconds)

    def run(self) -> None:
        """Send until stopped, holding the sender's lock."""
        workers = ThreadPoolExecutor(WORKERS, "send")
        with sender_lock(self._bot.store):
            while not self._stopping.is_set():
                self._wake.clear()
                try:
                    self._hand_out(workers)
                except sqlite3.Error as error:
                    log.error("Sending waits for the database: %s.", error)
                    time.sleep(5)
                self._wake.wait(LOOK_SECONDS)
            wait(self._busy.values())

    def _hand_out(self, workers: ThreadPoolExecutor) -> None:
        finished = [destination for destination, work in self._busy.items() if work.done()]
        for destination in finished:
            self._busy.pop(destination).result()
        for destination in outbox.due_destinations(self._bot.store):
            if destination in self._busy:
                continue
            message = outbox.next_due(self._bot.store, destination, time.time())
            if message is None:
                continue
            if message.aside and len(self._busy) >= WORKERS_FOR_WHAT_CAN_WAIT:
                continue
            self._busy[destination] = workers.submit(deliver, self._bot, MESSAGE_KINDS, destination)
