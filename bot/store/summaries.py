"""Keeps stored readings and summaries in step with the code and the policy that make them.

A store has one policy, which all its processes use. It is the service's. Only where no service
has ever run does it follow the config of a command.
"""

from bot.model.summaries import VERSION, Policy
from bot.store import repo_events
from bot.store.database import Store
from bot.store.encoding import dump, load

THREADS_PER_TRANSACTION = 200


def stored_policy(store: Store) -> Policy:
    """The policy under which this store's summaries are made."""
    return load(Policy, store.value("SELECT policy FROM summarizer") or "{}")


def propose(store: Store, policy: Policy) -> None:
    """Make a command's policy the store's, unless a service has set one."""
    if _is_set_by_service(store) or policy == stored_policy(store):
        return
    with store.transaction():
        if not _is_set_by_service(store):  # one may have started while we waited
            _change_policy(store, policy)


def impose(store: Store, policy: Policy) -> None:
    """Make the service's policy the store's. The caller holds the service's lock."""
    with store.transaction():
        _change_policy(store, policy)
        store.update("summarizer", {"set_by_service": True}, id=1)


def keep_current(store: Store) -> None:
    """Work them out again if the summarizer or the policy has changed. GitHub is not asked."""
    _ensure_row(store)
    version, policy, is_applied = store.row("SELECT version, policy, is_applied FROM summarizer")
    if version == VERSION and is_applied:
        return
    if version != VERSION:
        repo_events.reread_releases(store)
    _summarize_all(store, reread=version != VERSION)
    # A policy that has been set meanwhile remains to be applied.
    store.update("summarizer", {"version": VERSION, "is_applied": True}, policy=policy)


def _is_set_by_service(store: Store) -> bool:
    return bool(store.value("SELECT set_by_service FROM summarizer"))


def _ensure_row(store: Store) -> None:
    if not store.row("SELECT 1 FROM summarizer"):
        store.insert("summarizer", {"id": 1, "version": 0, "policy": dump(Policy())}, "ignore")


def _change_policy(store: Store, policy: Policy) -> None:
    _ensure_row(store)
    if policy != stored_policy(store):
        store.update("summarizer", {"policy": dump(policy), "is_applied": False}, id=1)


def _summarize_all(store: Store, *, reread: bool) -> None:
    from bot.store import saving, saving_events  # Markdown is slow to import, and seldom needed

    # The closed ones first: open pull requests go by the habit that those show.
    thread_ids = store.column("SELECT id FROM threads ORDER BY is_open")
    for start in range(0, len(thread_ids), THREADS_PER_TRANSACTION):
        with store.transaction():
            policy = stored_policy(store)
            for thread_id in thread_ids[start : start + THREADS_PER_TRANSACTION]:
                if reread:
                    saving_events.reread(store, thread_id)
                saving.summarize_again(store, thread_id, policy)
