"""From the words after `/pr` to the command that they mean."""

from collections.abc import Callable
from functools import partial

from bot.refs import parse_ref
from bot.summary.text import clip
from config.errors import Mistake, nearest
from handlers.slack import channel, personal, reading
from handlers.slack.asking import Answer, Asking

LONGEST_COMMAND = 4000

COMMANDS: dict[str, Callable[[Asking, str], Answer]] = {
    "queue": reading.queue,
    "digest": reading.digest,
    "search": reading.search,
    "help": reading.help,
    "subscribe": channel.subscribe,
    "unsubscribe": channel.unsubscribe,
    "list": channel.listing,
    "link": personal.link,
    "unlink": personal.unlink,
    "settings": personal.settings,
    "people": personal.team,
    **{verb: partial(personal.watch_typed, verb) for verb in personal.WATCH_VERBS},
}
PUBLIC = ("digest", "search", "help")
"""With lookups, those that can be answered to a whole channel."""

_FROM_GITHUBS_APP = {"signin": "link", "signout": "unlink"}


def run(asking: Asking, text: str) -> Answer:
    if len(text) > LONGEST_COMMAND:
        raise Mistake(f"That is longer than the limit of {LONGEST_COMMAND:,} characters.")
    slash = asking.bot.settings.command
    first, rest = [*text.split(None, 1), "", ""][:2]
    word = first.lower() or ("help" if asking.public else "queue")
    word = "list" if (word, rest.lower()[:5].strip()) == ("subscribe", "list") else word
    word = _FROM_GITHUBS_APP.get(word, word)
    if word in COMMANDS:
        if asking.public and word not in PUBLIC:
            raise Mistake(f"Type {slash} {word} for that, outside a thread.")
        return COMMANDS[word](asking, rest.strip())
    if ref := parse_ref(text):
        return reading.card(asking, ref)
    if meant := nearest(word, COMMANDS):
        hint = f"Did you mean {slash} {clip(f'{meant} {rest}'.strip(), 200)}?"
    else:
        hint = f"Try a number such as {slash} 10566, or {slash} search {clip(text, 60)}."
    raise Mistake(f'I do not know "{clip(first, 60)}". {hint} {slash} help lists everything.')
