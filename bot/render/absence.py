"""The words for someone's being away."""

from collections.abc import Iterable
from datetime import date, datetime

from bot.model.people import Absence, Away
from bot.render.context import RenderContext
from bot.render.document import Line, Page, Part, bold, code, line, page

MOST_NAMED = 3


def away_phrase(login: str, away: Away) -> str:
    """Such as "away until Wed 20 Jan", or "away". Empty for someone who is not."""
    if login.lower() not in away:
        return ""
    return _away_until(away[login.lower()])


def who_is_away(logins: Iterable[str], away: Away) -> list[str]:
    """Such as "bob is away until Wed 20 Jan", for the first few of these people who are."""
    absent = [login for login in dict.fromkeys(logins) if login.lower() in away]
    return [f"{login} is {away_phrase(login, away)}" for login in absent[:MOST_NAMED]]


def away_notice(absence: Absence | None, command: str) -> Line | None:
    """What reminds a person that they are away, if they are."""
    if absence is None:
        return None
    state = bold(f"You are {_away_until(absence.day)}.")
    return line(state, " Alerts are held until you are back: ", code(f"{command} back"))


def leaving_page(absence: Absence, context: RenderContext, *, is_shown: bool) -> Page:
    """What was understood of `away`, and what follows. `is_shown` is whether others see it."""
    back = code(f"{context.command} back")
    state: Part = [bold("You are away"), " until you type ", back, "."]
    sooner: Part = None
    if absence.until:
        end = datetime.fromtimestamp(absence.until, context.zone)
        state = [bold(f"You are away until {end:%A} {end.day} {end:%B %Y}")]
        state = [state, f", {end:%H:%M} ({context.zone})."]
        sooner = [" ", back, " ends it sooner."]
    shown = ""
    if is_shown:
        shown = " The board and cards say that you are away."
    return page(
        line(state),
        line("Your alerts are held, and then one DM says what you missed.", shown, sooner),
    )


def _away_until(day: date | None) -> str:
    """The words for an absence that ends on a day, or on none that is known."""
    if day is None:
        return "away"
    return f"away until {day:%a} {day.day} {day:%b}"
