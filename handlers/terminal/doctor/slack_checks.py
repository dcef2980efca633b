"""Checks of Slack, for `doctor` and `init`. Each says what is well, or raises a Problem."""

import math
from datetime import datetime

from bot.clock import local_now
from bot.core import Bot
from bot.model.subscriptions import Subscription
from bot.store import outbox
from config.errors import Problem
from config.manifest import LATER_EVENTS, SCOPES


def bot_token(bot: Bot) -> str:
    """Check the bot token and its scopes."""
    if not bot.environment.need("slack_bot_token").startswith(("xoxb-", "xoxe.xoxb-")):
        raise Problem("SLACK_BOT_TOKEN should begin with xoxb-. Are the two Slack tokens swapped?")
    identity = bot.slack.identity()
    if missing := _missing_scopes(identity["scopes"]):
        raise Problem(
            f"The Slack app lacks {', '.join(missing)}. Paste `pullbrief manifest` into its "
            "App Manifest page, and reinstall it."
        )
    return f"SLACK_BOT_TOKEN is @{identity['user']} in {identity['team']}."


def app_token(bot: Bot) -> str:
    """Check the app-level token, and that a WebSocket can be opened with it."""
    from bot.slack.socket_mode import try_socket

    try_socket(bot.slack, bot.environment.need("slack_app_token"))
    if not bot.environment.database.exists():  # a first set-up has today's manifest
        return "SLACK_APP_TOKEN opens Socket Mode."
    return (
        "SLACK_APP_TOKEN opens Socket Mode. Slack does not tell which events an app has: if a DM "
        f"to Pullbrief gets no answer, add {', '.join(LATER_EVENTS)} by pasting "
        "`pullbrief manifest` into its App Manifest page."
    )


def channel(bot: Bot, name_or_id: str) -> str:
    """Check that the bot can post in a channel."""
    with bot.slack.patience(math.inf):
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
    """Check that someone whom the config names is active in Slack."""
    user = bot.slack.find_person(id_or_email)
    member = bot.slack.find_member(user) if user else None
    if member and member.is_active:
        return f"{role} is @{member.name}."
    raise Problem(f"{role}: no active person in Slack is {id_or_email}. Correct or remove it.")


def user_group(bot: Bot, team: str, group_id: str) -> str:
    """Check an entry of `[teams]`."""
    members = bot.slack.group(group_id)
    if members is None:
        raise Problem(
            f"{team}: Slack has no user group {group_id}. Copy its id from the group's ⋯ menu."
        )
    return f"{team} has {len(members)} members in Slack."


def next_times(bot: Bot, subscription: Subscription) -> str:
    """When each of a subscription's schedules is next due, in words."""
    zone = bot.settings.zone_named(subscription.timezone)
    times = []
    for kind, schedule in subscription.schedules.items():
        due = datetime.fromtimestamp(schedule.next(local_now(), zone), zone)
        times.append(f"{kind} {due:%a %Y-%m-%d %H:%M}")
    if not times:
        return "no digest"
    return f"next {', '.join(times)} ({zone})"


def _missing_scopes(header: str | None) -> list[str]:
    if not header:
        return []  # Slack did not say
    granted = {scope.strip() for scope in header.split(",")}
    return sorted(SCOPES.keys() - granted)
