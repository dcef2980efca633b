"""People's settings, and their links to GitHub logins."""

from collections.abc import Mapping, Sequence

from bot.model.alerts import REASONS
from bot.model.people import Preferences, Source
from bot.render.absence import away_notice
from bot.render.document import Button, Line, Page, Part, Span, code, line, page
from bot.render.phrases import count

_SOURCES: dict[Source, str] = {
    "config": " (from the config)",
    "admin": " (linked by an admin)",
    "self": "",
    "verified": " (verified)",
}


def settings_page(logins: Mapping[str, Source], chosen: Preferences, command: str) -> Page:
    """A person's logins and choices, with a button to change them."""
    return page(
        line("Your settings", kind="heading"),
        away_notice(chosen.absence, command),
        line("GitHub login: ", _logins(logins, command)),
        line("Alerts: ", _alerts(chosen)),
        line("Quiet hours: ", _quiet_hours(chosen)),
        line("Morning DM: ", _morning(chosen)),
        buttons=[Button("Change settings", "settings")],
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


def _logins(logins: Mapping[str, Source], command: str) -> Part:
    if not logins:
        return ["none yet. Type ", code(f"{command} link LOGIN")]
    return ", ".join(login + _SOURCES[source] for login, source in logins.items())


def _alerts(chosen: Preferences) -> str:
    if not chosen.off:
        return "all kinds"
    turned_off = ", ".join(_mid_sentence(REASONS[reason]) for reason in chosen.off)
    return f"all but when {turned_off}"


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
    return f"weekdays at {chosen.morning}"
