"""People's sign-ins, finished and begun. Their secrets are sealed before they come here."""

from bot.store.database import Store
from bot.times import LocalTime


def get(store: Store, user: str) -> tuple[str, bytes] | None:
    """A person's login and sealed tokens."""
    row: tuple[str, bytes] | None = store.row(
        "SELECT login, sealed FROM signins WHERE user = ?", user
    )
    return row


def users(store: Store) -> list[str]:
    """Everyone who has signed in."""
    return store.column("SELECT user FROM signins")


def save(store: Store, user: str, login: str, sealed: bytes) -> None:
    """Keep a person's tokens, in place of any earlier ones."""
    store.insert("signins", {"user": user, "login": login, "sealed": sealed}, "replace")


def remove(store: Store, user: str) -> None:
    """Erase a person's tokens."""
    store.run("DELETE FROM signins WHERE user = ?", user)


def code(store: Store, user: str) -> bytes | None:
    """The sealed code that waits for a person."""
    sealed: bytes | None = store.value("SELECT sealed FROM signin_codes WHERE user = ?", user)
    return sealed


def due_codes(store: Store, now: LocalTime, longest_wait: int) -> list[str]:
    """Whose codes GitHub may be asked about. A wait beyond the longest is a clock's mistake."""
    sql = "SELECT user FROM signin_codes WHERE ask_at NOT BETWEEN ?1 + 1 AND ?1 + ?2"
    return store.column(sql, now, longest_wait)


def save_code(store: Store, user: str, sealed: bytes, ask_at: LocalTime) -> None:
    """Keep a person's code, in place of any earlier one."""
    store.insert("signin_codes", {"user": user, "sealed": sealed, "ask_at": ask_at}, "replace")


def remove_code(store: Store, user: str) -> None:
    """Stop waiting for a person's code."""
    store.run("DELETE FROM signin_codes WHERE user = ?", user)
