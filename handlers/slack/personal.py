"""Commands about a person's own alerts."""

import re
from dataclasses import replace

from bot.features.alerts import following
from bot.features.people import links
from bot.features.people.preferences import with_typed
from bot.model.threads import Item
from bot.refs import parse_ref
from bot.render import block_kit
from bot.render.document import Button, Span, notice
from bot.render.people import people_lines, settings_page
from bot.store import people
from config import names
from config.errors import Mistake
from handlers.slack.request import Answer, Request, say

_WATCHES = {
    "follow": (following.follow, "You will hear of comments, verdicts and the merge of "),
    "unfollow": (following.unfollow, "You no longer follow "),
    "mute": (following.mute, "You will hear nothing more of "),
    "unmute": (following.unmute, "You will hear again of "),
}
WATCH_VERBS = (*_WATCHES, "snooze")


def link(request: Request, text: str) -> Answer:
    """`/pr link`."""
    bot = request.bot
    if not text:
        raise Mistake(f"Add your GitHub login: {bot.settings.command} link octocat")
    if re.fullmatch(r"@[UW][A-Z0-9]*\d[A-Z0-9]*", text):
        raise Mistake("Slack turned that into a Slack name. Type your GitHub login without the @.")
    login = names.login(text)
    people.link(bot.store, request.user, login, "self")
    return say(f"Linked to {login}. You will get a DM when something on GitHub is yours.")


def unlink(request: Request, _: str) -> Answer:
    """`/pr unlink`."""
    bot = request.bot
    people.unlink(bot.store, request.user)
    if configured := people.logins(bot.store, request.user):
        return say(
            f"Your link to {', '.join(configured)} is in pullbrief.toml, and is changed there. "
            f"{bot.settings.command} settings off all stops your alerts."
        )
    return say("Unlinked. You will get no more alerts for a GitHub login.")


def settings(request: Request, text: str) -> Answer:
    """`/pr settings`: shows them, after any change that the text asks for."""
    bot = request.bot
    chosen = people.preferences(bot.store, request.user)
    if text:
        chosen = with_typed(chosen, text)
        people.save_preferences(bot.store, request.user, chosen)
    logins = people.logins(bot.store, request.user)
    return Answer([settings_page(logins, chosen, bot.settings.command)])


def team(request: Request, text: str) -> Answer:
    """`/pr people`."""
    bot = request.bot
    links.require_admin(bot, request.user)  # before any address is looked up
    links.link_people(bot, request.user, links.parse_pairs(bot, text))
    first, *rest = block_kit.pages_of(people_lines(people.links(bot.store), bot.settings.command))
    return Answer([replace(first, buttons=(Button("Link the team…", "people"),)), *rest])


def watch_typed(verb: str, request: Request, text: str) -> Answer:
    """`/pr follow`, or another of WATCH_VERBS."""
    ref = parse_ref(text)
    if ref is None:
        raise Mistake(f"Name a pull request or issue: {request.bot.settings.command} {verb} 10566")
    return watch(verb, request, request.lookup(ref).find(ref)[0])


def watch(verb: str, request: Request, item: Item) -> Answer:
    """Apply one of WATCH_VERBS to a thread."""
    bot = request.bot
    name = Span(item.name, item.thread.url)
    if verb == "snooze":
        until = bot.context().moment(following.snooze(bot, request.user, item))
        return Answer([notice("I will remind you of ", name, " ", until, ".")])
    change, outcome = _WATCHES[verb]
    change(bot, request.user, item)
    return Answer([notice(outcome, name, ".")])
