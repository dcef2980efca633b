"""The record of what people have asked to have done on GitHub."""

from bot.model.actions import Errand
from bot.store.database import Store
from bot.store.encoding import dump, load
from bot.times import DAY, LocalTime

KEEP_SECONDS = 30 * DAY
"""How long a finished action's key is kept: a button may be pressed again much later."""


def add(store: Store, errand: Errand, repo_id: str, due_at: LocalTime) -> None:
    """Record an errand, to be taken up at that time if it is still unfinished."""
    too_old = errand.asked_at - KEEP_SECONDS
    store.run("DELETE FROM actions WHERE due_at IS NULL AND asked_at < ?", too_old)
    row = {
        "key": errand.key,
        "user": errand.user,
        "repo_id": repo_id,
        "thread_id": errand.action.thread_id,
        "asked_at": errand.asked_at,
        "due_at": due_at,
        "errand": dump(errand),
    }
    store.insert("actions", row)


def save(store: Store, errand: Errand, due_at: LocalTime) -> None:
    """Record how far an errand has come."""
    store.update("actions", {"errand": dump(errand), "due_at": due_at}, key=errand.key)


def is_finished(store: Store, key: str) -> bool:
    """Whether the request of this key has been carried out."""
    return bool(store.row("SELECT 1 FROM actions WHERE key = ? AND due_at IS NULL", key))


def unfinished(store: Store, user: str) -> dict[str, Errand]:
    """A person's errands whose outcome is not known, by key."""
    sql = "SELECT key, errand FROM actions WHERE due_at IS NOT NULL AND user = ?"
    return {key: load(Errand, text) for key, text in store.run(sql, user)}


def due(store: Store, now: LocalTime, longest_wait: int) -> list[Errand]:
    """The errands to take up, oldest first. A wait beyond the longest is a clock's mistake."""
    texts = store.column(
        "SELECT errand FROM actions INDEXED BY unfinished_actions"
        " WHERE due_at IS NOT NULL AND due_at NOT BETWEEN ?1 + 1 AND ?1 + ?2 ORDER BY asked_at",
        now,
        longest_wait,
    )
    return [load(Errand, text) for text in texts]


def finish(store: Store, key: str) -> None:
    """Keep only that a request has been carried out, and none of its words."""
    store.update("actions", {"errand": None, "due_at": None}, key=key)


def remove(store: Store, key: str) -> None:
    """Forget a request that came to nothing, so that it can be made again."""
    store.run("DELETE FROM actions WHERE key = ?", key)
