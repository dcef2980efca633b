"""From the words after `/pr` to the command that they mean."""

from collections.abc import Callable
from functools import partial

from bot.refs import parse_ref
from bot.text import clip
from config.errors import Mistake, nearest
from handlers.slack import channel, personal, queries
from handlers.slack.request import Answer, Request

LONGEST_COMMAND = 4000

COMMANDS: dict[str, Callable[[Request, str], Answer]] = {
    "queue": queries.queue,
    "digest": queries.digest,
    "search": queries.search,
    "help": queries.show_help,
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


def run(request: Request, text: str) -> Answer:
    """Answer a command."""
    if len(text) > LONGEST_COMMAND:
        raise Mistake(f"That is longer than the limit of {LONGEST_COMMAND:,} characters.")
    slash = request.bot.settings.command
    first, rest = _first_word(text)
    name = _command_name(request, first.lower(), rest)
    if name in COMMANDS:
        if request.public and name not in PUBLIC:
            raise Mistake(f"Type {slash} {name} for that, outside a thread.")
        return COMMANDS[name](request, rest)
    if ref := parse_ref(text):
        return queries.card(request, ref)
    raise _unknown(slash, text)


def _first_word(text: str) -> tuple[str, str]:
    """A text's first word, and the rest."""
    words = text.split(maxsplit=1)
    if len(words) == 2:
        return words[0], words[1].strip()
    return text.strip(), ""


def _command_name(request: Request, word: str, rest: str) -> str:
    if not word:
        return "help" if request.public else "queue"
    if word == "subscribe" and _first_word(rest)[0].lower() == "list":
        return "list"
    return _FROM_GITHUBS_APP.get(word, word)


def _unknown(slash: str, text: str) -> Mistake:
    first, rest = _first_word(text)
    if meant := nearest(first, COMMANDS):
        corrected = f"{meant} {rest}".strip()
        hint = f"Did you mean {slash} {clip(corrected, 200)}?"
    else:
        hint = f"Try a number such as {slash} 10566, or {slash} search {clip(text, 60)}."
    return Mistake(f'I do not know "{clip(first, 60)}". {hint} {slash} help lists everything.')
