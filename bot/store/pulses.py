"""Which threads are due to be asked for what moves no timestamp.

A thread's `pulsed_at` is when GitHub last confirmed it as it is stored. One that is in the fetch
queue is never due: its fetch tells more.
"""

from collections.abc import Collection

from bot.model.syncing import SETTLE
from bot.model.threads import Thread
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import HOUR, MINUTE, GitHubTime

HOT_PULLS = 500
HOT_SECONDS = 3 * MINUTE
COLD_SECONDS = 55 * MINUTE
"""With a poll a minute, these keep the promised five minutes and one hour."""
GATHERING_SECONDS = 150
"""Once any is due, those that would be within this time go along, and so keep one beat."""
WATCHED_PULLS = 30
"""How many fit into one request, with their checks."""
WATCH_SECONDS = 20
LONGEST_WATCH = 2 * HOUR
"""A check that has not ended by then may never end."""
AFTERMATH_SECONDS = MINUTE
"""How long GitHub's merge state is given to follow the last check."""
AUDITS_PER_IDLE_TIME = 24
"""A thread that has been idle for a day is audited hourly: most is taken back soon, or never."""
LONGEST_UNAUDITED = 23 * HOUR

_UNQUEUED = "id NOT IN (SELECT id FROM fetch_queue)"


def horizon(store: Store, repo_ids: Collection[str], now: GitHubTime) -> GitHubTime:
    """The moment up to which pulses and audits count as due. Few full requests cost the least."""
    if any(due(store, repo_ids, now) for due in (audits_due, closed_due, open_due)):
        return GitHubTime(now + GATHERING_SECONDS)
    return now


def open_due(store: Store, repo_ids: Collection[str], now: GitHubTime | None) -> list[str]:
    """The ids of the open threads that are due, longest due first; without a time, of all."""
    rows = store.run(
        f"SELECT id, kind, pulsed_at FROM threads WHERE repo_id {AMONG} AND is_open = 1"
        f" AND {_UNQUEUED} ORDER BY kind = 'pull' DESC, updated_at DESC",
        json_list(repo_ids),
    )
    due_at = {}
    for rank, (thread_id, kind, pulsed_at) in enumerate(rows):
        is_hot = kind == "pull" and rank < HOT_PULLS
        interval = HOT_SECONDS if is_hot else COLD_SECONDS
        if now is None or now - pulsed_at >= interval:
            due_at[thread_id] = pulsed_at + interval
    return sorted(due_at, key=due_at.__getitem__)


def watched_due(store: Store, repo_ids: Collection[str], now: GitHubTime) -> dict[str, str]:
    """The latest watched pull requests, each with its repository's id, once one of them is due.

    They go together, so that they share a request.
    """
    rows = store.run(
        "SELECT id, repo_id, pulsed_at FROM threads INDEXED BY threads_watched"
        f" WHERE watch_until > ? AND is_open AND repo_id {AMONG} AND {_UNQUEUED}"
        " ORDER BY watch_until DESC LIMIT ?",
        now,
        json_list(repo_ids),
        WATCHED_PULLS,
    ).fetchall()
    if all(now - pulsed_at < WATCH_SECONDS for _, _, pulsed_at in rows):
        return {}
    return {thread_id: repo_id for thread_id, repo_id, _ in rows}


def watch(store: Store, thread: Thread, since: GitHubTime, now: GitHubTime) -> None:
    """Have a pull request watched while it is under test, and was active not long ago."""
    if thread.is_under_test:
        sql = "UPDATE threads SET watch_until = max(coalesce(watch_until, 0), ?) WHERE id = ?"
        store.run(sql, since + LONGEST_WATCH, thread.id)
    else:
        sql = "UPDATE threads SET watch_until = ?1 WHERE id = ?2 AND watch_until > ?1"
        store.run(sql, now + AFTERMATH_SECONDS, thread.id)


def closed_due(store: Store, repo_ids: Collection[str], now: GitHubTime) -> list[str]:
    """The closed threads that are due: hourly for a day, while their last checks still end."""
    return store.column(
        f"SELECT id FROM threads WHERE repo_id {AMONG} AND {_UNQUEUED}"
        " AND NOT is_open AND pulsed_at < updated_at + 86400 AND pulsed_at <= ?",
        json_list(repo_ids),
        now - COLD_SECONDS,
    )


def undecided(store: Store, repo_ids: Collection[str], now: GitHubTime) -> list[str]:
    """The pull requests of which GitHub has lately begun to work out whether they can be merged."""
    return store.column(
        f"SELECT id FROM threads WHERE undecided_at > ? AND +repo_id {AMONG} AND {_UNQUEUED}",
        now - SETTLE,
        json_list(repo_ids),
    )


def audits_due(store: Store, repo_ids: Collection[str], now: GitHubTime) -> list[str]:
    """The threads, open or closed, whose texts are due to be held against GitHub's."""
    return store.column(
        f"SELECT id FROM threads WHERE repo_id {AMONG} AND audit_at <= ? AND {_UNQUEUED}"
        " ORDER BY audit_at",
        json_list(repo_ids),
        now,
    )


def repos_to_audit(store: Store, but: Collection[str], now: GitHubTime) -> list[str]:
    """The ids of the repositories, apart from some, in which an audit is due."""
    return store.column(
        f"SELECT id FROM repos r WHERE id NOT {AMONG}"
        " AND EXISTS (SELECT 1 FROM threads WHERE repo_id = r.id AND audit_at <= ?)",
        json_list(but),
        now,
    )


def put_off_audits(store: Store, repo_id: str, now: GitHubTime) -> None:
    """Leave alone for a while the threads of a repository that GitHub does not show."""
    store.update("threads", {"audit_at": now + LONGEST_UNAUDITED}, repo_id=repo_id)


def mark_done(store: Store, thread_id: str, now: GitHubTime, *, undecided: bool) -> None:
    """Record that GitHub has confirmed a thread, and whether it has yet to judge its merge."""
    store.run(
        "UPDATE threads SET pulsed_at = ?1,"
        " undecided_at = iif(?2, iif(undecided_at > ?1 - ?3, undecided_at, ?1), NULL)"
        " WHERE id = ?4",
        now,
        undecided,
        SETTLE,
        thread_id,
    )


def mark_audited(store: Store, thread: Thread, now: GitHubTime) -> None:
    """Record that a thread's texts stand. That confirms one that is no longer pulsed."""
    wait = (now - thread.updated_at) // AUDITS_PER_IDLE_TIME
    audit_at = now + min(max(wait, HOT_SECONDS), LONGEST_UNAUDITED)
    store.run(
        "UPDATE threads SET audit_at = ?1,"
        " pulsed_at = iif(is_open OR pulsed_at < updated_at + 86400, pulsed_at, ?2) WHERE id = ?3",
        audit_at,
        now,
        thread.id,
    )
