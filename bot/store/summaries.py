"""Keeps stored readings and summaries in step with the code and the config that make them."""

from bot.model.summaries import VERSION, Policy
from bot.store import repo_events
from bot.store.database import Store
from bot.store.encoding import dump, load

THREADS_PER_TRANSACTION = 200


def keep_current(store: Store, policy: Policy) -> None:
    """Work them out again if the summarizer or the policy has changed. GitHub is not asked."""
    row = store.row("SELECT version, policy FROM summarizer")
    is_same_version = row is not None and row[0] == VERSION
    if is_same_version and load(Policy, row[1]) == policy:
        return
    if not is_same_version:
        repo_events.reread_releases(store)
    _summarize_all(store, policy, reread=not is_same_version)
    store.insert("summarizer", {"id": 1, "version": VERSION, "policy": dump(policy)}, "replace")


def _summarize_all(store: Store, policy: Policy, *, reread: bool) -> None:
    from bot.store import saving, saving_events  # Markdown is slow to import, and seldom needed

    thread_ids = store.column("SELECT id FROM threads")
    for start in range(0, len(thread_ids), THREADS_PER_TRANSACTION):
        with store.transaction():
            for thread_id in thread_ids[start : start + THREADS_PER_TRANSACTION]:
                if reread:
                    saving_events.reread(store, thread_id)
                saving.summarize_again(store, thread_id, policy)
