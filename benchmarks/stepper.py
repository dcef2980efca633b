"""The whole service, polling once for each line on stdin, so that a day can pass in minutes."""

import sys
import time

from bot.store import repos
from handlers.service.jobs import Jobs
from handlers.service.lifecycle import running
from handlers.terminal import session

bot = session.start("service")
with running(bot):
    while bot.store.value("SELECT count(*) FROM repos WHERE synced_at") < int(sys.argv[1]):
        time.sleep(0.5)
    time.sleep(1)
    jobs = Jobs(bot, lambda: None)
    for _ in sys.stdin:
        jobs.poll()
        print(len(repos.synced(bot.store)), flush=True)
