"""Reads what follows `search`."""

import re
from typing import TypeVar, get_args

from bot.model.threads import ThreadKind
from bot.store.search import Query
from bot.text import clip, one_line
from config import names
from config.errors import Mistake, did_you_mean
from config.typed import bare, folded, key_and_value, tidy

_Value = TypeVar("_Value")

MOST_TERMS = 20
QUALIFIERS = ("author", "base", "is", "label", "repo")
_KIND_WORDS: dict[ThreadKind, str] = {"pull": "pr"}
"""Where GitHub's search does not call a kind by our name for it."""
_KINDS: dict[str, ThreadKind] = {_KIND_WORDS.get(kind, kind): kind for kind in get_args(ThreadKind)}
_STATES = ("open", "closed", "merged", *_KINDS)
_PART = re.compile(
    rf"""
    (?<!\S) (?P<key> author | base | label | repo | is(?=[:：]\ ?"?(?:{"|".join(_STATES)})\b) )
      [:：] (?: \ ?"(?P<quoted>[^"]+)" | \ (?P<parted>[^\s":]+) (?!\S) )
    | "(?P<phrase>[^"]+)"
    | (?P<word> [^\s"]+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
"""A qualifier may be typed `author: dana`. Prose has "is:" too, so that counts before a state."""
_LIKE_A_QUALIFIER = re.compile(r'-?[a-z][a-z-]+:(?![:/\\])(?:"|[^\w"]*[^\W\d]|[<>])', re.IGNORECASE)
"""Unlike `std::vector`, a URL, `note:`, `localhost:8080` or a time."""
LETTERS = re.compile(r"[^\W_]+")


def parse_search(typed: str) -> Query:
    """The query that a text means."""
    query = Query()
    text = tidy(one_line(typed))
    for part in _PART.finditer(text):
        if part["key"]:
            _qualify(query, part["key"].lower(), part["quoted"] or part["parted"].rstrip(".,"))
        elif part["word"]:
            _add_word(query, part["word"], following=text[part.end() : part.end() + 1])
        elif LETTERS.search(part["phrase"]):
            query.terms.append(part["phrase"])
    if query == Query() or len(query.terms) + len(query.labels) > MOST_TERMS:
        raise Mistake(
            f"Give up to {MOST_TERMS} words to search for, or a qualifier such as label:bug."
        )
    return query


def _add_word(query: Query, word: str, following: str) -> None:
    key, value = key_and_value(word)
    if key in QUALIFIERS and value and not value.startswith(":"):
        _qualify(query, key, value.rstrip(".,"))
    elif key in QUALIFIERS and key != "is" and folded(word).lower() == f"{key}:":
        raise Mistake(f'{key}: needs a value after it. Put "{key}:" in quotes to search for it.')
    elif key.isascii() and _LIKE_A_QUALIFIER.match(folded(word) + following):
        raise _unknown(key, word)
    elif LETTERS.search(word):
        query.terms.append(folded(word))


def _unknown(key: str, word: str) -> Mistake:
    return Mistake(
        f"{clip(key, 40)}: is not a qualifier that I know.{did_you_mean(key, QUALIFIERS)} "
        f'Use {":, ".join(QUALIFIERS)}:, or put "{clip(word, 60)}" in quotes to search for it.'
    )


def _qualify(query: Query, key: str, value: str) -> None:
    match key:
        case "author":
            query.author = _only("author:", query.author, _login(value))
        case "base":
            query.bases.append(value)
        case "label":
            query.labels.append(value)
        case "repo":
            query.repos.append(value)
        case _:
            _narrow(query, bare(value).lower())


def _narrow(query: Query, state: str) -> None:
    if state in ("open", "closed"):
        query.is_open = _only("of is:open and is:closed", query.is_open, state == "open")
    elif state == "merged":
        query.is_merged = True
    elif state in _KINDS:
        query.kind = _only("kind of thread", query.kind, _KINDS[state])
    else:
        hint = did_you_mean(state, _STATES)
        raise Mistake(f"is:{state} is not known.{hint} Use is:{', is:'.join(_STATES)}.")


def _only(what: str, earlier: _Value | None, value: _Value) -> _Value:
    """A value of which a search has one, so that a second cannot silently replace the first."""
    if earlier not in (None, value):
        raise Mistake(f"A search takes only one {what} at a time.")
    return value


def _login(value: str) -> str:
    if bare(value).lower() == "@me":
        raise Mistake("author: takes a GitHub login. Write yours in place of @me.")
    return names.typed_login(value)
