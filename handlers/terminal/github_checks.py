"""Checks of GitHub, for `doctor` and `init`. Each says what is well, or raises a Problem."""

from math import ceil

from bot.core import Bot
from bot.github import replies
from bot.github.batches import MOST_CONNECTIONS, Batches
from bot.github.meter import RESERVE, Feature
from bot.github.probe import list_owned
from bot.github.tasks import Task, ask, dig
from bot.sync.probing import NOT_FOUND
from bot.times import HOUR
from config.errors import Problem
from config.names import by_owner, wildcard_owner

_TOKEN_KINDS = {"ghp_": "a classic token", "github_pat_": "a fine-grained token"}


def github_token(bot: Bot, owner: str | None) -> str:
    """Check the token, or the App: on this owner, if it is installed there."""
    if bot.environment.github_app_id:
        return _app(bot, owner)
    client = bot.github.client("")
    client.ping()
    kind = _token_kind(bot.environment.github_token)
    if client.meter.scopes is None:
        return f"GITHUB_TOKEN is {kind}."
    return f"GITHUB_TOKEN is {kind} with the scopes {client.meter.scopes or '(none)'}."


def repositories(bot: Bot, patterns: list[str]) -> dict[str, int | Problem]:
    """How many repositories each pattern stands for."""
    found: dict[str, int | Problem] = {}
    for owner, own in by_owner(patterns).items():
        try:
            tasks = ((pattern, _count(pattern)) for pattern in own)
            for ended in Batches(bot.github.client(owner), tasks, patient=False):
                found |= dict(ended)
        except Problem as problem:
            found |= dict.fromkeys(own, problem)
    return found


def lacks(bot: Bot) -> list[str]:
    """Advice on what the token turned out not to give. Pullbrief works without."""
    lacking: set[Feature] = set()
    for meter in bot.github.meters.values():
        lacking |= meter.lacking
    return [replies.ADVICE[lack] for lack in sorted(lacking)]


def quota(bot: Bot, repository_count: int) -> str:
    """Check that the quota covers polling this many repositories."""
    meters = [meter for meter in bot.github.meters.values() if meter.limit]
    if not meters:
        return "This GitHub has no rate limit."
    per_poll = ceil(2 * repository_count / MOST_CONNECTIONS)
    hourly = per_poll * ceil(HOUR / bot.settings.poll_seconds)
    limit = sum(meter.limit for meter in meters)
    remaining = sum(meter.remaining for meter in meters)
    use = (
        f"Polling takes about {hourly:,} of {limit:,} points an hour, plus one for every 8 changes"
    )
    if hourly > limit * (1 - RESERVE):
        raise Problem(f"{use}, so it would be slowed down. Raise poll_seconds.")
    return f"{use}; {remaining:,} are left now."


def _app(bot: Bot, owner: str | None) -> str:
    owners = bot.github.installed_on()
    if not owners:
        raise Problem("The GitHub App is installed nowhere. Install it on your organization.")
    if owner not in owners:
        owner = owners[0]
    bot.github.client(owner).ping()
    return f"GitHub App {bot.environment.github_app_id} is installed on {', '.join(owners)}."


def _token_kind(token: str) -> str:
    for prefix, kind in _TOKEN_KINDS.items():
        if token.startswith(prefix):
            return kind
    return "a token"


def _count(pattern: str) -> Task[int]:
    """Count a pattern's repositories, reading a little of everything so that a lack shows."""
    if owner := wildcard_owner(pattern):
        owned = yield from list_owned(owner)
        if not owned:
            raise Problem("No such owner, or no repository that the token may read. Check both.")
        return len(owned)
    owner, _, name = pattern.partition("/")
    node = yield from ask("Probe", owner=owner, name=name, first=1)
    if node is None:
        raise Problem(NOT_FOUND)
    for pull in dig(node, "pullRequests.nodes"):
        yield from ask("Pull", pull["id"], first=1, recent=1)
    return 1
