"""The sentence or two of a comment that carry its point."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.summary.cues import cues_in
from bot.summary.markdown import Block
from bot.summary.text import QUOTE_WIDTH, clip, count_words, join, sentences, width

_WORTH = {
    "decision": 2.0, "cause": 2.0, "objection": 1.5, "proposal": 1.2, "failure": 1.0,
    "solved": 1.0, "opinion": 0.7, "reason": 0.7, "question": 0.7, "request": 0.5,
    "promise": 0.5, "nit": -1.0, "thanks": -1.5,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    block: int
    cues: frozenset[str]
    words: int


def own_sentences(blocks: Sequence[Block]) -> list[Sentence]:
    return [
        Sentence(text, index, cues_in(text), count_words(text))
        for index, block in enumerate(blocks)
        if block.kind in ("text", "item") and not block.folded
        for text in sentences(block.text.replace("\n", " "))
    ]


def point_of(said: Sequence[Sentence]) -> str:
    if not said:
        return ""
    best = max(range(len(said)), key=lambda i: _worth(said[i]) - 0.15 * i)
    text = said[best].text
    for after in said[best + 1 : best + 2]:
        if after.block == said[best].block and width(text) + width(after.text) < QUOTE_WIDTH:
            text = join(text, after.text)
    return clip(text) if count_words(text) >= 4 else ""


def _worth(sentence: Sentence) -> float:
    return sum(_WORTH.get(cue, 0) for cue in sentence.cues) + min(sentence.words, 12) / 4
