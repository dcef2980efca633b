"""Pulses and audits threads, and stores what has changed."""

import time
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain

from bot.github.pulse import Pulse, audit, pulse
from bot.model.syncing import Known
from bot.store import events, fetch_queue, pulses, saving, threads
from bot.sync.steps import Enough, Step, Work
from bot.times import GitHubTime
from config.errors import Problem

MERGE_TEST_SECONDS = 3
"""What GitHub is given to work out whether a pull request can be merged."""


def pulse_steps(work: Work, thread_ids: Iterable[str]) -> Iterator[Step]:
    """A step for each of these threads that is still stored when its turn comes."""
    for thread_id in thread_ids:
        if known := threads.known(work.store, thread_id, with_events=False):
            yield partial(_pulsed, work, known), pulse(known.thread)


def open_steps(work: Work, repo_ids: Collection[str], by: GitHubTime) -> Iterator[Step]:
    """The pulses of the watched pull requests, and of the open threads that are due by then."""
    watched = pulses.watched_due(work.store, repo_ids, work.now)
    return pulse_steps(work, dict.fromkeys([*watched, *pulses.open_due(work.store, repo_ids, by)]))


def audit_steps(work: Work, repo_ids: Collection[str], by: GitHubTime) -> Iterator[Step]:
    """A step for each thread whose texts are due to be held against GitHub's."""
    for thread_id in pulses.audits_due(work.store, repo_ids, by):
        if known := threads.known(work.store, thread_id):
            yield partial(_audited, work, known), audit(known)


def closed_and_audit_steps(work: Work, repo_ids: Collection[str], by: GitHubTime) -> Iterator[Step]:
    """What is due apart from the pulses of open threads."""
    closed = pulses.closed_due(work.store, repo_ids, by)
    return chain(pulse_steps(work, closed), audit_steps(work, repo_ids, by))


def ask_undecided_again(work: Work, repo_ids: Collection[str], enough: Enough) -> None:
    """Pulse, after a moment, the pull requests whose merge GitHub has only begun to try."""
    thread_ids = pulses.undecided(work.store, repo_ids, work.now)
    if not thread_ids:
        return
    if not enough():
        time.sleep(MERGE_TEST_SECONDS)
    work.perform(pulse_steps(work, thread_ids), enough=enough)


def _pulsed(work: Work, known: Known, result: Pulse | Problem) -> None:
    store = work.store
    thread_id = known.thread.id
    if isinstance(result, Problem) or _needs_fetch(work, result):
        fetch_queue.add_thread(store, thread_id)
        return
    if result.thread != known.thread:
        if threads.known(store, thread_id, with_events=False) != known:
            return  # another process was there meanwhile; the next pulse decides
        saving.save_thread(store, result.thread, work.now)
    pulses.mark_done(store, thread_id, work.now, undecided=result.undecided)
    # Checks that are run again move no timestamp.
    active_at = known.thread.updated_at if known.thread.is_under_test else work.now
    pulses.watch(store, result.thread, active_at, work.now)


def _needs_fetch(work: Work, found: Pulse) -> bool:
    if found.queue_event:
        return events.get(work.store, found.thread.id, found.queue_event) is None
    return found.needs_fetch


def _audited(work: Work, known: Known, stands: bool | Problem) -> None:
    if stands is True:
        pulses.mark_audited(work.store, known.thread, work.now)
    else:
        fetch_queue.add_thread(work.store, known.thread.id)
