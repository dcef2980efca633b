"""Who is away, and where that shows. An absence is kept among its person's settings."""

from collections.abc import Iterable

from bot.model.people import Absence, Preferences
from bot.store.database import Store
from bot.store.encoding import load

_ABSENT = """SELECT user, preferences FROM preferences WHERE instr(preferences, '"absence"')"""
_NAMING = """
    SELECT id FROM threads WHERE is_open AND (
        instr(lower(thread), json_quote(?1)) OR instr(lower(summary), json_quote(?1))
    )
"""


def every(store: Store) -> dict[str, Absence]:
    """By person: the absences that no catch-up has ended yet."""
    found = {}
    for user, text in store.run(_ABSENT):
        if absence := load(Preferences, text).absence:
            found[user] = absence
    return found


def threads_naming(store: Store, logins: Iterable[str]) -> set[str]:
    """The ids of the open threads in which one of these logins has a part."""
    found: set[str] = set()
    for login in logins:
        found.update(store.column(_NAMING, login))
    return found
