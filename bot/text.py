"""Plain text in any script: its width, and where to cut it."""

import re
from itertools import chain

QUOTE_WIDTH = 240
"""The width of the longest quote."""

_INVISIBLE = (
    range(0x00, 0x09),  # control characters, up to the tab
    range(0x0E, 0x20),  # control characters, after the line breaks
    range(0x7F, 0xA0),  # delete, and the second block of control characters
    (0x200B, 0xFEFF),  # spaces without width
    (0x061C, 0x200E, 0x200F),  # hints of direction
    range(0x202A, 0x202F),  # embeddings and overrides of direction
    range(0x2066, 0x206A),  # isolates of direction
    range(0xD800, 0xE000),  # surrogates, which cannot be encoded
)
_LINE_BREAKS = "\n\v\f\r\u2028\u2029"
_REPLACEMENTS: dict[int, str | None] = {
    **dict.fromkeys(chain.from_iterable(_INVISIBLE), None),
    **dict.fromkeys(map(ord, _LINE_BREAKS), " "),
}

_SHORTCODE = re.compile(r"(?<![A-Za-z0-9:])(?::[a-z0-9_+-]{1,60}:)+(?!:?[A-Za-z0-9])")
"""One shortcode or several in a row, but no part of a path such as `std::thread::spawn`."""

_CLAUSE_BREAKS = (", ", "; ", " (", " - ", "，", "、", "；")
_WORD_BREAKS = (" ",)
_LEAST_KEPT = 0.7
"""The share of what fits that a cut at a clause or a word must keep."""


def printable(line: str) -> str:
    """A line without control characters, or those that hide text or change its direction."""
    if line.isprintable():
        return line
    return line.translate(_REPLACEMENTS).expandtabs(4)


def one_line(text: str) -> str:
    """A text as one printable line, with single spaces between its words."""
    return " ".join(printable(text).split())


def with_emoji(text: str) -> str:
    """A text in which each shortcode that names an emoji, such as `:tada:`, is that emoji."""
    return _SHORTCODE.sub(_emoji_for, text)


def is_wide(character: str) -> bool:
    """Whether a character is Chinese, Japanese or Korean (CJK), or a full-width form."""
    return "\u2e80" <= character <= "\ud7a3" or "\uff00" <= character <= "\uff60"


def width(text: str) -> int:
    """A text's length, in which a CJK character counts twice, since it says about twice as much."""
    if text.isascii():
        return len(text)
    return len(text) + _count_wide(text)


def count_words(text: str) -> int:
    """The number of words in a text. Two CJK characters count as a word."""
    spaced_words = len(text.split())
    if text.isascii():
        return spaced_words
    wide_words = _count_wide(text) // 2
    return spaced_words + max(wide_words - 1, 0)  # splitting has counted one of them


def clip(text: str, most: int = QUOTE_WIDTH) -> str:
    """A text cut to a width: at a clause if one ends late enough, else at a word, with "…"."""
    if width(text) <= most:
        return text
    kept = _start_that_fits(text, max(0, most - 1))
    for breaks in (_CLAUSE_BREAKS, _WORD_BREAKS):
        cut = max(map(kept.rfind, breaks))
        if cut > len(kept) * _LEAST_KEPT:
            return kept[:cut].rstrip(" ,;:") + "…"
    return kept + "…"


def _emoji_for(shortcode: re.Match[str]) -> str:
    from emoji import emojize  # slow to import, and seldom needed

    return emojize(shortcode[0], language="alias")


def _count_wide(text: str) -> int:
    return len(list(filter(is_wide, text)))


def _start_that_fits(text: str, room: int) -> str:
    kept = text[:room]
    while (excess := width(kept) - room) > 0:
        fewest_to_drop = (excess + 1) // 2  # enough if all of them are wide
        kept = kept[:-fewest_to_drop]
    return kept
