"""Names the permissions that a subscription's words need, and that the token lacks."""

from collections.abc import Iterable

from bot.core import Bot
from bot.github import replies
from bot.github.batches import run_one
from bot.github.client import Client
from bot.github.meter import Feature
from bot.github.permissions import withheld
from bot.github.probe import list_owned
from config.errors import Problem
from config.names import owner_in, wildcard_owner

_FEATURES: dict[str, Feature] = {
    "workflows": "runs",
    "deployments": "deployments",
    "discussions": "discussions",
    "branches": "activity",
}
"""By the word that asks for each."""


def missing_permissions(bot: Bot, pattern: str, live: Iterable[str]) -> list[str]:
    """A sentence or two for each kind of news that GitHub withholds. None if it does not answer."""
    words = {word.partition(":")[0] for word in live}
    needed = [feature for word, feature in _FEATURES.items() if word in words]
    if not needed:
        return []
    try:
        client = bot.github.client(owner_in(pattern))
        lacking = withheld(client, _sample(client, pattern), needed)
    except Problem:
        return []
    return [replies.ADVICE[each] for each in lacking]


def _sample(client: Client, pattern: str) -> str:
    """One of a pattern's repositories. `owner/*`, typed in Slack, stands for the public ones."""
    owner = wildcard_owner(pattern)
    if not owner:
        return pattern
    for repo in run_one(client, list_owned(owner)) or ():
        if not repo.private:
            return repo.name
    raise Problem(f"{owner} has no repository to try.")
