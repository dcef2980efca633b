"""The words for someone's being away."""

from collections.abc import Iterable
from datetime import date

from bot.model.people import Away

MOST_NAMED = 3


def away_phrase(login: str, away: Away) -> str:
    """Such as "away until Wed 20 Jan", or "away". Empty for someone who is not."""
    if login.lower() not in away:
        return ""
    return away_until(away[login.lower()])


def who_is_away(logins: Iterable[str], away: Away) -> list[str]:
    """Such as "bob is away until Wed 20 Jan", for the first few of these people who are."""
    absent = [login for login in dict.fromkeys(logins) if login.lower() in away]
    return [f"{login} is {away_phrase(login, away)}" for login in absent[:MOST_NAMED]]


def away_until(day: date | None) -> str:
    """The words for an absence that ends on a day, or on none that is known."""
    if day is None:
        return "away"
    return f"away until {day:%a} {day.day} {day:%b}"
