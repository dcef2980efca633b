"""Pages about Pullbrief itself: help, subscriptions, settings and links."""

from collections.abc import Mapping, Sequence

from bot.model.alerts import REASONS
from bot.model.people import Preferences, Source
from bot.model.subscriptions import Subscription
from bot.render.document import Button, Line, Page, Part, Span, bold, code, joined, line, page
from bot.render.phrases import count
from config.selection import LIVE_KINDS

HELP = {
    "Look things up": [
        ("10566", "where a pull request or issue stands; name#10566 and links work too"),
        ("", "what waits on you, and where your own pull requests stand"),
        ("digest 7d", "what happened in this channel's repositories"),
        ("search WORDS", "titles and discussion; narrow with author:, repo: and is:open"),
    ],
    "This channel": [
        ("subscribe owner/name", 'a daily digest; add live, digest:"mon,thu 9am" or -label:wip'),
        ("unsubscribe owner/name", "stop it; add a word or a filter to remove only that"),
        ("list", "its subscriptions"),
    ],
    "Your alerts": [
        ("link LOGIN", "get a DM when something is yours; unlink stops it"),
        ("settings", "kinds of alert, quiet hours and a morning DM"),
        ("follow 10566", "hear of a pull request; also snooze, mute, unfollow and unmute"),
        ("people", "for admins: link the whole team"),
    ],
}
_SOURCES = {"config": " (from the config)", "admin": " (linked by an admin)", "self": ""}


def help_page(command: str) -> Page:
    lines: list[Line] = []
    for heading, rows in HELP.items():
        lines.append(line(heading, kind="heading"))
        lines += [line(code(f"{command} {typed}".strip()), f"  {does}") for typed, does in rows]
    return page(*lines, line("In a thread, write @Pullbrief 10566.", kind="note"))


def subscription_line(subscription: Subscription, paused: bool = False) -> Line:
    live, digest = subscription.live, subscription.digest
    kinds = (
        [word for word in live if word not in LIVE_KINDS] if set(LIVE_KINDS) <= set(live) else live
    )
    facts: list[Part] = [
        bold(subscription.pattern),
        "no digest" if digest == "off" else f"digest {digest} ({subscription.timezone})",
        f"live {' '.join(kinds)}".strip() if live else "",
        " ".join(subscription.filter_words),
        "from pullbrief.toml" if subscription.slot else "",
        "paused: not found, or private" if paused else "",
    ]
    return line(joined(facts))


def settings_page(logins: Mapping[str, Source], chosen: Preferences, command: str) -> Page:
    linked = ", ".join(login + _SOURCES[source] for login, source in logins.items())
    off = ", ".join(REASONS[reason][0].lower() + REASONS[reason][1:] for reason in chosen.off)
    quiet = f"{chosen.quiet_from} to {chosen.quiet_until}" if chosen.quiet_from else "none"
    return page(
        line("Your settings", kind="heading"),
        line("GitHub login: ", linked or ["none yet. Type ", code(f"{command} link LOGIN")]),
        line("Alerts: ", f"all but when {off.replace('i am', 'I am')}" if off else "all kinds"),
        line(f"Quiet hours: {quiet}"),
        line("Morning DM: ", f"weekdays at {chosen.morning}" if chosen.morning else "off"),
        buttons=[Button("Change settings", "settings")],
    )


def people_lines(links: Sequence[tuple[str, str, Source]], command: str) -> list[Line]:
    return [
        line(count(len(links), "link"), kind="title"),
        line("To link several at once: ", code(f"{command} people octocat=@ada hubot=@grace")),
        *(
            line(login, " is ", Span(user, slack_id=user), _SOURCES[source])
            for user, login, source in links
        ),
    ]
