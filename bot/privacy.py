"""Who may see which repository and thread. Every surface asks here, at the moment it sends.

Where Slack cannot say who is in a channel, these raise a Problem; the caller must show nothing.
"""

from collections.abc import Iterable, Sequence
from typing import assert_never

from bot.core import Bot
from bot.model.audiences import Audience, Channel, Operator, Person
from bot.model.signins import Role
from bot.model.subscriptions import Subscription
from bot.model.threads import Item, Repo
from bot.routing.filters import surely_passes
from bot.store import subscriptions, teams
from config.names import names_repo

Grants = dict[str, list[Subscription]]
"""By repository id: the subscriptions through which it is seen."""


def is_restricted(bot: Bot, repo: Repo) -> bool:
    """Whether it is closed to the world: private, or "public" on an Enterprise Server."""
    is_server = "/api/" in f"{bot.environment.github_api_url}/".partition("//")[2]
    return repo.private or is_server or not repo.url.startswith("https://github.com/")


def may_see(bot: Bot, repo: Repo, audience: Audience) -> bool:
    """Whether an audience may be shown a repository. Not all of its threads need be open to it."""
    return bool(visible_among(bot, [repo], audience))


def may_see_thread(bot: Bot, item: Item, audience: Audience) -> bool:
    """Whether an audience may be shown a thread."""
    return bool(visible_threads(bot, [item], audience))


def visible_repos(bot: Bot, audience: Audience, channel: str | None = None) -> list[Repo]:
    """The subscribed repositories that an audience may see: a channel's, or if it has none, all."""
    store = bot.store
    if channel and (own := subscriptions.of_channel(store, channel)):
        return visible_among(bot, subscriptions.repos_of(store, own), audience)
    return visible_among(bot, subscriptions.all_repos(store), audience)


def visible_among(bot: Bot, repos: Sequence[Repo], audience: Audience) -> list[Repo]:
    """Those of the repositories that an audience may see."""
    grants = _grants(bot, repos, audience)
    return [repo for repo in repos if repo.id not in grants or grants[repo.id]]


def visible_threads(bot: Bot, items: Iterable[Item], audience: Audience) -> list[Item]:
    """Those of the threads that an audience may see.

    To guests and people from other organisations, their channels' filters are a boundary.
    """
    items = list(items)
    grants = _grants(bot, {item.repo for item in items}, audience)
    if not grants:
        return items
    rosters = teams.with_linked_logins(bot.store)
    visible = []
    for item in items:
        granting = grants.get(item.repo.id)
        if granting == []:
            continue
        is_selected = granting is None or any(
            surely_passes(item.thread, each.filters, rosters) for each in granting
        )
        if is_selected or not _is_bound_by_filters(bot, audience):
            visible.append(item)
    return visible


def is_filtered_for(bot: Bot, repos: Sequence[Repo], audience: Audience) -> bool:
    """Whether some threads of these repositories may be closed to an audience that sees them."""
    for granting in _grants(bot, repos, audience).values():
        if granting and all(each.filters for each in granting):
            return _is_bound_by_filters(bot, audience)
    return False


def carries(bot: Bot, subscription: Subscription, repo: Repo) -> bool:
    """Whether a subscription may bring a repository that it covers into its channel."""
    if not is_restricted(bot, repo):
        return True
    return _is_entitled(subscription, repo) and not lacks_external(bot, subscription)


def lacks_external(bot: Bot, subscription: Subscription) -> bool:
    """Whether its channel is shared with another organisation, and nobody has agreed to that."""
    return not subscription.external and bot.slack.is_shared(subscription.channel)


def is_in_doubt(bot: Bot, repo: Repo, user: str, *, ask_anew: bool = False) -> bool:
    """Whether a person may be entitled to it in a way that cannot be checked at present.

    The bot is then out of one of its channels, or GitHub does not say what their sign-in may read.
    """
    if not is_restricted(bot, repo):
        return False
    if bot.environment.can_sign_in and not bot.roles.of(user, [repo.id]):
        return True
    covering = subscriptions.of_repo(bot.store, repo.id)
    channels = {each.channel for each in covering if _is_entitled(each, repo)}
    if ask_anew:
        return any(bot.slack.channel(channel) is None for channel in channels)
    return not all(map(bot.slack.is_reachable, channels))


