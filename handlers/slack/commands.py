"""From the words after `/pr` to the command that they mean."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from bot.refs import Ref, parse_ref
from bot.text import clip
from config.errors import Mistake, nearest
from config.typed import bare, tidy, without_closing, without_opening
from handlers.slack import (
    absence,
    channel,
    personal,
    queries,
    reports,
    searching,
    signing_in,
    typed_actions,
    waiting,
)
from handlers.slack.help import show_help
from handlers.slack.request import Answer, Request

LONGEST_COMMAND = 4000

COMMANDS: dict[str, Callable[[Request, str], Answer]] = {
    "queue": waiting.queue,
    "board": waiting.board,
    "digest": queries.digest,
    "shipped": reports.shipped,
    "stats": reports.stats,
    "search": searching.search,
    "backfill": searching.backfill,
    "help": show_help,
    "subscribe": channel.subscribe,
    "unsubscribe": channel.unsubscribe,
    "list": channel.listing,
    "link": personal.link,
    "unlink": personal.unlink,
    "signin": signing_in.sign_in,
    "signout": signing_in.sign_out,
    "settings": personal.settings,
    "people": personal.team,
    "away": absence.away,
    "back": absence.back,
    "catchup": absence.catchup,
    **{verb: partial(personal.watch_typed, verb) for verb in personal.WATCH_VERBS},
}
PUBLIC = ("digest", "board", "shipped", "stats", "search", "help")
"""With lookups, those that can be answered to a whole channel."""


class Unknown(Mistake):
    """A text is neither a command nor a reference."""


def run(request: Request, text: str) -> Answer:
    """Answer a command."""
    if len(text) > LONGEST_COMMAND:
        raise Mistake(f"That is longer than the limit of {LONGEST_COMMAND:,} characters.")
    slash = request.bot.settings.command
    typed = _without_lead_in(slash, text)
    name, rest = _command(request, typed)
    offered = _offered(request)
    if name in offered:
        if request.public and name not in PUBLIC:
            raise Mistake(f"Type {slash} {name} for that, outside a thread.")
        return offered[name](request, rest)
    ref = parse_ref(typed)
    if ref and not _is_other_words(request, ref, typed):
        return queries.card(request, ref)
    raise _unknown(slash, typed, offered)


def _offered(request: Request) -> dict[str, Callable[[Request, str], Answer]]:
    if request.bot.environment.can_sign_in:
        return COMMANDS | typed_actions.COMMANDS
    return COMMANDS


def _without_lead_in(slash: str, text: str) -> str:
    """A tidy text from its first word on. People repeat the slash command, also in a DM."""
    typed = without_opening(tidy(text))
    return re.sub(rf"^(?:{re.escape(slash)}|/?pr)(?:\s+|$)", "", typed, flags=re.IGNORECASE)


def _command(request: Request, typed: str) -> tuple[str, str]:
    """The name of the command that a text would be, and the text for that command."""
    first, rest = _first_word(typed)
    word = bare(first).lower()
    if word != "search":  # any word may be searched for, "please" too
        _, rest = _first_word(without_closing(typed))
    if not word:
        return _without_a_word(request, typed), ""
    if word == "subscribe" and bare(_first_word(rest)[0]).lower() == "list":
        return "list", ""
    return word, rest


def _without_a_word(request: Request, typed: str) -> str:
    """The command that nothing at all stands for, or a sign such as "?"."""
    if typed or request.public:
        return "help"
    return "queue"


def _is_other_words(request: Request, ref: Ref, typed: str) -> bool:
    """Whether what reads like `api 12` is rather `folow 12`, since no repository has that name."""
    if ref.owner or not ref.name or " " not in bare(typed):
        return False
    return all(repo.short_name.lower() != ref.name for repo in request.lookup(ref).nearby)


def _first_word(text: str) -> tuple[str, str]:
    """A text's first word, and the rest."""
    words = text.split(maxsplit=1)
    if len(words) == 2:
        return words[0], words[1].strip()
    return text.strip(), ""


def _unknown(slash: str, text: str, names: Iterable[str]) -> Unknown:
    first, rest = _first_word(text)
    if meant := nearest(bare(first), names):
        corrected = f"{meant} {rest}".strip()
        hint = f"Did you mean {slash} {clip(corrected, 200)}?"
    else:
        hint = f"Try a number such as {slash} 10566, or {slash} search {clip(text, 60)}."
    return Unknown(f'I do not know "{clip(first, 60)}". {hint} {slash} help lists everything.')
