"""What a repository's latest merges show of how many approvals it wants."""

from bot.model.threads import Thread
from bot.store.database import Store
from bot.summary.thread.approval import habit_in

_LATEST = 30
"""The closed pull requests that are looked at."""
_APPROVALS = """(
    SELECT count(*) FROM json_each(summary, '$.verdicts')
    WHERE json_extract(value, '$.stance') = 'approved' AND json_extract(value, '$.outsider') IS NULL
)"""
"""How many from the project have approved a row of `threads`."""


def bearing_on(store: Store, thread: Thread) -> int | None:
    """The habit that an open pull request goes by, unless its branch has a rule."""
    if not thread.is_open or thread.review_decision is not None:
        return None
    return _usual_approvals(store, thread.repo_id)


def swayed_by(store: Store, thread: Thread) -> int | None:
    """Its repository's habit, if it is a closed pull request and so may change that."""
    if thread.kind != "pull" or thread.is_open:
        return None
    return _usual_approvals(store, thread.repo_id)


def dependants(store: Store, repo_id: str) -> set[str]:
    """The ids of the open pull requests whose turn may depend on the habit."""
    sql = "SELECT id FROM threads WHERE repo_id = ? AND is_open = 1 AND kind = 'pull'"
    return set(store.column(f"{sql} AND {_APPROVALS} > 0", repo_id))


def _usual_approvals(store: Store, repo_id: str) -> int | None:
    counts = store.column(
        f"SELECT {_APPROVALS} FROM (SELECT thread, summary FROM threads"
        " WHERE repo_id = ? AND is_open = 0 AND kind = 'pull'"
        " ORDER BY updated_at DESC, number DESC LIMIT ?)"
        " WHERE json_extract(thread, '$.state') = 'merged' OR json_extract(summary, '$.landed')",
        repo_id,
        _LATEST,
    )
    return habit_in(counts)
