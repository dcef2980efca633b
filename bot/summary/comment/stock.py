"""Lines that would be a tool's if they came back word for word in thread after thread.

A saved reply comes back too, but it asks, decides or reports something, and so is none of these.
"""

from collections.abc import Collection, Sequence
from hashlib import blake2b

from bot.summary.comment.blocks import LINK_START, Block, own_contents, prose
from bot.summary.comment.cues import Cue
from bot.summary.comment.likeness import constant_words
from bot.summary.comment.sentences import Sentence, sentences_of
from bot.summary.comment.signals import signals_in
from bot.summary.comment.tool_text import without_lines
from bot.summary.comment.verdicts import verdict_in

_IDLE_CUES: frozenset[Cue] = frozenset({"overall", "you", "thanks", "reason", "aside"})
_FEWEST_WORDS = 4
_LONGEST_LINE = 300
_KEY_BYTES = 7
"""This many fit into an integer of SQLite's."""
_LINES_AT_EACH_END = 2


def stock_keys(blocks: Sequence[Block]) -> set[int]:
    """A key for each such line at the start or the end of a body, where tools put theirs."""
    lines = []
    for content in own_contents(blocks):
        lines += content.split("\n")
    ends = lines[:_LINES_AT_EACH_END] + lines[-_LINES_AT_EACH_END:]
    return {_key(line) for line in set(ends) if _could_be_stock(line)}


def without_stock(blocks: Sequence[Block], keys: Collection[int]) -> list[Block]:
    """The blocks without the lines that have these keys."""
    return without_lines(blocks, lambda line: _key(line) in keys and _could_be_stock(line))


def _could_be_stock(line: str) -> bool:
    """Whether it is idle, and links somewhere as a tool does to itself or to its result."""
    if len(line) > _LONGEST_LINE or not (LINK_START in line or "://" in line):
        return False
    return len(constant_words(prose(line))) >= _FEWEST_WORDS and _is_idle(sentences_of([line]))


def _is_idle(said: Sequence[Sentence]) -> bool:
    (sentence,) = said
    if not sentence.cues <= _IDLE_CUES or verdict_in(said).stance:
        return False
    return not any(signals_in([sentence.prose], said))


def _key(line: str) -> int:
    words = " ".join(constant_words(prose(line[:_LONGEST_LINE])))
    return int.from_bytes(blake2b(words.encode(), digest_size=_KEY_BYTES).digest())
