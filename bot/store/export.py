"""The store as JSON Lines."""

import heapq
from collections.abc import Collection, Iterator

from bot.store.database import Store
from bot.store.encoding import AMONG, json_list

_TIME = "strftime('%Y-%m-%dT%H:%M:%SZ', e.at, 'unixepoch')"
_THREAD_EVENTS = f"""
    SELECT e.seq, json_object(
        'repo', r.name, 'number', t.number, 'kind', e.kind, 'actor', e.actor, 'at', {_TIME},
        'url', e.url, 'subject', nullif(e.subject, ''),
        'state', iif(e.kind = 'commit', NULL, nullif(e.state, '')),
        'path', nullif(e.path, ''), 'line', e.line, 'body', e.body
    )
    FROM events e NOT INDEXED
    CROSS JOIN repos r ON r.id = e.repo_id
    CROSS JOIN threads t ON t.id = e.thread_id
    WHERE NOT e.deleted AND +e.repo_id {AMONG}
        AND (e.kind != 'review' OR e.has_text OR e.state != 'COMMENTED')
    ORDER BY e.seq
"""
_REPO_EVENTS = f"""
    SELECT e.seq, json_object(
        'repo', r.name, 'number', NULL, 'kind', e.kind,
        'actor', json_extract(event, '$.actor'), 'at', {_TIME}, 'url', json_extract(event, '$.url'),
        'subject', coalesce(json_extract(event, '$.name'), json_extract(event, '$.branch')),
        'state', iif(json_extract(event, '$.to_default_branch'), 'default', NULL),
        'path', NULL, 'line', NULL,
        'body', coalesce(json_extract(event, '$.notes'), json_extract(event, '$.headline'), '')
    )
    FROM repo_events e NOT INDEXED
    CROSS JOIN repos r ON r.id = e.repo_id
    WHERE +e.repo_id {AMONG}
    ORDER BY e.seq
"""
_PIPELINE_EVENTS = f"""
    SELECT e.seq, json_object(
        'repo', r.name, 'number', NULL, 'kind', e.kind,
        'actor', json_extract(event, '$.actor'), 'at', {_TIME},
        'url', coalesce(json_extract(event, '$.url'), r.url),
        'subject', coalesce(
            json_extract(event, '$.workflow'), json_extract(event, '$.environment'),
            json_extract(event, '$.branch')
        ),
        'state', coalesce(json_extract(event, '$.state'), json_extract(event, '$.what')),
        'path', NULL, 'line', NULL, 'body', ''
    )
    FROM pipeline_events e NOT INDEXED
    CROSS JOIN repos r ON r.id = e.repo_id
    WHERE +e.repo_id {AMONG}
    ORDER BY e.seq
"""


def json_lines(store: Store, repo_ids: Collection[str]) -> Iterator[str]:
    """Every event of these repositories, streamed in store order."""
    queries = (_THREAD_EVENTS, _REPO_EVENTS, _PIPELINE_EVENTS)
    for _, line in heapq.merge(*(store.run(sql, json_list(repo_ids)) for sql in queries)):
        yield line