def is_withheld_in_doubt(bot: Bot, repo: Repo, user: str) -> bool:
    """Whether a person is not shown it, though asking anew cannot rule out that they may be."""
    return not may_see(bot, repo, Person(user)) and is_in_doubt(bot, repo, user, ask_anew=True)


def may_read(bot: Bot, repo: Repo, user: str) -> bool:
    """Whether a person is signed in, and GitHub lets them read a repository."""
    return _role(bot, repo, user) != "none"


def may_write(bot: Bot, repo: Repo, user: str) -> bool:
    """Whether a person is signed in, and GitHub lets them write to a repository."""
    return _role(bot, repo, user) == "write"


def _role(bot: Bot, repo: Repo, user: str) -> Role:
    if not bot.environment.can_sign_in:
        return "none"
    return bot.roles.of(user, [repo.id]).get(repo.id, "none")


def _is_entitled(subscription: Subscription, repo: Repo) -> bool:
    return subscription.trusted or not repo.private


def _grants(bot: Bot, repos: Iterable[Repo], audience: Audience) -> Grants:
    """The grants for those repositories that are not open to the audience anyway."""
    closed = [repo for repo in repos if not _is_open_to(bot, repo, audience)]
    if not closed:
        return {}
    covering = subscriptions.covering(bot.store, [repo.id for repo in closed])
    entitled = {}
    for repo in closed:
        entitled[repo.id] = [each for each in covering[repo.id] if _is_entitled(each, repo)]
    reaching = _reaching(bot, {each for own in entitled.values() for each in own}, audience)
    grants = {}
    for repo_id, own in entitled.items():
        grants[repo_id] = [each for each in own if each in reaching]
    for repo_id in _read_on_github(bot, grants, audience):
        del grants[repo_id]
    return grants


def _read_on_github(bot: Bot, grants: Grants, audience: Audience) -> list[str]:
    """Those that a signed-in person may read anyway. GitHub is asked only where that matters."""
    if not isinstance(audience, Person) or not bot.login_of(audience.id):
        return []
    is_bound = _is_bound_by_filters(bot, audience)
    wanting = [repo_id for repo_id, granting in grants.items() if is_bound or not granting]
    roles = bot.roles.of(audience.id, wanting)
    return [repo_id for repo_id, role in roles.items() if role != "none"]


def _is_open_to(bot: Bot, repo: Repo, audience: Audience) -> bool:
    """Whether an audience sees a repository whatever is subscribed."""
    if isinstance(audience, Operator) or not is_restricted(bot, repo):
        return True
    if isinstance(audience, Channel):
        return False
    is_listed = any(names_repo(pattern, repo.name) for pattern in bot.settings.workspace_may_see)
    return (is_listed or not repo.private) and bot.slack.member(audience.id).is_full


def _reaching(bot: Bot, entitled: set[Subscription], audience: Audience) -> set[Subscription]:
    """Those of the subscriptions whose restricted repositories reach an audience."""
    match audience:
        case Operator():
            return entitled
        case Channel():
            own = {each for each in entitled if each.channel == audience.id}
        case Person():
            channels = bot.slack.channels_with(audience.id, {each.channel for each in entitled})
            own = {each for each in entitled if each.channel in channels}
            if own and bot.slack.member(audience.id).is_full:
                return own  # in their own views, whoever else is in the channel
        case _:
            assert_never(audience)
    return {each for each in own if not lacks_external(bot, each)}


def _is_bound_by_filters(bot: Bot, audience: Audience) -> bool:
    match audience:
        case Operator():
            return False
        case Channel():
            return bot.slack.is_shared(audience.id) or bot.slack.has_guests(audience.id)
        case Person():
            return not bot.slack.member(audience.id).is_full
        case _:
            assert_never(audience)
