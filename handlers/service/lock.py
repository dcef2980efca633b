"""The lock that a service holds on its database for as long as it runs."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import BaseFileLock, FileLock, Timeout

from bot.core import Bot
from config.errors import Problem


@contextmanager
def only_service(bot: Bot) -> Iterator[None]:
    """Hold the lock for as long as the block lasts, or refuse to start beside its holder."""
    lock = _lock(bot)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise Problem(
            f"Another Pullbrief service is running on {bot.store.path}. Stop it first."
        ) from None
    try:
        yield
    finally:
        lock.release()


def is_service_running(bot: Bot) -> bool:
    """Whether a service has it. One that is starting waits longer than this look takes."""
    if not bot.environment.database.exists():
        return False
    try:
        with _lock(bot).acquire(timeout=0):
            return False
    except Timeout:
        return True


def _lock(bot: Bot) -> BaseFileLock:
    return FileLock(bot.store.beside("service.lock"), mode=0o600)
