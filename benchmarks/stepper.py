"""The whole service, polling once for each line on stdin, so that a day can pass in minutes.

Its one argument is the number of repositories that the first sync will find.
"""

import sys
import time

from bot.core import Bot
from bot.store import repos
from handlers.service.jobs import Jobs
from handlers.service.lifecycle import running
from handlers.terminal import session


def main() -> None:
    """Run the service, and answer each line with a poll and the count of synced repositories."""
    repositories = int(sys.argv[1])
    bot = session.start("service")
    with running(bot):
        _await_first_sync(bot, repositories)
        jobs = Jobs(bot, lambda: None)
        for _ in sys.stdin:
            jobs.poll()
            print(len(repos.synced(bot.store)), flush=True)


def _await_first_sync(bot: Bot, repositories: int) -> None:
    while bot.store.value("SELECT count(*) FROM repos WHERE synced_at") < repositories:
        time.sleep(0.5)
    time.sleep(1)  # for the rest of the service's own poll


if __name__ == "__main__":
    main()
