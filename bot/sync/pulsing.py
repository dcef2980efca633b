"""Pulses threads, and stores what has changed."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.github.pulse import Pulse, pulse
from bot.model.syncing import Known
from bot.store import fetch_queue, pulses, saving, threads
from bot.sync.steps import Step, Work
from config.errors import Problem


def pulse_steps(work: Work, thread_ids: Iterable[str]) -> Iterator[Step]:
    """A step for each of these threads that is still stored when its turn comes."""
    for thread_id in thread_ids:
        if known := threads.known(work.store, thread_id, with_events=False):
            yield partial(_pulsed, work, known), pulse(known.thread)


def _pulsed(work: Work, known: Known, result: Pulse | Problem) -> None:
    store = work.store
    thread_id = known.thread.id
    if isinstance(result, Problem) or result.needs_fetch:
        fetch_queue.add_thread(store, thread_id)
    elif result.thread != known.thread:
        if threads.known(store, thread_id, with_events=False) != known:
            return  # another process was there meanwhile; the next pulse decides
        saving.save_thread(store, result.thread, work.policy, work.now)
    pulses.mark_done(store, thread_id, work.now)
