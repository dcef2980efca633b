"""The checks that `doctor` and `init` share. Each says what is well, or raises a Problem."""

from datetime import datetime
from math import ceil
from zoneinfo import ZoneInfo

from bot.core import Bot
from bot.github import replies
from bot.github.batches import MOST_CONNECTIONS, Batches
from bot.github.meter import RESERVE
from bot.github.probe import list_owned
from bot.github.tasks import Task, ask, dig
from bot.store import backups, outbox, threads
from bot.sync.probing import NOT_FOUND
from bot.times import HOUR
from config.errors import Problem
from config.manifest import SCOPES
from config.names import by_owner, wildcard_owner
from config.schedule import parse_schedule

_TOKEN_KINDS = {"ghp_": "a classic token", "github_pat_": "a fine-grained token"}


def github_token(bot: Bot, owner: str | None) -> str:
    access, token = bot.github, bot.environment.github_token
    if bot.environment.github_app_id:
        owners = access.installed_on()
        if not owners:
            raise Problem("The GitHub App is installed nowhere. Install it on your organization.")
        access.client(owner if owner in owners else owners[0]).ping()
        return f"GitHub App {bot.environment.github_app_id} is installed on {', '.join(owners)}."
    client = access.client("")
    client.ping()
    kind = next(
        (kind for start, kind in _TOKEN_KINDS.items() if token.startswith(start)), "a token"
    )
    scopes = f" with the scopes {client.meter.scopes or '(none)'}" * (
        client.meter.scopes is not None
    )
    return f"GITHUB_TOKEN is {kind}{scopes}."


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
    """What the token turned out not to give. Pullbrief works without."""
    lacking = {lack for meter in bot.github.meters.values() for lack in meter.lacking}
    return [replies.ADVICE[lack] for lack in sorted(lacking)]


def quota(bot: Bot, repositories: int) -> str:
    meters = [meter for meter in bot.github.meters.values() if meter.limit]
    hourly = ceil(2 * repositories / MOST_CONNECTIONS) * ceil(HOUR / bot.settings.poll_seconds)
    if not meters:
        return "This GitHub has no rate limit."
    limit, remaining = sum(m.limit for m in meters), sum(m.remaining for m in meters)
    use = (
        f"Polling takes about {hourly:,} of {limit:,} points an hour, plus one for every 8 changes"
    )
    if hourly > limit * (1 - RESERVE):
        raise Problem(f"{use}, so it would be slowed down. Raise poll_seconds.")
    return f"{use}; {remaining:,} are left now."


def bot_token(bot: Bot) -> str:
    if not bot.environment.need("slack_bot_token").startswith(("xoxb-", "xoxe.xoxb-")):
        raise Problem("SLACK_BOT_TOKEN should begin with xoxb-. Are the two Slack tokens swapped?")
    identity = bot.slack.identity()
    granted = {scope.strip() for scope in (identity["scopes"] or ",".join(SCOPES)).split(",")}
    if missing := sorted(SCOPES.keys() - granted):
        raise Problem(
            f"The Slack app lacks {', '.join(missing)}. Paste `pullbrief manifest` into its "
            "App Manifest page, and reinstall it."
        )
    return f"SLACK_BOT_TOKEN is @{identity['user']} in {identity['team']}."


def app_token(bot: Bot) -> str:
    bot.slack.socket_url(bot.environment.need("slack_app_token"))
    return "SLACK_APP_TOKEN opens Socket Mode."


def channel(bot: Bot, name_or_id: str) -> str:
    found = bot.slack.find_channel(name_or_id)
    name = f"#{found['name']}"
    if found.get("is_archived"):
        raise Problem(f"{name} is archived. Unarchive it, or subscribe another channel.")
    if found.get("is_member"):
        return f"Pullbrief is in {name}."
    if bot.environment.database.exists() and outbox.has_posted_to(bot.store, found["id"]):
        raise Problem(f"Pullbrief was removed from {name}. Type /invite @Pullbrief there.")
    return f"Pullbrief will join {name}."


def person(bot: Bot, id_or_email: str, role: str) -> str:
    user = bot.slack.find_person(id_or_email)
    member = next((each for each in bot.slack.everyone() if each.id == user), None)
    if member is None:
        raise Problem(f"{role}: no active person in Slack is {id_or_email}. Correct or remove it.")
    return f"{role} is @{member.name}."


def user_group(bot: Bot, team: str, id: str) -> str:
    if (members := bot.slack.group(id)) is None:
        raise Problem(f"{team}: Slack has no user group {id}. Copy its id from the group's ⋯ menu.")
    return f"{team} has {len(members)} members in Slack."


def next_digest(what: str, digest: str, zone: ZoneInfo, now: float) -> str:
    if (schedule := parse_schedule(digest)) is None:
        return f"{what}: no digest."
    due = datetime.fromtimestamp(schedule.next(now, zone), zone)
    return f"{what}: next digest {due:%a %Y-%m-%d %H:%M} ({zone})."


def database(bot: Bot) -> str:
    store = bot.store
    backups.check_integrity(store)
    return f"{store.path} holds {threads.total(store):,} threads in {store.path.stat().st_size / 1e6:.1f} MB."


def _count(pattern: str) -> Task[int]:
    """Reads a little of everything, so that a missing permission shows."""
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
