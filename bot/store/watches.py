"""Who follows, has muted or has snoozed which thread."""

from bot.model.people import Watch
from bot.store.database import Store
from bot.times import DAY, LocalTime


def users(store: Store, thread_id: str, watch: Watch) -> frozenset[str]:
    """The people who watch a thread in this way."""
    sql = "SELECT user FROM watches WHERE thread_id = ? AND watch = ?"
    return frozenset(store.column(sql, thread_id, watch))


def thread_ids(store: Store, user: str, watch: Watch) -> frozenset[str]:
    """The threads that a person watches in this way."""
    sql = "SELECT thread_id FROM watches WHERE user = ? AND watch = ?"
    return frozenset(store.column(sql, user, watch))


def add(
    store: Store, user: str, thread_id: str, watch: Watch, until: LocalTime | None = None
) -> None:
    """Begin a watch. Only a snooze has an end."""
    row = {"user": user, "thread_id": thread_id, "watch": watch, "until": until}
    store.insert("watches", row, "replace")


def remove(store: Store, user: str, thread_id: str, watch: Watch) -> None:
    """End a watch, if there is one."""
    store.run(
        "DELETE FROM watches WHERE user = ? AND thread_id = ? AND watch = ?", user, thread_id, watch
    )


def snoozes_over(store: Store, now: LocalTime) -> list[tuple[str, str, LocalTime]]:
    """The snoozes that have run out: the person, the thread and the end of each.

    None lasts two days, so one that seems to was set by a clock that was ahead.
    """
    sql = "SELECT user, thread_id, until FROM watches WHERE until NOT BETWEEN ? AND ?"
    return store.run(sql, now + 1, now + 2 * DAY).fetchall()
