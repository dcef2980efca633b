"""Who is who, and what each has chosen."""

import json
from collections.abc import Iterable
from dataclasses import replace

from bot.store.database import Store, among, dump, load
from bot.wishes import Preferences, Source, Watch


def links(store: Store) -> list[tuple[str, str, Source]]:
    """Slack user, GitHub login, and who linked them."""
    return store.run("SELECT user, login, source FROM links ORDER BY login, user").fetchall()


def logins(store: Store, user: str) -> dict[str, Source]:
    rows = store.run("SELECT login, source FROM links WHERE user = ? ORDER BY source DESC", user)
    return dict(rows.fetchall())


def link(store: Store, user: str, login: str, source: Source) -> None:
    """Replaces this person's earlier link from Slack, and nobody else's."""
    with store.transaction():
        unlink(store, user)
        store.run("INSERT INTO links VALUES (?, ?, ?)", user, login, source)


def unlink(store: Store, user: str) -> None:
    store.run("DELETE FROM links WHERE user = ? AND source != 'config'", user)


def replace_configured(store: Store, pairs: Iterable[tuple[str, str]]) -> None:
    with store.transaction():
        store.run("DELETE FROM links WHERE source = 'config'")
        store.run_many("INSERT OR IGNORE INTO links VALUES (?, ?, 'config')", pairs)


def preferences(store: Store, user: str) -> Preferences:
    text = store.value("SELECT preferences FROM preferences WHERE user = ?", user)
    return load(Preferences, text or "{}")


def all_preferences(store: Store) -> dict[str, Preferences]:
    return {user: load(Preferences, text) for user, text in store.run("SELECT * FROM preferences")}


def save_preferences(store: Store, user: str, chosen: Preferences) -> None:
    store.run("INSERT OR REPLACE INTO preferences VALUES (?, ?)", user, dump(chosen))


def watchers(store: Store, thread_id: str, watch: Watch) -> frozenset[str]:
    found = store.column(
        "SELECT user FROM watches WHERE thread_id = ? AND watch = ?", thread_id, watch
    )
    return frozenset(found)


def watched(store: Store, user: str, watch: Watch) -> list[str]:
    return store.column("SELECT thread_id FROM watches WHERE user = ? AND watch = ?", user, watch)


def watch(store: Store, user: str, thread_id: str, how: Watch, until: int | None = None) -> None:
    store.run("INSERT OR REPLACE INTO watches VALUES (?, ?, ?, ?)", user, thread_id, how, until)


def unwatch(store: Store, user: str, thread_id: str, how: Watch) -> None:
    store.run(
        "DELETE FROM watches WHERE user = ? AND thread_id = ? AND watch = ?", user, thread_id, how
    )


def skip_past_reminders(store: Store, now: int) -> None:
    """No morning DM or reminder that was due by now will be sent."""
    with store.transaction():
        store.run("DELETE FROM watches WHERE until <= ?", now)
        for user, chosen in all_preferences(store).items():
            save_preferences(store, user, replace(chosen, changed_at=now))


def snoozes_over(store: Store, now: int) -> list[tuple[str, str, int]]:
    return store.run("SELECT user, thread_id, until FROM watches WHERE until <= ?", now).fetchall()


def rosters(store: Store) -> dict[str, tuple[str, ...]]:
    """Each team's members: logins in lower case, or for a team in `[teams]` Slack ids."""
    rows = store.run("SELECT name, members FROM teams")
    return {name: tuple(json.loads(members)) for name, members in rows}


def teams(store: Store) -> dict[str, tuple[str, ...]]:
    """The rosters, with the logins that a user group's members are linked to."""
    linked = links(store)
    return {
        name: (*members, *(login for user, login, _ in linked if user in members))
        for name, members in rosters(store).items()
    }


def teams_read_since(store: Store, since: int) -> set[str]:
    return set(store.column("SELECT name FROM teams WHERE read_at >= ?", since))


def save_team(store: Store, name: str, members: Iterable[str], now: int) -> None:
    store.run("INSERT OR REPLACE INTO teams VALUES (?, ?, ?)", name, among(members), now)


def unchecked_emails(store: Store, most: int) -> list[tuple[str, str]]:
    return store.run(
        "SELECT lower(login), lower(email) FROM emails"
        " WHERE email != '' AND email NOT LIKE '%noreply%' LIMIT ?",
        most,
    ).fetchall()


def mark_email_checked(store: Store, login: str) -> None:
    store.run("UPDATE emails SET email = '' WHERE login = ?", login)
