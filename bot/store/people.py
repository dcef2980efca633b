"""Who is who, and each person's settings."""

from collections.abc import Iterable, Mapping

from bot.model.people import Preferences, Source
from bot.store.database import Store
from bot.store.encoding import dump, load
from bot.times import LocalTime


def links(store: Store) -> list[tuple[str, str, Source]]:
    """Every link: the Slack user, the GitHub login, and who linked them."""
    return store.run("SELECT user, login, source FROM links ORDER BY login, user").fetchall()


def logins(store: Store, user: str) -> dict[str, Source]:
    """A person's logins, each with who linked it."""
    rows = store.run("SELECT login, source FROM links WHERE user = ? ORDER BY source DESC", user)
    return dict(rows.fetchall())


def link(store: Store, user: str, login: str, source: Source) -> None:
    """Link a person to a login. It replaces their earlier link from Slack, and nobody else's."""
    with store.transaction():
        unlink(store, user)
        store.insert("links", {"user": user, "login": login, "source": source})


def verify(store: Store, user: str, login: str) -> list[str]:
    """Link a person who has proved a login. Gives the others whose links from Slack that ends."""
    sql = "DELETE FROM links WHERE login = ? AND source IN ('self', 'admin') RETURNING user"
    with store.transaction():
        link(store, user, login, "verified")
        return store.column(sql, login)


def verified_as(store: Store, login: str) -> list[str]:
    """Those who have proved that a login is theirs."""
    return store.column("SELECT user FROM links WHERE login = ? AND source = 'verified'", login)


def unlink(store: Store, user: str) -> None:
    """Remove a person's link, unless it is the config's."""
    store.run("DELETE FROM links WHERE user = ? AND source != 'config'", user)


def replace_configured(store: Store, pairs: Iterable[tuple[str, str]]) -> None:
    """Make these pairs of user and login the config's links."""
    with store.transaction():
        store.run("DELETE FROM links WHERE source = 'config'")
        for user, login in pairs:
            store.insert("links", {"user": user, "login": login, "source": "config"}, "ignore")


def user_with_address(store: Store, address: str) -> str | None:
    """The Slack user that an email address was once found to belong to."""
    user: str | None = store.value("SELECT user FROM addresses WHERE address = ?", address)
    return user


def save_address(store: Store, address: str, user: str) -> None:
    """Remember whom an email address belongs to."""
    store.insert("addresses", {"address": address, "user": user}, "replace")


def dm(store: Store, user: str, bot_user: str) -> str | None:
    """The id of a person's DM with this bot, if it is known."""
    channel: str | None = store.value(
        "SELECT channel FROM dms WHERE user = ? AND bot_user = ?", user, bot_user
    )
    return channel


def save_dm(store: Store, user: str, bot_user: str, channel: str) -> None:
    """Remember a person's DM with this bot."""
    store.insert("dms", {"user": user, "bot_user": bot_user, "channel": channel}, "replace")


def zone(store: Store, user: str) -> tuple[str, LocalTime] | None:
    """The name of a person's time zone, empty if they have none, and when Slack said so."""
    row: tuple[str, LocalTime] | None = store.row(
        "SELECT zone, read_at FROM zones WHERE user = ?", user
    )
    return row


def save_zone(store: Store, user: str, name: str, now: LocalTime) -> None:
    """Remember a person's time zone."""
    store.insert("zones", {"user": user, "zone": name, "read_at": now}, "replace")


def preferences(store: Store, user: str) -> Preferences:
    """A person's settings, or the defaults."""
    text = store.value("SELECT preferences FROM preferences WHERE user = ?", user)
    return load(Preferences, text or "{}")


def all_preferences(store: Store) -> dict[str, Preferences]:
    """The settings of everyone who has changed theirs."""
    rows = store.run("SELECT user, preferences FROM preferences")
    return {user: load(Preferences, text) for user, text in rows}


def save_preferences(store: Store, user: str, chosen: Preferences) -> None:
    """Replace a person's settings."""
    store.insert("preferences", {"user": user, "preferences": dump(chosen)}, "replace")


def add_commit_emails(store: Store, emails: Mapping[str, str]) -> None:
    """Note commit authors' addresses, by login. Only a login's first is kept."""
    for login, email in emails.items():
        store.insert("emails", {"login": login, "email": email}, "ignore")


def unchecked_emails(store: Store, most: int) -> list[tuple[str, str]]:
    """Logins with a commit's address that has not been looked up in Slack, in lower case."""
    return store.run(
        "SELECT lower(login), lower(email) FROM emails"
        " WHERE email != '' AND email NOT LIKE '%noreply%' LIMIT ?",
        most,
    ).fetchall()


def mark_email_checked(store: Store, login: str) -> None:
    """Blank a login's address, which has served its purpose."""
    store.update("emails", {"email": ""}, login=login)
