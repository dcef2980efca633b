"""Who a body notifies."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.summary.comment.blocks import Block, own_contents, prose
from bot.summary.comment.markdown import MOST_PARSED
from bot.summary.comment.source import FENCED

_MENTION = re.compile(
    r"""(?<![A-Za-z0-9_@/`\\])  # not the middle of an address or a path
    @([A-Za-z0-9][A-Za-z0-9_-]{0,38}+  # a login or an organisation
      (?:/[A-Za-z0-9][A-Za-z0-9_-]{0,99}+)?+)  # its team
    (?![A-Za-z0-9_/@]|\.[a-z]{2,4}\b)  # not a package path or a domain
    """,
    re.X,
)
_URL = re.compile(r"(?:https?://|www\.)[!-~]+")
_NOT_PROSE = re.compile(
    rf"""{FENCED}
    | <!--.*?(?:-->|\Z)
    | ^[ ]*+>[^\n]*  # a quoted line
    | (?<=\n\n)(?:(?:[ ]{{4}}|\t)[^\n]*\n?)++  # an indented block
    | (?<!`)`++[^`\n]*+`++  # a code span
    """,
    re.X | re.S | re.M,
)


def mentions(body: str, blocks: Sequence[Block]) -> tuple[str, ...]:
    """The logins and teams that a body mentions outside quotations and code, each once."""
    if "@" not in body:
        return ()
    # The cut may fall inside a name or a code span, so a long body is scanned whole instead.
    if len(body) > MOST_PARSED:
        return _distinct_names(lines_with_mentions(body))
    return _distinct_names(map(prose, own_contents(blocks)))


def names_in(text: str) -> list[str]:
    """The logins and teams that a plain text mentions, in lower case."""
    if "@" not in text:
        return []
    names = _MENTION.findall(_URL.sub(" ", text))
    return [name.lower().rstrip("-") for name in names]


def lines_with_mentions(body: str) -> Iterator[str]:
    """The lines that may hold a mention, in a body too long to parse."""
    return (line for line in unparsed_lines(body) if "@" in line)


def unparsed_lines(body: str) -> list[str]:
    """The lines outside quotations and code, found in linear time in a body too long to parse."""
    return _NOT_PROSE.sub(" ", body).split("\n")


def _distinct_names(texts: Iterable[str]) -> tuple[str, ...]:
    names = []
    for text in texts:
        names += names_in(text)
    return tuple(dict.fromkeys(names))
