"""`workflows:{name:"CI" branch:"main","dev"}`, as GitHub's own Slack app writes it."""

import re
from dataclasses import asdict, dataclass

from config.errors import Mistake, did_you_mean
from config.typed import folded, tidy

LONGEST_FILTER = 1000
"""In characters."""

_KEYS = ("name", "event", "branch", "actor")
_EXAMPLE = 'Write workflows:{name:"CI" event:"push" branch:"main","dev" actor:"bob"}.'
_OPENING = r"workflows?\s*(?:[:：]\s*)?[{｛]"
_INSIDE = r'(?:"[^"]*"|[^"}｝])*+'
_WHOLE = re.compile(rf"{_OPENING}(?P<inside>{_INSIDE})[}}｝][.,!?]*", re.IGNORECASE)
_IN_A_TEXT = re.compile(
    rf'"[^"]*"|(?<![^\s,，、])(?P<filter>{_OPENING}{_INSIDE}(?:[}}｝][.!?]*|.*))',
    re.IGNORECASE | re.DOTALL,
)
_TOKEN = re.compile(
    r"""
      (?P<comma> [,，、] )
    | (?P<quote> ["']? ) (?P<key> \w+ ) (?P=quote) \s* [:：]
    | "(?P<double> [^"]* )" | '(?P<single> [^'"]* )' | (?P<plain> [^\s",，、]+ )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class WorkflowFilter:
    """Which runs to relay. A key's values are alternatives, and a key without any takes all."""

    name: tuple[str, ...] = ()
    event: tuple[str, ...] = ()
    branch: tuple[str, ...] = ()
    """For a pull request's run, the branch that it is to be merged into."""
    actor: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = [f"{key}:{_quoted(values)}" for key, values in asdict(self).items() if values]
        if not parts:
            return "workflows"
        return f"workflows:{{{' '.join(parts)}}}"


def is_workflow_filter(word: str) -> bool:
    """Whether a word begins as such a filter does."""
    return re.match(_OPENING, word, re.IGNORECASE) is not None


def split_at_workflow_filters(text: str) -> list[str]:
    """A text in pieces, of which each filter is one, with the spaces and commas that it holds."""
    pieces = []
    start = 0
    for found in _IN_A_TEXT.finditer(text):
        if found["filter"]:
            pieces += [text[start : found.start()], found["filter"]]
            start = found.end()
    return [*pieces, text[start:]]


def parse_workflow_filter(text: str) -> WorkflowFilter:
    """The filter that a text describes."""
    if len(text) > LONGEST_FILTER:
        raise Mistake(f"A workflows filter may have {LONGEST_FILTER} characters at most.")
    whole = _WHOLE.fullmatch(tidy(text))
    if not whole:
        raise Mistake(f"A brace or a quotation mark of {text} is not closed. {_EXAMPLE}")
    values = _values_by_key(whole["inside"])
    for key, given in values.items():
        if not given:
            raise Mistake(f'"{key}:" lacks its value. {_EXAMPLE}')
    return WorkflowFilter(**{key: tuple(dict.fromkeys(given)) for key, given in values.items()})


def _values_by_key(inside: str) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    key = ""
    expects_value = False
    for token in _TOKEN.finditer(inside):
        if token["key"]:
            key = _key(token["key"])
            values.setdefault(key, [])
        elif not token["comma"]:
            if not (key and expects_value):
                raise Mistake(f"{token[0]} needs a key, a comma or quotation marks. {_EXAMPLE}")
            values[key] += _values(key, token["double"] or token["single"] or token["plain"] or "")
        expects_value = bool(token["key"] or token["comma"])
    return values


def _key(typed: str) -> str:
    key = folded(typed).lower()
    if key not in _KEYS:
        hint = did_you_mean(key, _KEYS)
        raise Mistake(f'"{typed}" is not a key of a workflows filter.{hint} {_EXAMPLE}')
    return key


def _values(key: str, typed: str) -> list[str]:
    """The values within one pair of quotes. A workflow's name may itself hold a comma."""
    values = [typed]
    if key != "name":
        values = typed.split(",")
    return [" ".join(value.split()) for value in values if value.strip()]


def _quoted(values: tuple[str, ...]) -> str:
    return ",".join(f'"{value}"' for value in values)
