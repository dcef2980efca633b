"""The threads that ask for a person, whoever's turn it is."""

from collections.abc import Iterable

from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime

_REQUESTED = f"""
    SELECT id, updated_at FROM threads INDEXED BY threads_with_requests
    WHERE is_open AND json_extract(thread, '$.requested') IS NOT NULL
        AND instr(lower(json_extract(thread, '$.requested')), json_quote(?)) AND repo_id {AMONG}
    ORDER BY updated_at DESC
"""
_MAYBE_ASKING = """
    SELECT DISTINCT e.thread_id FROM events e INDEXED BY events_that_ask
    WHERE (instr(e.reading, '"mentions"') OR instr(e.reading, '"question"')
            OR instr(e.reading, '"stuck"'))
        AND e.at >= ?3 AND +e.repo_id IN (SELECT value FROM json_each(?2)) AND lower(e.actor) != ?1
        AND (instr(e.reading, json_quote(?1)) OR e.thread_id IN (
            SELECT thread_id FROM events WHERE lower(actor) = ?1
                AND (has_text OR kind = 'opened')
            UNION ALL SELECT id FROM threads WHERE is_open AND kind = 'pull' AND owner = ?1
        ))
        AND EXISTS (
            SELECT 1 FROM threads t WHERE t.id = e.thread_id
                AND (t.is_open OR e.at > json_extract(t.thread, '$.closed_at'))
        )
"""


def requested_of(store: Store, login: str, repo_ids: Iterable[str]) -> dict[str, GitHubTime]:
    """The last activity of the open pull requests that ask a login for a review, latest first."""
    return dict(store.run(_REQUESTED, login, json_list(repo_ids)).fetchall())


def maybe_asking(store: Store, login: str, repo_ids: Iterable[str], since: GitHubTime) -> list[str]:
    """The threads with a recent mention of a login, or a question where it has a part."""
    return store.column(_MAYBE_ASKING, login, json_list(repo_ids), since)
