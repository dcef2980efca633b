"""Whether sentences can be read on their own."""

import re
from collections.abc import Sequence

from bot.summary.comment.blocks import Block, displayed
from bot.summary.comment.sentences import BRACKETS, Sentence
from bot.text import width

_LEANS_BACK = re.compile(
    r"(?:this(?! (?:pr|change|patch|pull))|that|these|those|it(?! (?:would|seems|looks))|they|so"
    r"|but|and|or|also|then|otherwise|however|though|still|same|such|if (?:so|not)|in that case"
    r"|for example|e\.g|i\.e|which|instead|alternatively)\b"
    r"|[(（]|这|那|但|所以|另外|それ|これ|また",
    re.I,
)
"""An opening that continues the sentence before."""
_POINTS_BACK = re.compile(r" (?:where this|changes it|(?:do|does|fix|fixes) (?:this|that|so))\b")
"""Words further in that refer to the sentence before."""
_POINTS_BACK_WITHIN = 70
"""Characters. Later on, "this" may well mean something in the same sentence."""

_NOT_A_BRACKET = re.compile(r"(?<!\S)(?:[:;]-?[()]|[a-z\d]\))(?!\S)")
"""A smiley, or the numbering of a list."""
_BROKEN = re.compile(r"^[…,;:)\]，。]|^\.\.|/…|(?<!\w)(?:e\.g|i\.e)\.$|…$")
"""The middle of a sentence at either end, or what is left of a long link."""
_STOPS = tuple(".!?)。！？）")


def leans_back(sentence: Sentence) -> bool:
    """Whether a sentence cannot be understood without the one before."""
    if _LEANS_BACK.match(sentence.text):
        return True
    return bool(_POINTS_BACK.search(sentence.prose[:_POINTS_BACK_WITHIN]))


def can_be_quoted(
    text: str, passage: Sequence[Sentence], blocks: Sequence[Block], widest: int
) -> bool:
    """Whether a passage, shown as this text, fits a width and can be read on its own."""
    return width(text) <= widest and is_whole(text) and not runs_into_code(passage, blocks)


def is_whole(text: str) -> bool:
    """Whether a line begins and ends where its writer did, and closes all that it opens."""
    if _BROKEN.search(text) or text.count('"') % 2 or text.count("`") % 2:
        return False
    bare = _NOT_A_BRACKET.sub("", text)
    return all(bare.count(opening) == bare.count(closing) for opening, closing in BRACKETS.items())


def runs_into_code(passage: Sequence[Sentence], blocks: Sequence[Block]) -> bool:
    """Whether a passage is part of a sentence that a block of code interrupts."""
    first, last = passage[0], passage[-1]
    if not last.text.endswith(_STOPS) and _interrupts(blocks, last.block + 1):
        return displayed(blocks[last.block].content).endswith(last.text)
    if first.text[:1].islower() and _interrupts(blocks, first.block - 1):
        return displayed(blocks[first.block].content).startswith(first.text)
    return False


def _interrupts(blocks: Sequence[Block], index: int) -> bool:
    return 0 <= index < len(blocks) and blocks[index].kind == "code"
