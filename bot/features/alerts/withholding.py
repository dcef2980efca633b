"""Tells a person, once, that alerts from a private repository are kept from them."""

from collections.abc import Iterable

from bot.core import Bot
from bot.model.audiences import Person
from bot.model.threads import Repo
from bot.outbox.notices import tell_once
from bot.privacy import may_see
from bot.render.document import notice
from bot.store import people, teams

WITHHELD = notice(
    "Some of your GitHub alerts are being withheld: they are from a private repository, and you "
    "are in no channel that is subscribed to it. Ask an admin to add you to one."
)


def tell_withheld(bot: Bot, user: str, repo: Repo, names: Iterable[str]) -> None:
    """Queue the notice, if they may not see a repository in which these names were called."""
    if not may_see(bot, repo, Person(user)) and _is_vouched_for(bot, user, names):
        tell_once(bot.store, "withheld", user, [user], WITHHELD)


def _is_vouched_for(bot: Bot, user: str, names: Iterable[str]) -> bool:
    """Whether a name is theirs by a link that someone else made. Anyone can claim any login."""
    linked = people.logins(bot.store, user)
    vouched = {login for login, source in linked.items() if source != "self"} | {user}
    rosters = teams.rosters(bot.store)
    return any(vouched.intersection(rosters.get(name, [name])) for name in names)
