"""How long `stats` and `shipped` take with a million events in the store."""

import resource
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.answering import first_sync
from benchmarks.growing import grow
from benchmarks.stage import Figure, Stage, read_history, staged, subscription
from bot.core import Bot
from bot.features.scope import Scope
from bot.features.shipped.gathering import shipped_between
from bot.features.stats.gathering import stats_between
from bot.render.shipped.layout import shipped_pages
from bot.render.stats import stats_page
from bot.store import reports, repos
from bot.store.database import Store
from bot.times import DAY, GitHubTime, iso

TRIES = 5
MOST_GROWTH = 12
YEAR = 365 * DAY
EVER = GitHubTime(0)

# `grow` closes its copies and leaves their dates alone, so none would be a merge of its own month.
_DATE_THE_COPIES = """
    UPDATE threads AS copy SET thread = json_set(
        copy.thread,
        '$.state', iif(first.is_open, 'closed', json_extract(first.thread, '$.state')),
        '$.created_at', json_extract(first.thread, '$.created_at') - age,
        '$.closed_at', coalesce(json_extract(first.thread, '$.closed_at'), first.updated_at) - age
    )
    FROM (
        SELECT later.id, own.is_open, own.thread, own.updated_at,
            own.updated_at - later.updated_at AS age
        FROM threads later
            JOIN threads own ON own.id = substr(later.id, 1, instr(later.id, '~') - 1)
    ) AS first
    WHERE first.id = copy.id
"""


def measure(shared: Path) -> Iterator[Figure]:
    """The processor time of both reports, and how it grows with their windows."""
    history = read_history(shared, "bitcoin")
    with staged(shared, history.path, "--live") as stage:
        first_sync(stage, history)
        _grow_years(stage.database)
        bot = stage.bot(subscription(history.repo))
        scope = Scope(repos.synced(bot.store), ())
        yield from _stats(stage, bot, scope)
        yield from _shipped(stage, bot, scope)


def _grow_years(database: Path) -> None:
    grow(database, 1_000_000, spread_days=30)
    store = Store(database)
    store.run(_DATE_THE_COPIES)
    store.run("UPDATE repos SET position = json_set(position, '$.floor', 0)")
    store.close()


def _stats(stage: Stage, bot: Bot, scope: Scope) -> Iterator[Figure]:
    def answer(length: int) -> None:
        now = bot.now()
        stats_page(stats_between(bot, scope, GitHubTime(now - length), now), bot.context())

    yield _in_the_terminal(stage, "`stats` over a year", "stats", "--since", "1y")
    yield _tenfold("`stats` over a year", partial(answer, YEAR // 10), partial(answer, YEAR))


def _shipped(stage: Stage, bot: Bot, scope: Scope) -> Iterator[Figure]:
    def answer(since: GitHubTime) -> None:
        shipped_pages(shipped_between(bot, scope, since, bot.now()), bot.context())

    merges = reports.merged_between(bot.store, [repo.id for repo in scope.repos], EVER, bot.now())
    times = sorted(item.thread.closed_at or EVER for item in merges)
    work = "`shipped` of 1,000 merges"
    yield _in_the_terminal(stage, work, "shipped", "--since", iso(times[-1000]))
    yield _tenfold(work, partial(answer, times[-100]), partial(answer, times[-1000]))


def _in_the_terminal(stage: Stage, work: str, *arguments: str) -> Figure:
    run = partial(stage.pullbrief, *arguments, "--offline", "--format", "slack")
    seconds = _median(run, _childrens_time)
    return Figure(f"{work}, from the terminal", f"{seconds:.2f} s of CPU", "1 s", seconds <= 1)


def _tenfold(work: str, tenth: Callable[[], None], whole: Callable[[], None]) -> Figure:
    small, large = _median(tenth, time.process_time), _median(whole, time.process_time)
    measured = f"{large * 1000:,.0f} ms of CPU; {small * 1000:,.0f} ms for a tenth"
    is_met = large <= min(1, MOST_GROWTH * small)
    return Figure(f"{work}, in the service", measured, "1 s, at most twelvefold", is_met)


def _median(work: Callable[[], object], clock: Callable[[], float]) -> float:
    seconds = []
    for _ in range(TRIES):
        started = clock()
        work()
        seconds.append(clock() - started)
    return statistics.median(seconds)


def _childrens_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
