"""The passages of a body that are most worth showing: one sentence each, or two neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from math import log
from typing import NamedTuple

from bot.model.readings import Passage
from bot.summary.comment.blocks import Block
from bot.summary.comment.cues import Cue
from bot.summary.comment.excerpt import excerpt
from bot.summary.comment.sentences import Sentence, cues_of, words_in
from bot.summary.worth.scorers import Scorer, chance
from bot.summary.worth.sentence_traits import Described, as_description
from bot.summary.worth.templates import without_preamble
from bot.summary.worth.wholeness import can_be_quoted, leans_back
from bot.text import QUOTE_WIDTH, clip

GIST_WIDTH = 200
MOST_GISTS = 3
"""The title decides among them later, since the best may only repeat it."""

_LEAST_WORTH_OF_A_NEIGHBOUR = -2.5
_LEANING_PENALTY = 0.2
_CUT_PENALTY = 2.0
"""A passage that is not whole stands for its comment only if the others are this much worse."""

_ROUTINE: frozenset[Cue] = frozenset(
    {"update", "thanks", "assent", "answer", "echo", "solved", "aside", "withdrawal"}
)
_LEAST_WORDS = 4
_LEAST_WORDS_OF_OUTCOME = 2
_LEAST_WORDS_OF_ROUTINE = 8


class _Choice(NamedTuple):
    sentences: list[Sentence]
    worth: float


def best_quote(
    described: Sequence[Described], blocks: Sequence[Block], scorer: Scorer
) -> Passage | None:
    """The passage that carries a comment's point, unless it says no more than "Done"."""
    choices = _choices(described, scorer)
    return next(_best_first(choices, blocks, QUOTE_WIDTH), None)


def best_gists(
    described: Sequence[Described], blocks: Sequence[Block], scorer: Scorer
) -> tuple[Passage, ...]:
    """The few passages that best say what a description is about, best first."""
    trimmed = list(map(_without_preamble, as_description(described, blocks)))
    passages = _best_first(_choices(trimmed, scorer), blocks, GIST_WIDTH)
    return tuple(islice(passages, MOST_GISTS))


def _without_preamble(described: Described) -> Described:
    text = without_preamble(described.sentence.text)
    return described._replace(sentence=replace(described.sentence, text=text))


def _choices(described: Sequence[Described], scorer: Scorer) -> list[_Choice]:
    """Each sentence and each pair of neighbours that says something."""
    singles = [
        _Choice([sentence], scorer.score(traits, words)) for sentence, traits, words in described
    ]
    pairs = [_joined(*pair) for pair in pairwise(singles) if _go_together(*pair)]
    return [_alone(choice) for choice in singles + pairs if _says_something(choice.sentences)]


def _go_together(first: _Choice, second: _Choice) -> bool:
    [before], [after] = first.sentences, second.sentences
    if after.number > before.number + 1 or after.block > before.block + 1:
        return False
    if _is_courtesy(before) or _is_courtesy(after):
        return False
    return leans_back(after) or min(first.worth, second.worth) > _LEAST_WORTH_OF_A_NEIGHBOUR


def _is_courtesy(sentence: Sentence) -> bool:
    if "thanks" in sentence.cues:
        return sentence.words < _LEAST_WORDS_OF_ROUTINE
    return sentence.words < _LEAST_WORDS_OF_OUTCOME


def _joined(first: _Choice, second: _Choice) -> _Choice:
    """Two neighbours, with the odds that either is worth showing."""
    neither = chance(-first.worth) * chance(-second.worth)
    return _Choice(first.sentences + second.sentences, log((1 - neither) / neither))


def _alone(choice: _Choice) -> _Choice:
    """A choice as it reads without what comes before it."""
    opening = choice.sentences[0]
    if opening.number > 0 and leans_back(opening):
        return choice._replace(worth=choice.worth - _LEANING_PENALTY)
    return choice


def _says_something(sentences: Sequence[Sentence]) -> bool:
    """Whether there are enough words: few do for an outcome, and routine takes many."""
    words = words_in(sentences)
    cues = cues_of(sentences) - {"you"}
    if cues & {"decision", "cause"} or ("solved" in cues and "update" not in cues):
        return words >= _LEAST_WORDS_OF_OUTCOME
    if cues and cues <= _ROUTINE:
        return words >= _LEAST_WORDS_OF_ROUTINE
    return words >= _LEAST_WORDS


def _best_first(
    choices: Sequence[_Choice], blocks: Sequence[Block], widest: int
) -> Iterator[Passage]:
    """The choices as passages, leaving out each that shares a sentence with a better one."""
    passages = [(_passage(choice, blocks, widest), choice) for choice in choices]
    passages.sort(key=lambda pair: -pair[0].worth)
    used: set[int] = set()
    for passage, choice in passages:
        numbers = {sentence.number for sentence in choice.sentences}
        if used.isdisjoint(numbers):
            used |= numbers
            yield passage


def _passage(choice: _Choice, blocks: Sequence[Block], widest: int) -> Passage:
    text = excerpt(choice.sentences)
    if can_be_quoted(text, choice.sentences, blocks, widest):
        return Passage(text, round(choice.worth, 2))
    return Passage(clip(text, widest), round(choice.worth - _CUT_PENALTY, 2), is_cut=True)
