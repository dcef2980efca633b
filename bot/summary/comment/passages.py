"""A sentence together with the neighbours that it needs in order to be understood."""

import re
from collections.abc import Sequence

from bot.summary.comment.excerpt import shortened
from bot.summary.comment.sentences import COLONS, Sentence, words_in
from bot.text import QUOTE_WIDTH, width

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

_MOST_FOLLOWING = 3
_ENOUGH_SENTENCES = 2
_ENOUGH_WORDS = 12
_LEAST_WORDS_TO_ADD = 2
_MORE_THAN_COURTESY = 12
"""Thanks in this many words or more come with something else."""
_SEPARATOR_WIDTH = 2


def passage_around(said: Sequence[Sentence], best: int) -> list[Sentence]:
    """Sentence `best` with the one it leans on and what follows it, as far as there is room."""
    passage = [said[best]]
    if best > 0 and _belongs_before(said[best - 1], said[best]):
        passage.insert(0, said[best - 1])
    following = said[best + 1 : best + 1 + _MOST_FOLLOWING]
    for sentence in following:
        if not _belongs_after(passage, sentence):
            break
        passage.append(sentence)
    return passage


def leans_back(sentence: Sentence) -> bool:
    """Whether a sentence cannot be understood without the one before."""
    if _LEANS_BACK.match(sentence.text):
        return True
    return bool(_POINTS_BACK.search(sentence.prose[:_POINTS_BACK_WITHIN]))


def adds_something(sentence: Sentence) -> bool:
    """Whether a sentence is more than a single word, a courtesy or an introduction."""
    if "thanks" in sentence.cues and sentence.words < _MORE_THAN_COURTESY:
        return False
    return sentence.words >= _LEAST_WORDS_TO_ADD and not sentence.text.endswith(":")


def fits_in_quote(passage: Sequence[Sentence]) -> bool:
    """Whether a passage can be quoted without being clipped."""
    widths = [width(shortened(sentence.text)) + _SEPARATOR_WIDTH for sentence in passage]
    return sum(widths) <= QUOTE_WIDTH


def _belongs_before(before: Sentence, sentence: Sentence) -> bool:
    is_near = sentence.block <= before.block + 1
    if not is_near or not leans_back(sentence):
        return False
    return adds_something(before) and fits_in_quote([before, sentence])


def _belongs_after(passage: Sequence[Sentence], sentence: Sentence) -> bool:
    if not _continues(passage, sentence) or not adds_something(sentence):
        return False
    # What a colon announces is better clipped than missing.
    return passage[-1].text.endswith(COLONS) or fits_in_quote([*passage, sentence])


def _continues(passage: Sequence[Sentence], sentence: Sentence) -> bool:
    """Whether a sentence carries on the passage's list, or its paragraph while that is short."""
    last = passage[-1]
    expects_item = last.listed or last.text.endswith(COLONS)
    if expects_item and sentence.listed:
        return sentence.block <= last.block + 1
    return sentence.block == last.block and _is_short(passage)


def _is_short(passage: Sequence[Sentence]) -> bool:
    return len(passage) < _ENOUGH_SENTENCES or words_in(passage) < _ENOUGH_WORDS
