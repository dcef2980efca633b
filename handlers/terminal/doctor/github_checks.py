"""Checks of GitHub, for `doctor` and `init`. Each says what is well, or raises a Problem."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from math import ceil
from typing import TypeVar

from bot.core import Bot
from bot.features.glances import ACTIVE_SECONDS
from bot.github import replies
from bot.github.batches import MOST_CONNECTIONS, Batches
from bot.github.expiry import NEAR
from bot.github.meter import RESERVE, Feature
from bot.github.permissions import lacks_members, withheld
from bot.github.probe import list_owned
from bot.github.tasks import Task, ask, dig
from bot.sync.probing import NOT_FOUND
from bot.times import HOUR, MINUTE
from config.errors import Problem
from config.names import by_owner, wildcard_owner
from handlers.terminal.doctor.findings import Finding

T = TypeVar("T")

SAMPLED = 5
"""In how many repositories of `owner/*` a whole pull request is read."""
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


def expiry(bot: Bot) -> Finding | None:
    """When the token expires, if it does."""
    at = bot.github.token_expires_at()
    if at is None:
        return None
    when = f"{datetime.fromtimestamp(at, bot.settings.zone):%Y-%m-%d %H:%M %Z}"
    if at - bot.now() > NEAR:
        return Finding("ok", f"GITHUB_TOKEN expires on {when}.")
    return Finding("FAIL", f"GITHUB_TOKEN expires on {when}, and all news stops then. Renew it.")


def repositories(bot: Bot, patterns: list[str]) -> dict[str, int | Problem]:
    """How many repositories each pattern stands for, if every one of them can be read."""
    listed = _run(bot, {pattern: _names(pattern) for pattern in patterns})
    readable = [names for names in listed.values() if isinstance(names, list)]
    sampled = {name for names in readable for name in names[:SAMPLED]}
    tried = _run(bot, {name: _read(name, name in sampled) for names in readable for name in names})
    _try_feeds(bot, [name for names in readable for name in names[:1] if not tried[name]])
    return {pattern: _outcome(pattern, listed[pattern], tried) for pattern in patterns}


def lacks(bot: Bot, owners: Iterable[str]) -> list[Finding]:
    """What the token does not give, of these owners or of what was read. Pullbrief runs without."""
    lacking: set[Feature] = set()
    for meter in bot.github.meters.values():
        lacking |= meter.lacking
    findings = []
    for owner in owners:
        try:
            if lacks_members(bot.github.client(owner), owner):
                lacking.add("teams")
        except Problem as problem:
            findings.append(Finding("warn", f"The teams of {owner} were not checked. {problem}"))
    return findings + [Finding("warn", replies.ADVICE[lack]) for lack in sorted(lacking)]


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
    if bot.settings.polls_by_activity:
        return _quota_by_activity(per_poll, limit, remaining)
    if hourly > limit * (1 - RESERVE):
        raise Problem(f"{use}, so it would be slowed down. Raise poll_seconds.")
    return f"{use}; {remaining:,} are left now."


def _quota_by_activity(per_poll: int, limit: int, remaining: int) -> str:
    """Nothing needs fixing here, since the service stretches its beats by itself."""
    for_active = HOUR // ACTIVE_SECONDS
    hourly = for_active + per_poll * HOUR // MINUTE
    available = int(limit * (1 - RESERVE))
    if hourly <= available:
        return (
            f"Polling takes up to {hourly:,} of {limit:,} points an hour, "
            f"plus one for each poll that finds news; {remaining:,} are left now."
        )
    minutes = ceil(MINUTE * per_poll / max(available - for_active, available / 5))
    return (
        f"The quota of {limit:,} points an hour lets quiet repositories be polled only every "
        f"{minutes} minutes or so. Webhooks (GITHUB_WEBHOOK_SECRET) bring their news at once."
    )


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


def _run(bot: Bot, tasks: Mapping[str, Task[T]]) -> dict[str, T | Problem]:
    """The results of tasks, which are named by the repository or pattern that they read."""
    results: dict[str, T | Problem] = {}
    for owner, names in by_owner(tasks).items():
        own = ((name, tasks[name]) for name in names)
        try:
            for ended in Batches(bot.github.client(owner), own, patient=False):
                results |= dict(ended)
        except Problem as problem:
            results |= dict.fromkeys(names, problem)
    return results


def _names(pattern: str) -> Task[list[str]]:
    """A pattern's repositories. Private ones come first, since any token reads the public."""
    owner = wildcard_owner(pattern)
    if not owner:
        return [pattern]
    owned = yield from list_owned(owner)
    if not owned:
        raise Problem("No such owner, or no repository that the token may read. Check both.")
    owned.sort(key=lambda repo: not repo.private)
    return [repo.name.lower() for repo in owned]


def _read(name: str, with_a_pull: bool) -> Task[None]:
    """Read a little of what a sync would, so that a lack shows."""
    owner, _, short_name = name.partition("/")
    node = yield from ask("Probe", owner=owner, name=short_name, first=1)
    if node is None:
        raise Problem(NOT_FOUND)
    if with_a_pull:
        for pull in filter(None, dig(node, "pullRequests.nodes") or ()):
            yield from ask("Pull", pull["id"], first=1, recent=1)


def _try_feeds(bot: Bot, names: list[str]) -> None:
    """Ask for what a probe does not show, so that `lacks` can name its permission."""
    for owner, own in by_owner(names).items():
        client = bot.github.client(owner)
        for name in own[:SAMPLED]:
            with suppress(Problem):  # a sync says why, if it lasts
                client.meter.lacking |= set(withheld(client, name, ["runs", "activity"]))


def _outcome(
    pattern: str, names: list[str] | Problem, tried: Mapping[str, Problem | None]
) -> int | Problem:
    if isinstance(names, Problem):
        return names
    failed = [name for name in names if tried[name]]
    if not failed:
        return len(names)
    first = failed[0]
    if first == pattern:
        return Problem(tried[first])
    return Problem(f"{len(failed)} of {len(names)} cannot be read, such as {first}. {tried[first]}")
