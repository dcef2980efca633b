"""Commands about a person's own alerts."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.features import watching
from bot.features.choices import with_typed
from bot.model import Item
from bot.refs import parse_ref
from bot.render import slack
from bot.render.document import Button, Span, notice
from bot.render.guidance import people_lines, settings_page
from bot.store import people
from config import names
from config.errors import Mistake, Problem
from handlers.slack.asking import Answer, Asking, say

_WATCHES = {
    "follow": (watching.follow, "You will hear of comments, verdicts and the merge of "),
    "unfollow": (watching.unfollow, "You no longer follow "),
    "mute": (watching.mute, "You will hear nothing more of "),
    "unmute": (watching.unmute, "You will hear again of "),
}
WATCH_VERBS = (*_WATCHES, "snooze")


def link(asking: Asking, text: str) -> Answer:
    bot = asking.bot
    if not text:
        raise Mistake(f"Add your GitHub login: {bot.settings.command} link octocat")
    if re.fullmatch(r"@[UW][A-Z0-9]*\d[A-Z0-9]*", text):
        raise Mistake("Slack turned that into a Slack name. Type your GitHub login without the @.")
    login = names.login(text)
    people.link(bot.store, asking.user, login, "self")
    return say(f"Linked to {login}. You will get a DM when something on GitHub is yours.")


def unlink(asking: Asking, _: str) -> Answer:
    bot = asking.bot
    people.unlink(bot.store, asking.user)
    if configured := people.logins(bot.store, asking.user):
        return say(
            f"Your link to {', '.join(configured)} is in pullbrief.toml, and is changed there. "
            f"{bot.settings.command} settings off all stops your alerts."
        )
    return say("Unlinked. You will get no more alerts for a GitHub login.")


def settings(asking: Asking, text: str) -> Answer:
    store, user = asking.bot.store, asking.user
    chosen = people.preferences(store, user)
    if text:
        chosen = with_typed(chosen, text)
        people.save_preferences(store, user, chosen)
    return Answer([settings_page(people.logins(store, user), chosen, asking.bot.settings.command)])


def team(asking: Asking, text: str) -> Answer:
    link_people(asking, _pairs(asking, text))
    lines = people_lines(people.links(asking.bot.store), asking.bot.settings.command)
    first, *rest = slack.pages_of(lines)
    return Answer([replace(first, buttons=(Button("Link the team…", "people"),)), *rest])


def link_people(asking: Asking, logins: Mapping[str, str | None]) -> None:
    """By Slack id; None removes the link."""
    require_admin(asking)
    store = asking.bot.store
    with store.transaction():
        for user, login in logins.items():
            if login:
                people.link(store, user, login, "admin")
            else:
                people.unlink(store, user)


def require_admin(asking: Asking) -> None:
    if not asking.bot.is_admin(asking.user):
        command = asking.bot.settings.command
        raise Problem(
            f"Only admins see and change everyone's links. {command} link LOGIN sets yours."
        )


def watch_typed(verb: str, asking: Asking, text: str) -> Answer:
    if (ref := parse_ref(text)) is None:
        raise Mistake(f"Name a pull request or issue: {asking.bot.settings.command} {verb} 10566")
    return watch(verb, asking, asking.lookup(ref).find(ref)[0])


def watch(verb: str, asking: Asking, item: Item) -> Answer:
    bot, name = asking.bot, Span(item.name, item.thread.url)
    if verb == "snooze":
        until = bot.setting().moment(watching.snooze(bot, asking.user, item))
        return Answer([notice("I will remind you of ", name, " ", until, ".")])
    change, outcome = _WATCHES[verb]
    change(bot, asking.user, item)
    return Answer([notice(outcome, name, ".")])


def _pairs(asking: Asking, text: str) -> dict[str, str | None]:
    """`login=@person`, either way round and with any separators; `none` for a login unlinks."""
    require_admin(asking)
    words = re.findall(r"[^\s=,;:]+", text.replace("mailto:", ""))
    pairs: dict[str, str | None] = {}
    for index in range(0, len(words), 2):
        pair = words[index : index + 2]
        person = next((w for w in reversed(pair) if re.fullmatch(r"@[UW][A-Z0-9]+|.+@.+", w)), None)
        if person is None or len(pair) < 2:
            raise Mistake(
                f'"{" ".join(pair)}" is not a pair. Write octocat=@ada; nothing was changed.'
            )
        user = asking.bot.slack.find_person(names.person(person))
        if user is None:
            raise Mistake(f"Nobody in Slack has the address {person}; nothing was changed.")
        login = pair[0] if pair[1] == person else pair[1]
        pairs[user] = None if login.lower() == "none" else names.login(login)
    return pairs
