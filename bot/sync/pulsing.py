"""Pulses threads, and stores what has changed."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.github.pulse import Pulse, pulse
from bot.snapshots import Known
from bot.store import saving, threads, wanted
from bot.sync.steps import Step, Work
from config.errors import Problem


def pulses(work: Work, ids: Iterable[str]) -> Iterator[Step]:
    for id in ids:
        if known := threads.known(work.store, id, with_events=False):
            yield partial(_pulsed, work, known), pulse(known.thread)


def _pulsed(work: Work, known: Known, result: Pulse | Problem) -> None:
    store, id = work.store, known.thread.id
    if isinstance(result, Problem) or result.needs_fetch:
        wanted.add_stored(store, "id = ?", id)
    elif result.thread != known.thread:
        if threads.known(store, id, with_events=False) != known:
            return  # another process was there meanwhile; the next pulse decides
        saving.save_thread(store, result.thread, work.policy, work.now)
    wanted.mark_pulsed(store, [id], work.now)
