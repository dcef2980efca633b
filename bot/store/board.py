"""Reading many open pull requests at once, without their whole summaries."""

from collections.abc import Iterable

from bot.model.board import OpenPull
from bot.model.threads import Thread
from bot.store import threads
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list, load

_ARE_OPEN = f"t.repo_id {AMONG} AND t.is_open = 1 AND t.kind = 'pull'"
_FIRST_TIME = "('FIRST_TIMER', 'FIRST_TIME_CONTRIBUTOR')"
_IS_FIRST = f"""CASE WHEN e.association IN {_FIRST_TIME} THEN NOT EXISTS (
    SELECT 1 FROM events said INDEXED BY events_by_speaker
        CROSS JOIN threads other ON other.id = said.thread_id
    WHERE lower(said.actor) = lower(t.author) AND (said.has_text OR said.kind = 'opened')
        AND said.kind = 'opened' AND other.repo_id = t.repo_id
        AND {threads.is_merged("other")}
) ELSE 0 END"""
"""GitHub's word is as old as the thread's last fetch, so a merge since then outdates it.

"NONE" proves nothing: it is also said of private members, and of commits by an unlinked address.
"""
_OPEN_PULLS = f"""
    SELECT json_object(
        'id', t.id, 'repo_id', t.repo_id, 'number', t.number, 'updated_at', t.updated_at,
        'author', t.author, 'owner', nullif(t.owner, ''),
        'url', json_extract(t.thread, '$.url'),
        'has_requests', json_type(t.thread, '$.requested') IS NOT NULL,
        'turn', json_extract(t.summary, '$.turn'),
        'chore', json_extract(t.summary, '$.chore'),
        'participants', json(coalesce(json_extract(t.summary, '$.participants'), '[]')),
        'is_first', {_IS_FIRST}
    )
    FROM threads t INDEXED BY threads_by_repo
        LEFT JOIN events e ON e.thread_id = t.id AND e.id = t.id
    WHERE {_ARE_OPEN}
"""


def open_pulls(store: Store, repo_ids: Iterable[str]) -> list[OpenPull]:
    """The open pull requests of these repositories, drafts too."""
    return [load(OpenPull, text) for text in store.column(_OPEN_PULLS, json_list(repo_ids))]


def open_threads(store: Store, repo_ids: Iterable[str]) -> Iterable[Thread]:
    """The same ones, with all that a filter may ask about."""
    sql = f"SELECT t.thread FROM threads t INDEXED BY threads_by_repo WHERE {_ARE_OPEN}"
    return (load(Thread, text) for text in store.column(sql, json_list(repo_ids)))
