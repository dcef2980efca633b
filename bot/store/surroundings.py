"""What a summary needs from outside its thread: the repository, its habits, a stack and reverts."""

from collections.abc import Iterable, Sequence

from bot.model.events import Event
from bot.model.summaries import Related, Surroundings
from bot.model.threads import Item, Thread
from bot.store import habits, threads
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.summary.thread import kin


def of(store: Store, thread: Thread) -> Surroundings:
    """A thread's surroundings as they are stored. `write_reverts` must have seen the thread."""
    private = bool(store.value("SELECT private FROM repos WHERE id = ?", thread.repo_id))
    if thread.kind != "pull":
        return Surroundings(private)
    parent = _parent(store, thread)
    return Surroundings(
        private=private,
        parent=_related(parent) if parent else None,
        parent_is_open=bool(parent and parent.is_open),
        children=tuple(map(_related, _children(store, thread))),
        reverts=tuple(map(_related, _reverted(store, thread))),
        reverted_by=next(map(_related, _reverters(store, thread)), None),
        usual_approvals=habits.bearing_on(store, thread),
    )


def neighbours(store: Store, thread: Thread) -> set[str]:
    """The ids of the pull requests whose surroundings it may be part of."""
    if thread.kind != "pull":
        return set()
    found = [
        *_with_branch(store, thread, "stackable", thread.base),
        *_with_branch(store, thread, "base", kin.stackable_branch(thread)),
        *_reverted(store, thread),
        *(item.thread for item in _naming(store, thread)),
    ]
    return {each.id for each in found} - {thread.id}


def write_reverts(store: Store, thread: Thread, events: Sequence[Event]) -> None:
    """Note what a pull request says that it reverts, which need not be stored yet."""
    if thread.kind != "pull":
        return
    store.run("DELETE FROM reverts WHERE thread_id = ?", thread.id)
    numbers = next((event.reading.reverts for event in events if event.kind == "opened"), ())
    for name in kin.reverted_names(thread, numbers):
        store.insert("reverts", {"thread_id": thread.id, "repo_id": thread.repo_id, "name": name})


def _related(thread: Thread) -> Related:
    return Related(thread.id, thread.number, thread.url)


def _parent(store: Store, thread: Thread) -> Thread | None:
    return kin.parent_among(thread, _with_branch(store, thread, "stackable", thread.base))


def _children(store: Store, thread: Thread) -> list[Thread]:
    if not thread.is_open:
        return []
    on_top = _with_branch(store, thread, "base", kin.stackable_branch(thread))
    return [each for each in on_top if each.is_open and _parent(store, each) == thread]


def _with_branch(store: Store, thread: Thread, column: str, branch: str) -> list[Thread]:
    """The pull requests of a thread's repository that have this branch in a column."""
    if not branch:
        return []
    where = f"t.repo_id = ? AND t.{column} = ? AND t.{column} != '' ORDER BY t.number"
    return [item.thread for item in threads.select(store, where, thread.repo_id, branch)]


def _reverted(store: Store, revert: Thread) -> list[Thread]:
    """For each name that a revert gives, the latest merge before it that goes by that name."""
    found = []
    for name in store.column("SELECT name FROM reverts WHERE thread_id = ?", revert.id):
        merged = _merged(_named(store, revert.repo_id, name))
        earlier = [each for each in merged if each.number < revert.number]
        found += sorted(earlier, key=lambda each: each.number)[-1:]
    return found


def _reverters(store: Store, thread: Thread) -> list[Thread]:
    merged = _merged(_naming(store, thread))
    return [revert for revert in merged if thread in _reverted(store, revert)]


def _named(store: Store, repo_id: str, name: str) -> list[Item]:
    number = name.removeprefix("#")
    if name.startswith("#") and number.isdecimal():
        return threads.select(store, "t.number = ? AND +t.repo_id = ?", number, repo_id)
    where = "t.repo_id = ? AND t.is_open = 0 AND json_extract(t.thread, '$.title') = ?"
    return threads.select(store, where, repo_id, name)


def _naming(store: Store, thread: Thread) -> list[Item]:
    """The pull requests that say that they revert something by one of a thread's names."""
    if thread.is_open:
        return []
    where = f"t.id IN (SELECT thread_id FROM reverts WHERE repo_id = ? AND name {AMONG})"
    names = json_list(kin.names_of(thread))
    return threads.select(store, f"{where} ORDER BY t.number", thread.repo_id, names)


def _merged(items: Iterable[Item]) -> list[Thread]:
    return [item.thread for item in items if item.state == "merged"]
