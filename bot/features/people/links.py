"""Admins linking other people to their logins."""

import re
from collections.abc import Mapping

from bot.core import Bot
from bot.model.audiences import Person
from bot.model.people import Source
from bot.privacy import visible_repos
from bot.store import people, threads
from bot.summary.bots import is_bot
from config import names
from config.errors import Mistake, Problem
from config.typed import folded

_PERSON = re.compile(r"@[UW][A-Z0-9]+|.+@.+")


def require_admin(bot: Bot, user: str) -> None:
    """Raise a Problem unless this person is an admin."""
    if not bot.is_admin(user):
        command = bot.settings.command
        raise Problem(
            f"Only admins see and change everyone's links. {command} link LOGIN sets yours."
        )


def source_of_claim(bot: Bot, user: str, login: str) -> Source:
    """What a person's claim to a login is worth. One that a sign-in belies is refused."""
    if not bot.environment.can_sign_in:
        return "self"
    command = bot.settings.command
    own = bot.keyring.login(user)
    if own == login:
        return "verified"
    if own:
        raise Problem(f"You are signed in as {own}. For another login, type {command} signin.")
    verified = people.verified_as(bot.store, login)
    if user in verified:
        return "verified"
    if verified:
        raise Problem(f"Someone has signed in as {login}. If it is yours, type {command} signin.")
    return "self"


def link_people(bot: Bot, admin: str, logins: Mapping[str, str | None]) -> None:
    """Link each Slack id to its login; None removes its link."""
    require_admin(bot, admin)
    with bot.store.transaction():
        for user, login in logins.items():
            if login:
                people.link(bot.store, user, login, "admin")
            else:
                people.unlink(bot.store, user)


def unlinked_logins(bot: Bot, admin: str) -> list[str]:
    """The people with an open pull request or a review to give who have no link, busiest first."""
    require_admin(bot, admin)
    linked = {login for _, login, _ in people.links(bot.store)}
    repo_ids = [repo.id for repo in visible_repos(bot, Person(admin))]
    seen = threads.busiest_logins(bot.store, repo_ids)
    return [login for login in seen if login not in linked and not is_bot(login, bot.policy)]


def parse_pairs(bot: Bot, text: str) -> dict[str, str | None]:
    """Logins by Slack id, from `login=@person` either way round. The login `none` unlinks."""
    words = re.findall(r"[^\s=,;:]+", folded(text).replace("mailto:", ""))
    pairs: dict[str, str | None] = {}
    for index in range(0, len(words), 2):
        person, login = _person_and_login(words[index : index + 2])
        user = bot.slack.find_person(names.person(person))
        if user is None:
            raise Mistake(f"Nobody in Slack has the address {person}; nothing was changed.")
        pairs[user] = None
        if login.lower() != "none":
            pairs[user] = names.typed_login(login)
    return pairs


def _person_and_login(pair: list[str]) -> tuple[str, str]:
    if len(pair) == 2:
        first, second = pair
        if _PERSON.fullmatch(second):
            return second, first
        if _PERSON.fullmatch(first):
            return first, second
    raise Mistake(f'"{" ".join(pair)}" is not a pair. Write octocat=@ada; nothing was changed.')
