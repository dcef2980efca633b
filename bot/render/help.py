"""The page that lists Slack's commands."""

from bot.render.document import Line, Page, code, line, page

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
"""What to type and what it does, under each heading."""


def help_page(command: str) -> Page:
    """The commands, as they are typed after this slash command."""
    lines: list[Line] = []
    for heading, rows in HELP.items():
        lines.append(line(heading, kind="heading"))
        for typed, effect in rows:
            example = f"{command} {typed}".strip()
            lines.append(line(code(example), f"  {effect}"))
    lines.append(
        line("In a thread, write @Pullbrief 10566. In a DM to me, just 10566.", kind="note")
    )
    return page(*lines)
