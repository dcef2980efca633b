"""Who a person in Slack is on GitHub, where that is sure enough to write it there."""

from bot.core import Bot
from bot.store import people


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
    """A person's name in Slack, in a form that mentions nobody on GitHub."""
    member = bot.slack.find_member(user)
    if member is None:
        return "someone"
    return member.name.replace("@", "")


def mention_of(bot: Bot, user: str) -> str:
    """`@login`, or else their plain name."""
    if login := login_for(bot, user):
        return f"@{login}"
    return name_of(bot, user)
