"""Audits the threads of repositories that are not polled: looked up in, or unsubscribed."""

from contextlib import suppress
from functools import partial

from bot.github.finding import find_repo
from bot.model.threads import Repo
from bot.store import pulses
from bot.sync.fetching import Fetching
from bot.sync.pulsing import audit_steps
from bot.sync.steps import Enough, Work
from config.errors import Problem


def audit_strays(work: Work, strays: list[Repo], enough: Enough) -> None:
    """Audit those that GitHub still shows: in any other, every thread would pass for deleted."""
    shown: dict[str, Repo] = {}
    steps = [(partial(_looked_for, work, repo, shown), find_repo(repo.name)) for repo in strays]
    with suppress(Problem):  # nobody awaits them, and they stay due
        work.perform(steps, enough=enough)
        work.perform(audit_steps(work, shown, work.now), enough=enough)
        Fetching(work, shown, just_changed=()).run()
    for repo in shown.values():
        if repo.name in work.problems:
            pulses.put_off_audits(work.store, repo.id, work.now)


def _looked_for(
    work: Work, repo: Repo, shown: dict[str, Repo], found: Repo | Problem | None
) -> None:
    if isinstance(found, Repo) and found.id == repo.id:
        shown[repo.id] = repo
    else:
        pulses.put_off_audits(work.store, repo.id, work.now)
