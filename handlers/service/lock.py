"""The lock that a service holds on its database for as long as it runs."""

from filelock import BaseFileLock, FileLock, Timeout

from bot.core import Bot


def service_lock(bot: Bot) -> BaseFileLock:
    """The lock, not yet taken."""
    return FileLock(bot.store.beside("service.lock"), mode=0o600)


def is_service_running(bot: Bot) -> bool:
    """Whether a service has it. One that is starting waits longer than this look takes."""
    if not bot.environment.database.exists():
        return False
    try:
        with service_lock(bot).acquire(timeout=0):
            return False
    except Timeout:
        return True
