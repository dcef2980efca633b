"""Who may see a private repository. Every surface asks here, at the moment it sends."""

from typing import assert_never

from bot.core import Bot
from bot.model.audiences import Audience, Channel, Operator, Person
from bot.model.threads import Repo
from bot.store import subscriptions
from config.names import names_repo


def may_see(bot: Bot, repo: Repo, audience: Audience) -> bool:
    """Whether an audience may be shown a repository.

    Raises a Problem where Slack cannot say who is a member; the caller must then show nothing.
    """
    if not repo.private:
        return True
    match audience:
        case Operator():
            return True
        case Channel():
            return audience.id in subscriptions.trusted_channels(bot.store, repo.id)
        case Person():
            return _person_may_see(bot, repo, audience.id)
        case _:
            assert_never(audience)


def visible_repos(bot: Bot, audience: Audience, channel: str | None = None) -> list[Repo]:
    """The subscribed repositories that an audience may see: a channel's, or if it has none, all."""
    store = bot.store
    if channel and (own := subscriptions.of_channel(store, channel)):
        repos = subscriptions.repos_of(store, own)
    else:
        repos = subscriptions.all_repos(store)
    return [repo for repo in repos if may_see(bot, repo, audience)]


def _person_may_see(bot: Bot, repo: Repo, user: str) -> bool:
    open_to_all = any(names_repo(pattern, repo.name) for pattern in bot.settings.workspace_may_see)
    if open_to_all and bot.slack.member(user).is_full:
        return True
    channels = subscriptions.trusted_channels(bot.store, repo.id)
    return any(user in bot.slack.members(channel) for channel in channels)
