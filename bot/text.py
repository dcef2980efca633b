"""Plain text in any script: its width, and where to cut it."""

QUOTE_WIDTH = 200
"""A CJK character counts twice, since it says about twice as much."""

# Control characters, and those that hide text or change its direction.
_UNPRINTABLE: dict[int, str | None] = dict.fromkeys(
    [
        *range(9), *range(0x0E, 0x20), *range(0x7F, 0xA0), 0x061C, 0x200B, 0x200E, 0x200F,
        *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000), 0xFEFF,
    ]
) | dict.fromkeys(map(ord, "\n\v\f\r\u2028\u2029"), " ")  # fmt: skip


def printable(line: str) -> str:
    return line if line.isprintable() else line.translate(_UNPRINTABLE).expandtabs(4)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def is_wide(character: str) -> bool:
    return "\u2e80" <= character <= "\ud7a3" or "\uff00" <= character <= "\uff60"


def width(text: str) -> int:
    return len(text) if text.isascii() else len(text) + sum(map(is_wide, text))


def count_words(text: str) -> int:
    """Two CJK characters count as a word."""
    wide = width(text) - len(text)
    return len(text.split()) + max(wide // 2 - 1, 0)


def clip(text: str, most: int = QUOTE_WIDTH) -> str:
    """Cut at a clause if one ends late enough, else at a word, and show the cut."""
    if width(text) <= most:
        return text
    kept = text[: max(0, most - 1)]
    while kept and (excess := width(kept) - most + 1) > 0:
        kept = kept[: -((excess + 1) // 2)]
    for marks in ((", ", "; ", " (", " - ", "，", "、", "；"), (" ",)):
        cut = max(map(kept.rfind, marks))
        if cut > len(kept) * 0.7:
            return kept[:cut].rstrip(" ,;:") + "…"
    return kept + "…"
