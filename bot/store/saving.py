"""Writing a thread as GitHub showed it, and what follows from that."""

from collections.abc import Iterable

from bot.model.alerts import Change
from bot.model.summaries import Policy, Summary, Turn
from bot.model.syncing import EPOCH, OVERLAP, SETTLE, Known, Snapshot
from bot.model.threads import Item, Thread
from bot.routing.states import states_reached
from bot.store import (
    changes,
    discussions,
    events,
    fetch_queue,
    habits,
    people,
    pulses,
    repos,
    saving_events,
    surroundings,
    threads,
    visibility,
)
from bot.store.database import Store
from bot.store.encoding import dump
from bot.store.summaries import stored_policy
from bot.summary.thread.kin import stackable_branch
from bot.summary.thread.summary import summarize
from bot.times import GitHubTime

_NOT_SUMMARIZED = Summary(Turn("nobody", (), EPOCH))
"""Stands in a new row until its summary is made, which needs the row to find its neighbours."""


def save_snapshot(store: Store, snapshot: Snapshot) -> None:
    """Store a fetch. One that was overtaken is dropped, and its thread stays in the fetch queue."""
    thread = snapshot.thread
    now = snapshot.fetched_at
    with store.transaction():
        known = threads.known(store, thread.id, with_events=False)
        if _is_overtaken(snapshot, known):
            return
        repos.save(store, visibility.no_more_open(store, snapshot.repo))
        found = saving_events.save(store, thread, snapshot.events)
        found += saving_events.delete(store, thread.id, snapshot.deleted, now)
        if found or known is None or known.thread != thread:
            changes.add(store, thread.repo_id, _without_old_news(store, thread, found))
            save_thread(store, thread, now)
        times = {"fetched_at": now, "settle_at": _settle_at(thread, now)}
        store.update("threads", times, id=thread.id)
        pulses.mark_done(store, thread.id, now, undecided=snapshot.undecided)
        pulses.mark_audited(store, thread, now)
        people.add_commit_emails(store, snapshot.emails)
        fetch_queue.remove_satisfied(store, thread.id, thread.updated_at, now)


def save_thread(store: Store, thread: Thread, now: GitHubTime) -> None:
    """Store a thread's state, summarize it and its neighbours anew, and note what is news."""
    before = threads.get(store, thread.id)
    # Read here, since the service may have restarted with another since this process began.
    policy = stored_policy(store)
    neighbours = surroundings.neighbours(store, before.thread) if before else set()
    earliest = _unseen_since(store, thread)
    habit = habits.swayed_by(store, thread)
    summary = _write_thread(store, thread, policy, now)
    if habit != habits.swayed_by(store, thread):
        neighbours |= habits.dependants(store, thread.repo_id)
    changes.add(store, thread.repo_id, _changes(before, thread, summary, earliest, now))
    update_neighbours(store, neighbours | surroundings.neighbours(store, thread), now)


def update_neighbours(store: Store, thread_ids: Iterable[str], now: GitHubTime) -> None:
    """Summarize threads anew after a change in another, and note what is news."""
    for before in threads.get_many(store, thread_ids).values():
        thread = before.thread
        summary = _write_summary(store, thread, stored_policy(store))
        if summary != before.summary:
            changes.add(store, thread.repo_id, _changes(before, thread, summary, now, now))


def summarize_again(store: Store, thread_id: str, policy: Policy) -> None:
    """Replace the summaries of a stored thread and its neighbours, without making news of it."""
    known = threads.known(store, thread_id, with_events=False)
    if known is None:
        return
    _write_thread(store, known.thread, policy, known.fetched_at)
    for item in threads.get_many(store, surroundings.neighbours(store, known.thread)).values():
        _write_summary(store, item.thread, policy)


def _without_old_news(store: Store, thread: Thread, found: list[Change]) -> list[Change]:
    """Leave out what a discussion did before its repository's were first read."""
    if thread.kind != "discussion":
        return found
    since = discussions.news_from(store, thread.repo_id)
    return [change for change in found if change.what != "new" or change.at > since]


def _unseen_since(store: Store, thread: Thread) -> GitHubTime:
    """The earliest time of a change of state, which has none of its own."""
    last_seen = store.value("SELECT pulsed_at + 1 FROM threads WHERE id = ?", thread.id)
    return GitHubTime(last_seen or thread.created_at)


def _changes(
    before: Item | None, thread: Thread, summary: Summary, earliest: GitHubTime, now: GitHubTime
) -> list[Change]:
    return [Change(thread.id, "state", now), *states_reached(before, thread, summary, earliest)]


def _is_overtaken(snapshot: Snapshot, known: Known | None) -> bool:
    """Whether another process stored the thread meanwhile, or a lagging replica answered."""
    if known is None:
        return snapshot.based_on != 0
    if known.revision != snapshot.based_on:
        return True
    is_older = snapshot.thread.updated_at < known.thread.updated_at
    return is_older and snapshot.fetched_at < known.fetched_at + OVERLAP


def _write_thread(store: Store, thread: Thread, policy: Policy, now: GitHubTime) -> Summary:
    revision = store.value("SELECT revision FROM threads WHERE id = ?", thread.id) or 0
    columns = {
        "repo_id": thread.repo_id,
        "number": thread.number,
        "kind": thread.kind,
        "is_open": thread.is_open,
        "author": thread.author,
        "base": thread.base,
        "stackable": stackable_branch(thread),
        "updated_at": thread.updated_at,
        "revision": revision + 1,
        "thread": dump(thread),
    }
    if revision:
        store.update("threads", columns, id=thread.id)
    else:
        first = {"fetched_at": now, "pulsed_at": now, "summary": dump(_NOT_SUMMARIZED)}
        store.insert("threads", {"id": thread.id, **first, **columns})
    _write_closed_issues(store, thread)
    return _write_summary(store, thread, policy)


def _write_summary(store: Store, thread: Thread, policy: Policy) -> Summary:
    """This leaves the revision alone, so that a fetch under way is not taken to be overtaken."""
    its_events = events.of_thread(store, thread.id)
    surroundings.write_reverts(store, thread, its_events)
    summary = summarize(thread, its_events, policy, surroundings.of(store, thread))
    store.update("threads", {"summary": dump(summary), "owner": summary.owner or ""}, id=thread.id)
    _write_waits(store, thread, summary)
    return summary


def _write_waits(store: Store, thread: Thread, summary: Summary) -> None:
    store.run("DELETE FROM waits WHERE thread_id = ?", thread.id)
    turn = summary.turn
    if thread.kind != "pull" or turn.role != "reviewers":
        return
    for name in turn.logins:
        row = {"name": name, "thread_id": thread.id, "repo_id": thread.repo_id, "since": turn.since}
        store.insert("waits", row, "ignore")


def _write_closed_issues(store: Store, thread: Thread) -> None:
    store.run("DELETE FROM closes WHERE thread_id = ?", thread.id)
    for issue in thread.closes:
        store.insert("closes", {"thread_id": thread.id, "issue_id": issue.id}, "ignore")


def _settle_at(thread: Thread, fetched_at: GitHubTime) -> GitHubTime | None:
    """When to fetch again: an unchanged `updatedAt` can hide a late event, or a second one."""
    if fetched_at <= thread.updated_at:
        return EPOCH  # the same second, so at the next poll
    settled_at = GitHubTime(thread.updated_at + SETTLE)
    if fetched_at < settled_at:
        return settled_at
    return None
