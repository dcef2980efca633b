"""Between two polls, pulses the pull requests whose checks are running."""

import logging
from collections import defaultdict
from collections.abc import Iterable

from bot.github.access import Access
from bot.model.threads import Repo
from bot.store import pulses
from bot.store.database import Store
from bot.sync.pulsing import pulse_steps
from bot.sync.steps import Work
from bot.times import GitHubTime
from config.errors import Problem

log = logging.getLogger(__name__)


def pulse_watched(store: Store, access: Access, repos: Iterable[Repo], now: GitHubTime) -> None:
    """Pulse a request's worth of those that are due. Fetches and failures wait for a poll."""
    owners = {repo.id: repo.owner for repo in repos}
    by_client = defaultdict(list)
    try:
        for thread_id, repo_id in pulses.watched_due(store, owners, now).items():
            by_client[access.client(owners[repo_id])].append(thread_id)
        for client, thread_ids in by_client.items():
            work = Work(store, client, routine=True)
            work.perform(pulse_steps(work, thread_ids), enough=lambda: True)
    except Problem as problem:
        log.debug("Running checks are left to the next poll: %s", problem)
