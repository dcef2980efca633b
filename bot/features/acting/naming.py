"""Who a person in Slack is on GitHub, where that is sure enough to write it there."""

import re

from bot.core import Bot
from bot.store import people

_MARKUP = re.compile(r"[@#&<>\[\]`*~\\|$!:]")
"""What would make more than words of a name: a mention, a link or a style."""


def login_for(bot: Bot, user: str) -> str | None:
    """A person's login: one that they have proved, that is vouched for, or that is theirs alone."""
    own = people.logins(bot.store, user)
    for source in ("verified", "config", "admin"):
        for login in own:
            if own[login] == source:
                return login
    others = {login for other, login, _ in people.links(bot.store) if other != user}
    return next((login for login in own if login not in others), None)


def name_of(bot: Bot, user: str) -> str:
    """A person's name in Slack, as plain words on GitHub, whatever they have put in it."""
    member = bot.slack.find_member(user)
    if member is None:
        return "someone"
    words = _MARKUP.sub(" ", member.name).split()
    return " ".join(words).lstrip("/ ") or "someone"  # bots obey a line such as /approve


def mention_of(bot: Bot, user: str) -> str:
    """`@login`, or else their plain name."""
    if login := login_for(bot, user):
        return f"@{login}"
    return name_of(bot, user)
