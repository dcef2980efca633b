"""The queue between syncing, in whichever process, and the service's routing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.model.alerts import Change
from bot.store import subscriptions
from bot.store.database import Store
from bot.store.encoding import AMONG, dump, json_list, load


@dataclass(frozen=True)
class ChangedThread:
    """A thread's waiting changes, in store order."""

    repo_id: str
    thread_id: str
    changes: list[Change] = field(default_factory=list)

    @property
    def rewritten_events(self) -> list[str]:
        """The ids of the events that were edited or deleted."""
        return [each.event_id for each in self.changes if each.what in ("edited", "deleted")]


def add(store: Store, repo_id: str, found: Sequence[Change]) -> None:
    """Queue changes. News from before every subscription concerns nobody, and is left out."""
    if not found:
        return
    earliest = subscriptions.earliest_beginning(store)
    if earliest is None:
        return
    with store.transaction():
        for change in found:
            if change.what != "new" or change.at > earliest:
                row = {"repo_id": repo_id, "thread_id": change.thread_id, "change": dump(change)}
                store.insert("changes", row)


def pending(store: Store) -> tuple[list[ChangedThread], int]:
    """The threads with waiting changes, and the position in the queue that those reach."""
    threads: dict[str, ChangedThread] = {}
    position = 0
    rows = store.run("SELECT seq, repo_id, thread_id, change FROM changes ORDER BY seq")
    for seq, repo_id, thread_id, text in rows:
        changed = threads.setdefault(thread_id, ChangedThread(repo_id, thread_id))
        changed.changes.append(load(Change, text))
        position = seq
    return list(threads.values()), position


def drop_up_to(store: Store, position: int, keeping: Iterable[str]) -> None:
    """Remove what has been routed. `keeping` holds the ids of threads that have to wait."""
    store.run(
        f"DELETE FROM changes WHERE seq <= ? AND thread_id NOT {AMONG}",
        position,
        json_list(keeping),
    )
