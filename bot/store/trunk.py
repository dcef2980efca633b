"""The order of a default branch's commits, and so what was merged between two of them."""

import json
from collections.abc import Collection, Sequence

from bot.model.landings import Landing, TrunkCommit
from bot.model.repo_events import Push
from bot.model.threads import Item
from bot.store import events, reports, threads, upsets
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list, load
from bot.times import GitHubTime

MOST_COMMITS = 2000
"""How many are kept of each repository."""

_LINE = f"""
    WITH RECURSIVE line (sha, parent, pulls, depth) AS (
        SELECT sha, parent, pulls, 1 FROM trunk WHERE repo_id = ?1 AND sha = ?2 AND sha != ?3
        UNION ALL
        SELECT t.sha, t.parent, t.pulls, depth + 1
        FROM line CROSS JOIN trunk t ON t.repo_id = ?1 AND t.sha = line.parent
        WHERE t.sha != ?3 AND depth < {MOST_COMMITS}
    )
    SELECT sha, parent, pulls FROM line ORDER BY depth DESC
"""


def save(store: Store, repo_id: str, commits: Sequence[TrunkCommit], now: GitHubTime) -> None:
    """Store a stretch of history, which comes newest first."""
    if not commits:
        return
    upsets.add(store, repo_id)
    store.run_many(
        "INSERT INTO trunk (repo_id, sha, parent, pulls, read_at) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT DO UPDATE SET"
        " parent = iif(parent = '', ?3, parent), pulls = iif(?4 = '[]', pulls, ?4)",
        [(repo_id, each.sha, each.parent, json_list(each.pulls), now) for each in commits[::-1]],
    )
    store.run(
        "DELETE FROM trunk WHERE seq IN"
        " (SELECT seq FROM trunk WHERE repo_id = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)",
        repo_id,
        MOST_COMMITS,
    )


def between(store: Store, repo_id: str, old: str, new: str) -> list[Landing] | None:
    """What came after the commit `old`, up to `new`, oldest first. None where that is unknown.

    It is known only where `new` descends from `old` on the default branch, by first parents.
    """
    if old == new:
        return []
    line = _line(store, repo_id, new, stop=old)
    if not line or line[0].parent != old:
        return None
    return _landings(store, repo_id, line)


def at(store: Store, repo_id: str, sha: str) -> list[Landing]:
    """What brought one commit to the default branch. Empty where that is unknown."""
    sql = "SELECT parent FROM trunk WHERE repo_id = ? AND sha = ?"
    parent = store.value(sql, repo_id, sha) or ""
    return _landings(store, repo_id, _line(store, repo_id, sha, stop=parent))


def contains(store: Store, sha: str, item: Item) -> bool:
    """Whether a commit of the default branch is known to have a pull request's merge behind it."""
    thread = item.thread
    line = _line(store, thread.repo_id, sha, stop="")
    return any(thread.id in each.pulls or each.sha == thread.landed_as for each in line)


def _line(store: Store, repo_id: str, sha: str, stop: str) -> list[TrunkCommit]:
    """A commit and its first parents, oldest first, as far as they are stored or up to `stop`."""
    rows = store.run(_LINE, repo_id, sha, stop)
    return [TrunkCommit(sha, parent, tuple(json.loads(pulls))) for sha, parent, pulls in rows]


def _landings(store: Store, repo_id: str, line: list[TrunkCommit]) -> list[Landing]:
    """One for each pull request, however many commits it brought, and one for each other commit."""
    items = threads.get_many(store, {pull for commit in line for pull in commit.pulls})
    untied = [commit.sha for commit in line if not commit.pulls]
    direct = _pushed(store, repo_id, untied) | _landed(store, repo_id, untied)
    found: dict[str, Landing] = {}
    for commit in line:
        for pull in commit.pulls:
            found[pull] = _merge(store, commit.sha, items.get(pull))
        if not commit.pulls:
            found[commit.sha] = direct.get(commit.sha, Landing(commit.sha))
    return list(found.values())


def _merge(store: Store, sha: str, item: Item | None) -> Landing:
    if item is None:
        return Landing(sha)
    history = events.of_thread(store, item.thread.id)
    merger = next((event.actor for event in history if event.kind == "merged"), "")
    return Landing(sha, merger, item)


def _pushed(store: Store, repo_id: str, shas: Collection[str]) -> dict[str, Landing]:
    texts = store.column(
        "SELECT event FROM repo_events WHERE repo_id = ? AND kind = 'push'"
        f" AND json_extract(event, '$.to_default_branch') AND json_extract(event, '$.sha') {AMONG}",
        repo_id,
        json_list(shas),
    )
    pushes = [load(Push, text) for text in texts]
    return {push.sha: Landing(push.sha, push.actor, push=push) for push in pushes}


def _landed(store: Store, repo_id: str, shas: Collection[str]) -> dict[str, Landing]:
    """The pull requests that a merge bot pushed as these commits, and closed."""
    if not shas:
        return {}
    items = reports.landed_as(store, repo_id, shas)
    return {item.thread.landed_as: Landing(item.thread.landed_as, item=item) for item in items}
