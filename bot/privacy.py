"""Who may see a private repository. Every surface asks here, at the moment it sends."""

from bot.core import Bot
from bot.model import Repo
from bot.store import subscriptions
from config.names import names_repo

OPERATOR = "operator"
"""The audience of the terminal: whoever can read the database file anyway."""


def is_person(audience: str) -> bool:
    return audience.startswith(("U", "W"))


def may_see(bot: Bot, repo: Repo, audience: str) -> bool:
    """`audience` is a channel's id for what all of it sees, or a person's for what only they do.

    Raises a Problem where Slack cannot say who is a member; the caller must then show nothing.
    """
    if not repo.private or audience == OPERATOR:
        return True
    channels = subscriptions.trusted_channels(bot.store, repo.id)
    if not is_person(audience):
        return audience in channels
    open_to_all = any(names_repo(pattern, repo.name) for pattern in bot.settings.workspace_may_see)
    if open_to_all and bot.slack.member(audience).is_full:
        return True
    return any(audience in bot.slack.members(channel) for channel in channels)


def visible_repos(bot: Bot, audience: str, channel: str | None = None) -> list[Repo]:
    """The subscribed repositories that an audience may see: a channel's, or if it has none, all."""
    store = bot.store
    own = subscriptions.of_channel(store, channel) if channel else []
    repos = subscriptions.repos_of(store, own) if own else subscriptions.all_repos(store)
    return [repo for repo in repos if may_see(bot, repo, audience)]
