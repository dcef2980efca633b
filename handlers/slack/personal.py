"""Commands about a person's own alerts."""

from dataclasses import replace
from functools import partial

from bot.features.alerts import following
from bot.features.people import links
from bot.features.people.logins import check_login
from bot.features.people.preferences import with_typed
from bot.model.threads import Item
from bot.refs import parse_ref
from bot.render import block_kit
from bot.render.document import Button, Span, notice
from bot.render.people import Account, people_lines, settings_page
from bot.store import people
from config import names
from config.errors import Mistake
from config.typed import bare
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
    login = names.typed_login(text)
    source = links.source_of_claim(bot, request.user, login)
    spend = partial(request.shared.allowance.spend, request.user)
    doubt = check_login(bot, request.user, login, spend)
    people.link(bot.store, request.user, login, source)
    outcome = f"Linked to {login}. You will get a DM when something on GitHub is yours."
    return say(f"{outcome} {doubt}".strip())


def unlink(request: Request, text: str) -> Answer:
    """`/pr unlink`, which may name the asker's own login but nobody else's."""
    bot = request.bot
    require_oneself(request, text, "unlink")
    people.unlink(bot.store, request.user)
    if configured := people.logins(bot.store, request.user):
        return say(
            f"Your link to {', '.join(configured)} is in pullbrief.toml, and is changed there. "
            f"{bot.settings.command} settings off all stops your alerts."
        )
    return say("Unlinked. You will get no more alerts for a GitHub login.")


def require_oneself(request: Request, text: str, verb: str) -> None:
    """Refuse a text after this verb that names anyone but the asker."""
    bot = request.bot
    named = bare(text).lower().removeprefix("@")
    if named not in ("", "me", *people.logins(bot.store, request.user)):
        raise Mistake(
            f"You are not linked to {text}, so nothing was changed. "
            f"{bot.settings.command} {verb} alone removes your own link."
        )


def settings(request: Request, text: str) -> Answer:
    """`/pr settings`: shows them, after any change that the text asks for."""
    bot = request.bot
    chosen = people.preferences(bot.store, request.user)
    if bare(text):
        chosen = with_typed(chosen, text)
        people.save_preferences(bot.store, request.user, chosen)
    logins = people.logins(bot.store, request.user)
    account = Account(logins, bot.login_of(request.user), bot.environment.can_sign_in)
    return Answer([settings_page(account, chosen, bot.settings.command)])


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
