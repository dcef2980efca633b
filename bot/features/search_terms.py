"""Reads what follows `search`."""

import re
from collections.abc import Sequence

from bot.model.threads import Repo
from bot.store.search import Query
from bot.text import one_line
from config import names
from config.errors import Mistake, did_you_mean
from config.typed import bare, folded, key_and_value, tidy

MOST_TERMS = 20
_STATES = ("open", "closed", "pr", "issue")
_PHRASE_OR_WORD = re.compile(r'"([^"]+)"|([^\s"]+)')
_PARTED_VALUE = re.compile(
    rf"""
    "[^"]*"
    | (?<!\S) (?P<key> author | repo | is(?=[:：]\ ?"?(?:{"|".join(_STATES)})\b) )
      [:：]\ ? (?P<quote>"?) (?P<value>[^\s":]+) (?P=quote) (?![^\s.,])
    """,
    re.VERBOSE | re.IGNORECASE,
)
"""Such as `author: dana`. Prose has "is:" too, so that counts only before a state."""
LETTERS = re.compile(r"[^\W_]+")


def parse_search(typed: str, repos: Sequence[Repo]) -> tuple[Query, Sequence[Repo]]:
    """The query, and those of the repositories that it leaves."""
    query = Query()
    joined = _PARTED_VALUE.sub(_join, tidy(one_line(typed)))
    for phrase, word in _PHRASE_OR_WORD.findall(joined):
        key, value = key_and_value(word)
        if key == "author" and value:
            query.author = names.typed_login(value)
        elif key == "repo" and value:
            repos = _called(repos, value)
        elif key == "is" and value:
            _narrow(query, bare(value).lower())
        elif LETTERS.search(phrase or word):
            query.terms.append(phrase or folded(word))
    if not 0 < len(query.terms) <= MOST_TERMS:
        raise Mistake(f"Give between one and {MOST_TERMS} words to search for.")
    return query, repos


def _join(found: re.Match[str]) -> str:
    if found["key"]:
        return f"{found['key']}:{found['value']}"
    return found[0]


def _called(repos: Sequence[Repo], typed: str) -> list[Repo]:
    meant = {typed.lower(), bare(typed).lower()}
    return [repo for repo in repos if meant & {repo.name.lower(), repo.short_name.lower()}]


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
