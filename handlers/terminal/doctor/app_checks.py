"""Checks of the GitHub App, of sign-in and of the webhook, for `doctor` and `init`."""

from collections.abc import Iterator, Mapping

from bot.core import Bot
from bot.github import grants
from bot.github.apps import Installation, Registration
from bot.github.device_flow import DeviceFlow
from bot.github.grants import PERMISSIONS, Level
from bot.model.signins import Tokens
from bot.render.phrases import count
from bot.signins.sealing import unseal
from bot.store import signins
from config.environment import SHORTEST_SECRET, Environment, port_number
from config.errors import Problem
from config.github_ids import client_id
from handlers.terminal.doctor.findings import Finding


def installations(bot: Bot) -> Iterator[Finding]:
    """What each of the App's installations has been granted."""
    try:
        registration = bot.github.registration()
        installed = bot.github.installations()
    except Problem as problem:
        yield Finding("warn", f"The App's permissions were not checked. {problem}")
        return
    for each in installed:
        yield from _granted(each, registration, acting=bot.environment.can_sign_in)


def sign_in_app(bot: Bot) -> str:
    """Check the Client ID, and that it is of the App that reads."""
    chosen = bot.environment.github_app_client_id
    if bot.environment.github_app_id:
        return own_client_id(chosen, bot.github.registration())
    client_id(chosen)
    return (
        "GITHUB_APP_CLIENT_ID is set. Without GITHUB_APP_ID and its key, that App's "
        "installations and write permissions cannot be checked."
    )


def own_client_id(chosen: str, registration: Registration) -> str:
    """Check that a Client ID is this App's."""
    client_id(chosen)
    if not registration.client_id:
        return "GITHUB_APP_CLIENT_ID is set. This server does not say whether it is this App's."
    if chosen != registration.client_id:
        raise Problem(
            f"GITHUB_APP_CLIENT_ID is not this App's Client ID, which is {registration.client_id}."
        )
    return "GITHUB_APP_CLIENT_ID belongs to this App."


def device_flow(bot: Bot) -> str:
    """Check that GitHub hands out a sign-in code. Nobody sees it, and it expires."""
    DeviceFlow(bot.github.base_url, bot.environment.github_app_client_id).begin()
    return "The App's device flow is on, so people can sign in."


def secret(bot: Bot, *, has_database: bool) -> Finding:
    """Whether PULLBRIEF_SECRET will do, and opens the stored sign-ins."""
    try:
        bot.environment.sealing_secret()
    except Problem as problem:
        return Finding("FAIL", str(problem))
    if not (has_database and (users := signins.users(bot.store))):
        return Finding("ok", "PULLBRIEF_SECRET is set.")
    stored = count(len(users), "stored sign-in")
    if locked := sum(not _opens(bot, user) for user in users):
        return Finding(
            "warn",
            f"PULLBRIEF_SECRET does not open {locked} of {stored}. Put the earlier secret back, "
            f"or have those people type {bot.settings.command} signin again.",
        )
    return Finding("ok", f"PULLBRIEF_SECRET opens {stored}.")


def webhook(environment: Environment) -> Iterator[Finding]:
    """What there is to say of PORT and of the webhook's secret."""
    try:
        port = port_number(environment.port or "0")
    except Problem as problem:
        yield Finding("FAIL", str(problem))
        return
    if not environment.github_webhook_secret:
        return
    if unreachable := environment.webhook_problem:
        yield Finding("FAIL", unreachable)
    elif len(environment.github_webhook_secret) < SHORTEST_SECRET:
        advice = f"Use {SHORTEST_SECRET} or more random characters, here and on GitHub."
        yield Finding("warn", f"GITHUB_WEBHOOK_SECRET is short enough to guess. {advice}")
    else:
        yield Finding("ok", f"The service takes GitHub's webhooks at /github on port {port}.")


def _opens(bot: Bot, user: str) -> bool:
    """Without the keyring, which needs GitHub's credentials: those may be what is wrong."""
    stored = signins.get(bot.store, user)
    return stored is None or bool(unseal(bot.environment.pullbrief_secret, user, Tokens, stored[1]))


def _granted(place: Installation, registration: Registration, *, acting: bool) -> Iterator[Finding]:
    subject = f"On {place.owner}, the App"
    if place.is_suspended:
        yield Finding("warn", f"{subject} is suspended. An owner can undo that: {place.url}")
        return
    if place.granted is None:
        yield Finding("note", f"{subject} has permissions that GitHub does not list.")
        return
    wanted = grants.wanted(acting=acting, of_organization=place.is_of_organization)
    lacking = grants.missing(wanted, place.granted)
    unasked = grants.missing(lacking, registration.asked)
    if unaccepted := {name: lacking[name] for name in lacking if name not in unasked}:
        advice = f"An owner must accept that: {place.url}"
        yield Finding("warn", f"{subject} still waits for {_listed(unaccepted)}. {advice}")
    if unasked:
        advice = f"Add that, and have an owner accept it: {registration.settings_url}/permissions"
        yield Finding("warn", f"{subject} lacks {_listed(unasked)}. {advice}")
    if not lacking:
        yield Finding("ok", f"{subject} has every permission that it needs.")


def _listed(levels: Mapping[str, Level]) -> str:
    described = []
    for name, level in levels.items():
        permission = PERMISSIONS[name]
        described.append(f"{permission.label} ({level}, for {permission.purpose(level)})")
    return ", ".join(described)
