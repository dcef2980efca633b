"""Reads what follows `search`."""

import re
from collections.abc import Sequence

from bot.model.threads import Repo
from bot.store.search import Query
from bot.text import one_line
from config.errors import Mistake, did_you_mean
from config.selection import QUOTES

MOST_TERMS = 20
_STATES = ("open", "closed", "pr", "issue")
_PHRASE_OR_WORD = re.compile(r'"([^"]+)"|([^\s"]+)')
LETTERS = re.compile(r"[^\W_]+")


def parse_search(typed: str, repos: Sequence[Repo]) -> tuple[Query, Sequence[Repo]]:
    """The query, and those of the repositories that it leaves."""
    query = Query()
    for phrase, word in _PHRASE_OR_WORD.findall(one_line(typed).translate(QUOTES)):
        key, _, value = word.lower().partition(":")
        if key == "author" and value:
            query.author = value.removeprefix("@")
        elif key == "repo" and value:
            repos = _called(repos, value)
        elif key == "is" and value:
            _narrow(query, value)
        elif LETTERS.search(phrase or word):
            query.terms.append(phrase or word)
    if not 0 < len(query.terms) <= MOST_TERMS:
        raise Mistake(f"Give between one and {MOST_TERMS} words to search for.")
    return query, repos


def _called(repos: Sequence[Repo], name: str) -> list[Repo]:
    return [repo for repo in repos if name in (repo.name.lower(), repo.short_name.lower())]


def _narrow(query: Query, state: str) -> None:
    match state:
        case "open" | "closed":
            query.is_open = state == "open"
        case "pr":
            query.kind = "pull"
        case "issue":
            query.kind = "issue"
        case _:
            hint = did_you_mean(state, _STATES)
            raise Mistake(f"is:{state} is not known.{hint} Use is:{', is:'.join(_STATES)}.")
