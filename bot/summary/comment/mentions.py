"""Who a body notifies."""

import re
from collections.abc import Iterator, Sequence

from bot.summary.comment.markdown import MOST_PARSED, Block, prose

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
    r"""^[ ]*+(`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ ]*+\1|\Z)  # a fenced block
    | <!--.*?(?:-->|\Z)
    | ^[ ]*+>[^\n]*  # a quoted line
    | (?<=\n\n)(?:(?:[ ]{4}|\t)[^\n]*\n?)++  # an indented block
    | (?<!`)`++[^`\n]*+`++  # a code span
    """,
    re.X | re.S | re.M,
)


def names_in(text: str) -> list[str]:
    if "@" not in text:
        return []
    return [name.lower().rstrip("-") for name in _MENTION.findall(_URL.sub(" ", text))]


def mentions(body: str, blocks: Sequence[Block]) -> tuple[str, ...]:
    if "@" not in body:
        return ()
    # The cut may fall inside a name or a code span, so a long body is scanned whole instead.
    if len(body) > MOST_PARSED:
        return tuple(dict.fromkeys(name for line in scanned(body) for name in names_in(line)))
    own = (prose(b.marked) for b in blocks if b.kind not in ("quote", "code", "suggestion"))
    return tuple(dict.fromkeys(name for text in own for name in names_in(text)))


def scanned(body: str) -> Iterator[str]:
    """The lines that may hold a mention, found in linear time in a body too long to parse."""
    text = _NOT_PROSE.sub(" ", body.replace("\r\n", "\n"))
    return (line for line in text.split("\n") if "@" in line)
