"""Reading threads with their summaries."""

from collections.abc import Iterable

from bot.model import Item, Link, Thread
from bot.snapshots import Known
from bot.store import events, repos
from bot.store.database import AMONG, Store, among, load
from bot.summary.shapes import Summary


def select(store: Store, where: str, *values: object) -> list[Item]:
    rows = store.run(
        f"SELECT {repos.COLUMNS}, t.thread, t.summary"
        f" FROM threads t CROSS JOIN repos r ON r.id = t.repo_id WHERE {where}",
        *values,
    )
    return [Item(repos.from_row(r[:4]), load(Thread, r[4]), load(Summary, r[5])) for r in rows]


def get(store: Store, id: str) -> Item | None:
    return next(iter(select(store, "t.id = ?", id)), None)


def get_many(store: Store, ids: Iterable[str]) -> dict[str, Item]:
    return {item.thread.id: item for item in select(store, f"t.id {AMONG}", among(ids))}


def numbered(store: Store, repo_ids: Iterable[str], number: int, most: int = 6) -> list[Item]:
    """The open ones first, then the latest."""
    return select(
        store,
        f"t.number = ? AND +t.repo_id {AMONG} ORDER BY t.is_open DESC, t.updated_at DESC LIMIT ?",
        *(number, among(repo_ids), most),
    )


def fetched_at(store: Store, id: str) -> int:
    return int(store.value("SELECT fetched_at FROM threads WHERE id = ?", id) or 0)


def known(store: Store, id: str, *, with_events: bool = True) -> Known | None:
    row = store.row("SELECT thread, fetched_at, revision FROM threads WHERE id = ?", id)
    if row is None:
        return None
    stored = events.of_thread(store, id) if with_events else ()
    return Known(load(Thread, row[0]), row[1], row[2], {event.id: event for event in stored})


def closed_by(store: Store, issue_id: str) -> list[Link]:
    """The pull requests that close an issue."""
    pulls = select(store, "t.id IN (SELECT thread_id FROM closes WHERE issue_id = ?)", issue_id)
    return [Link(p.thread.id, p.repo.id, p.repo.name, p.thread.number, p.thread.url) for p in pulls]


def awaiting(
    store: Store, name: str, repo_ids: Iterable[str], teammates: Iterable[str] = ()
) -> list[tuple[int, str, int]]:
    """Since when each pull request waits on a login or team, its id, and its last activity.

    A team's wait ends when one of `teammates` reviews.
    """
    return store.run(
        "SELECT w.since, t.id, t.updated_at FROM waits w CROSS JOIN threads t ON t.id = w.thread_id"
        f" WHERE w.name = ? AND +w.repo_id {AMONG} AND (w.name NOT LIKE '%/%' OR coalesce(("
        "  SELECT kind FROM events WHERE thread_id = t.id AND ("
        "   kind = 'review_requested' AND subject = w.name COLLATE NOCASE"
        f"   OR kind = 'review' AND actor != t.author AND lower(actor) {AMONG}"
        "  ) ORDER BY at DESC, kind = 'review' DESC LIMIT 1"
        " ), '') != 'review')",
        *(name, among(repo_ids), among(teammates)),
    ).fetchall()


def authored(store: Store, logins: Iterable[str], repo_ids: Iterable[str]) -> list[tuple[str, int]]:
    """Ids of these people's open pull requests, with their last activity, latest first."""
    return store.run(
        "SELECT id, updated_at FROM threads INDEXED BY threads_by_author"
        f" WHERE is_open AND is_pull AND author {AMONG} AND +repo_id {AMONG}"
        " ORDER BY updated_at DESC",
        *(among(logins), among(repo_ids)),
    ).fetchall()


def waiting_since_before(store: Store, repo_id: str, before: int) -> list[Item]:
    return select(
        store,
        "t.id IN (SELECT thread_id FROM waits WHERE repo_id = ? AND since < ?)",
        *(repo_id, before),
    )


def awaited_teams(store: Store) -> list[str]:
    return store.column("SELECT DISTINCT lower(name) FROM waits WHERE name LIKE '%/%'")


def prose(store: Store, ids: Iterable[str]) -> dict[str, str]:
    """Generated sentences, where the thread has not moved on since."""
    rows = store.run(
        "SELECT t.id, p.text FROM prose p JOIN threads t ON t.id = p.thread_id"
        f" AND t.updated_at = p.updated_at WHERE p.text != '' AND p.thread_id {AMONG}",
        among(ids),
    )
    return dict(rows.fetchall())


def busiest_logins(store: Store, repo_ids: Iterable[str]) -> list[str]:
    """Authors of open pull requests and awaited reviewers, in lower case."""
    return store.column(
        "SELECT lower(name) FROM (SELECT author AS name, repo_id FROM threads"
        " WHERE is_open AND is_pull UNION ALL SELECT name, repo_id FROM waits)"
        f" WHERE repo_id {AMONG} AND name NOT LIKE '%/%' GROUP BY 1 ORDER BY count(*) DESC",
        among(repo_ids),
    )
