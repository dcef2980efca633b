"""What the reports read: merges, releases, and the course of each review."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from bot.model.repo_events import Release
from bot.model.reports import Course
from bot.model.threads import Item
from bot.store import threads
from bot.store.bookmarks import Bookmark
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list, load
from bot.times import GitHubTime

_OPENED_AT = "json_extract(t.thread, '$.created_at')"
_CLOSED_AT = "json_extract(t.thread, '$.closed_at')"
_IS_MERGED = threads.is_merged("t")
_IS_DRAFT = """(
    json_extract(t.thread, '$.state') = 'draft' OR json_extract(t.thread, '$.closed_as_draft') IS 1
)"""
_ENDED = """t.id IN (
    SELECT thread_id FROM events INDEXED BY events_by_repo
    WHERE kind = ? AND repo_id = ? AND seq > ? AND seq <= ? AND at >= ? AND NOT deleted
)"""
_REVIEWING = (
    "e.kind IN ('comment', 'review', 'review_comment', 'ready_for_review', 'convert_to_draft')"
)
"""The condition of the index `events_of_reviewing`, which a query has to repeat to use it."""
_READY_AT = f"""coalesce((
    SELECT iif(e.kind = 'ready_for_review', e.at, {_OPENED_AT})
    FROM events e INDEXED BY events_of_reviewing
    WHERE e.thread_id = t.id AND {_REVIEWING} AND NOT e.deleted
        AND e.kind IN ('ready_for_review', 'convert_to_draft')
    ORDER BY e.at LIMIT 1
), iif({_IS_DRAFT}, NULL, {_OPENED_AT}))"""
"""Its first change to or from a draft tells how it was opened. Without one, it is as it was."""
_COURSES = f"""
    SELECT t.id, t.repo_id, t.author, t.owner,
        {_OPENED_AT}, {_READY_AT}, {_CLOSED_AT}, {_IS_MERGED}, {_IS_DRAFT}
    FROM threads t INDEXED BY threads_by_repo
    WHERE t.repo_id {AMONG} AND t.is_open IN (0, 1) AND t.kind = 'pull'
        AND (t.is_open OR t.updated_at >= ?) AND {_OPENED_AT} < ?
"""
_TALK = f"""
    SELECT e.thread_id, e.actor, e.at FROM events e INDEXED BY events_of_reviewing
    WHERE e.thread_id {AMONG} AND {_REVIEWING} AND NOT e.deleted AND e.at < ?
        AND e.kind NOT IN ('ready_for_review', 'convert_to_draft')
    ORDER BY e.thread_id, e.at
"""

Talk = Iterable[tuple[str, str, GitHubTime]]
"""Comments and reviews in time order: the thread's id, who wrote, and when."""


def merged_between(
    store: Store, repo_ids: Iterable[str], since: GitHubTime, until: GitHubTime
) -> list[Item]:
    """The pull requests that were merged or landed in a window."""
    return threads.select(
        store,
        f"NOT t.is_open AND t.kind = 'pull' AND t.repo_id {AMONG}"
        f" AND {_CLOSED_AT} >= ? AND {_CLOSED_AT} < ? AND {_IS_MERGED}",
        json_list(repo_ids),
        since,
        until,
    )


def merged_after(store: Store, repo_id: str, start: Bookmark, last_seq: int) -> list[Item]:
    """Those whose merge was stored after a bookmark, whenever it happened."""
    stretch = (repo_id, start.seq, last_seq, start.floor)
    merged = threads.select(store, _ENDED, "merged", *stretch)
    closed = threads.select(store, _ENDED, "closed", *stretch)
    return merged + [item for item in closed if item.summary.landed]


def landed_as(store: Store, repo_id: str, shas: Iterable[str]) -> list[Item]:
    """The pull requests that a merge bot pushed as these commits, and closed."""
    where = f"t.repo_id = ? AND NOT t.is_open AND json_extract(t.thread, '$.landed_as') {AMONG}"
    return threads.select(store, where, repo_id, json_list(shas))


def releases(store: Store, repo_id: str) -> list[Release]:
    """All of a repository's stored releases, oldest first."""
    sql = "SELECT event FROM repo_events WHERE repo_id = ? AND kind = 'release' ORDER BY at, seq"
    return [load(Release, text) for text in store.column(sql, repo_id)]


def courses(
    store: Store, repo_ids: Iterable[str], since: GitHubTime, until: GitHubTime
) -> list[Course]:
    """The pull requests that are open, or in which anything may have happened in a window."""
    return [Course(*row) for row in store.run(_COURSES, json_list(repo_ids), since, until)]


def talk(store: Store, thread_ids: Iterable[str], until: GitHubTime) -> Iterator[tuple[str, Talk]]:
    """The ids of those threads in which anyone wrote before a moment, each with its talk."""
    return groupby(store.run(_TALK, json_list(thread_ids), until), key=itemgetter(0))
