"""Reading threads with their summaries."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.model.summaries import Summary
from bot.model.syncing import Known
from bot.model.threads import Item, Link, Thread
from bot.store import events, repos
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list, load
from bot.times import GitHubTime

_AWAITING = f"""
    SELECT w.since, t.id, t.updated_at FROM waits w CROSS JOIN threads t ON t.id = w.thread_id
    WHERE w.name = ? AND +w.repo_id {AMONG} AND (w.name NOT LIKE '%/%' OR coalesce((
        SELECT e.kind FROM events e WHERE e.thread_id = t.id AND (
            e.kind = 'review_requested' AND e.subject = w.name COLLATE NOCASE
            OR e.kind = 'review' AND e.actor != t.author AND lower(e.actor) {AMONG}
        ) ORDER BY e.at DESC, e.kind = 'review' DESC LIMIT 1
    ), '') != 'review')
"""


class Wait(NamedTuple):
    """A pull request that waits for someone's review."""

    since: GitHubTime
    thread_id: str
    updated_at: GitHubTime


def is_merged(alias: str) -> str:
    """SQL for whether a row's pull request was merged, be it by a bot that only closed it."""
    merged = f"json_extract({alias}.thread, '$.state') = 'merged'"
    return f"({merged} OR json_extract({alias}.summary, '$.landed') IS 1)"


def select(store: Store, where: str, *values: object) -> list[Item]:
    """The threads that meet a condition on `t`. For this package's own use."""
    rows = store.run(
        f"SELECT t.thread, t.summary, {repos.COLUMNS}"
        f" FROM threads t CROSS JOIN repos r ON r.id = t.repo_id WHERE {where}",
        *values,
    )
    return [
        Item(repos.from_row(row[2:]), load(Thread, row[0]), load(Summary, row[1])) for row in rows
    ]


def get(store: Store, thread_id: str) -> Item | None:
    """The thread with this id."""
    return next(iter(select(store, "t.id = ?", thread_id)), None)


def get_many(store: Store, thread_ids: Iterable[str]) -> dict[str, Item]:
    """Those of these threads that are stored, by id."""
    return {item.thread.id: item for item in select(store, f"t.id {AMONG}", json_list(thread_ids))}


def in_order(store: Store, thread_ids: Collection[str]) -> list[Item]:
    """The same threads, in the order of their ids."""
    items = get_many(store, thread_ids)
    return [items[thread_id] for thread_id in thread_ids if thread_id in items]


def numbered(store: Store, repo_ids: Iterable[str], number: int, most: int = 6) -> list[Item]:
    """The threads of this number in these repositories: the open ones first, then the latest."""
    return select(
        store,
        f"t.number = ? AND +t.repo_id {AMONG} ORDER BY t.is_open DESC, t.updated_at DESC LIMIT ?",
        number,
        json_list(repo_ids),
        most,
    )


def at_path(store: Store, number: int, path: str) -> list[Item]:
    """The threads of this number whose address ends in a path, which is in lower case."""
    ending = "lower(substr(json_extract(t.thread, '$.url'), -length(?2)))"
    return select(store, f"t.number = ?1 AND {ending} = ?2", number, path)


def total(store: Store) -> int:
    """How many threads are stored."""
    return int(store.value("SELECT count(*) FROM threads"))


def fetched_at(store: Store, thread_id: str) -> GitHubTime:
    """When a thread was last fetched; 0 if never."""
    return GitHubTime(store.value("SELECT fetched_at FROM threads WHERE id = ?", thread_id) or 0)


def confirmed_at(store: Store, thread_id: str) -> GitHubTime:
    """When GitHub last showed that a thread exists, in a fetch or a pulse; 0 if never."""
    sql = "SELECT max(fetched_at, pulsed_at) FROM threads WHERE id = ?"
    return GitHubTime(store.value(sql, thread_id) or 0)


def known(store: Store, thread_id: str, *, with_events: bool = True) -> Known | None:
    """What a fetch of this thread need not read again."""
    row = store.row("SELECT thread, fetched_at, revision FROM threads WHERE id = ?", thread_id)
    if row is None:
        return None
    text, last_fetched_at, revision = row
    by_id = {}
    if with_events:
        by_id = {event.id: event for event in events.of_thread(store, thread_id)}
    return Known(load(Thread, text), last_fetched_at, revision, by_id)


def closed_by(store: Store, issue_id: str) -> list[Link]:
    """The pull requests that close an issue."""
    pulls = select(store, "t.id IN (SELECT thread_id FROM closes WHERE issue_id = ?)", issue_id)
    return [
        Link(pull.thread.id, pull.repo.id, pull.repo.name, pull.thread.number, pull.thread.url)
        for pull in pulls
    ]


def awaiting(
    store: Store, name: str, repo_ids: Iterable[str], teammates: Iterable[str] = ()
) -> list[Wait]:
    """What waits on a login or a team. A team's wait ends when one of `teammates` reviews."""
    rows = store.run(_AWAITING, name, json_list(repo_ids), json_list(teammates))
    return [Wait(*row) for row in rows]


def authored(store: Store, logins: Iterable[str], repo_ids: Iterable[str]) -> dict[str, GitHubTime]:
    """The last activity of the open pull requests that these people own, by id, latest first."""
    rows = store.run(
        "SELECT id, updated_at FROM threads INDEXED BY threads_by_owner"
        f" WHERE is_open AND kind = 'pull' AND owner {AMONG} AND +repo_id {AMONG}"
        " ORDER BY updated_at DESC",
        json_list(logins),
        json_list(repo_ids),
    )
    return dict(rows.fetchall())


def waiting_since_before(store: Store, repo_ids: Iterable[str], before: GitHubTime) -> list[Item]:
    """The pull requests there whose wait for a named reviewer began before that moment."""
    waiting = f"t.id IN (SELECT thread_id FROM waits WHERE repo_id {AMONG} AND since < ?)"
    return select(store, f"{waiting} ORDER BY r.name, t.id", json_list(repo_ids), before)


def awaited_teams(store: Store) -> list[str]:
    """The teams that any pull request waits on, in lower case."""
    return store.column("SELECT DISTINCT lower(name) FROM waits WHERE name LIKE '%/%'")


def busiest_logins(store: Store, repo_ids: Iterable[str]) -> list[str]:
    """Owners of open pull requests and awaited reviewers, in lower case, busiest first."""
    return [name for name in busiest_names(store, repo_ids) if "/" not in name]


def busiest_names(store: Store, repo_ids: Iterable[str]) -> list[str]:
    """The same, with the awaited teams."""
    return store.column(
        "SELECT lower(name) FROM (SELECT owner AS name, repo_id FROM threads"
        " WHERE is_open AND kind = 'pull' AND owner != ''"
        " UNION ALL SELECT name, repo_id FROM waits)"
        f" WHERE repo_id {AMONG} GROUP BY 1 ORDER BY count(*) DESC",
        json_list(repo_ids),
    )
