"""Commands for going away and coming back."""

from bot.features.catchup.leaving import come_back, go_away
from bot.features.catchup.messages import requested_page
from bot.features.people.absence import away_logins
from bot.render.absence import leaving_page
from bot.store import people
from bot.times import GitHubTime, parse_window
from config.errors import Mistake
from config.typed import bare
from handlers.slack.request import Answer, Request, say

_NOT_AWAY = ("off", "no", "cancel", "stop", "end", "back")
_AT_ONCE = ("", "now", "again", "today")


def away(request: Request, text: str) -> Answer:
    """`/pr away`."""
    bot = request.bot
    typed = bare(text)
    if typed.lower() in _NOT_AWAY:
        return back(request, "")
    context = bot.context(bot.zone_of(request.user))
    absence = go_away(bot, request.user, typed)
    request.shared.send_soon()
    is_shown = not away_logins(bot).keys().isdisjoint(people.logins(bot.store, request.user))
    return Answer([leaving_page(absence, context, is_shown=is_shown)])


def back(request: Request, text: str) -> Answer:
    """`/pr back`."""
    slash = request.bot.settings.command
    if bare(text).lower() not in _AT_ONCE:
        raise Mistake(
            f"Nothing was changed. {slash} back alone ends your time away now, "
            f"and {slash} away DATE sets the day on which you are back."
        )
    if not come_back(request.bot.store, request.user):
        return say(f"You are not marked as away. {slash} catchup 7d says what you have missed.")
    request.shared.send_soon()
    return say("Welcome back. Your alerts are on again, and a DM says what you missed.")


def catchup(request: Request, text: str) -> Answer:
    """`/pr catchup`. Without a time it covers an absence so far, or else a week."""
    bot = request.bot
    absence = people.preferences(bot.store, request.user).absence
    if absence and not bare(text):
        window = absence.since, GitHubTime(bot.now() + 1)
    else:
        window = parse_window(bare(text) or "7d", bot.now(), bot.zone_of(request.user))
    return Answer([requested_page(bot, request.user, *window)])
