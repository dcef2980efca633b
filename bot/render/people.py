"""People's settings, and their links to GitHub logins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.model.alerts import REASONS
from bot.model.people import Preferences, Source
from bot.render.absence import away_notice
from bot.render.document import Button, Line, Page, Part, Span, code, line, page
from bot.render.phrases import count
from bot.render.signins import SIGN_IN

_SOURCES: dict[Source, str] = {
    "config": " (from the config)",
    "admin": " (linked by an admin)",
    "self": "",
    "verified": " (verified)",
}


@dataclass(frozen=True)
class Account:
    """Who a person is on GitHub."""

    logins: Mapping[str, Source]
    signed_in_as: str | None
    can_sign_in: bool


def settings_page(account: Account, chosen: Preferences, command: str) -> Page:
    """A person's logins and choices, with buttons to change them and to sign in."""
    buttons = [Button("Change settings", "settings")]
    if account.can_sign_in and not account.signed_in_as:
        buttons.append(SIGN_IN)
    return page(
        line("Your settings", kind="heading"),
        away_notice(chosen.absence, command),
        line("GitHub login: ", _logins(account, command)),
        line("Alerts: ", _alerts(chosen)),
        line("Quiet hours: ", _quiet_hours(chosen)),
        line("Morning DM: ", _morning(chosen)),
        buttons=buttons,
    )


def people_lines(links: Sequence[tuple[str, str, Source]], command: str) -> list[Line]:
    """Who is linked to which login. Each link is a Slack id, a login and who made it."""
    lines = [
        line(count(len(links), "link"), kind="title"),
        line("To link several at once: ", code(f"{command} people octocat=@ada hubot=@grace")),
    ]
    for user, login, source in links:
        lines.append(line(login, " is ", Span(user, slack_id=user), _SOURCES[source]))
    return lines


def _logins(account: Account, command: str) -> Part:
    notes = {login: _SOURCES[source] for login, source in account.logins.items()}
    if account.signed_in_as:
        notes[account.signed_in_as] = " (signed in)"
    if notes:
        return ", ".join(login + note for login, note in notes.items())
    if account.can_sign_in:
        return ["none yet. Sign in, or type ", code(f"{command} link LOGIN")]
    return ["none yet. Type ", code(f"{command} link LOGIN")]


def _alerts(chosen: Preferences) -> str:
    if not chosen.off:
        return "all kinds"
    turned_off = "; ".join(_mid_sentence(REASONS[reason]) for reason in chosen.off)
    return f"all but these: {turned_off}"


def _mid_sentence(label: str) -> str:
    if label.startswith("I "):
        return label
    return label[0].lower() + label[1:]


def _quiet_hours(chosen: Preferences) -> str:
    if not chosen.quiet_from:
        return "none"
    return f"{chosen.quiet_from} to {chosen.quiet_until}"


def _morning(chosen: Preferences) -> str:
    if not chosen.morning:
        return "off"
    return f"workdays at {chosen.morning}"
