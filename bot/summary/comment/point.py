"""The sentence or two of a comment that carry its point and stand alone."""

from collections.abc import Sequence

from bot.summary.comment.cues import Cue
from bot.summary.comment.excerpt import excerpt
from bot.summary.comment.passages import adds_something, fits_in_quote, leans_back, passage_around
from bot.summary.comment.sentences import COLONS, Sentence, cues_of, words_in
from bot.text import QUOTE_WIDTH, width

CUE_WORTH: dict[Cue, float] = {
    "decision": 3.0,
    "cause": 2.2,
    "objection": 1.8,
    "solved": 1.5,
    "proposal": 1.2,
    "failure": 1.0,
    "ready": 1.0,
    "promise": 0.8,
    "opinion": 0.7,
    "request": 0.7,
    "advice": 0.7,
    "question": 0.6,
    "reason": 0.5,
    "overall": 0.5,
    "tested": 0.4,
    "update": 0.3,
    "answer": 0.0,
    "assent": 0.0,
    "echo": 0.0,
    "hedge": 0.0,
    "withdrawal": 0.0,
    "you": 0.0,
    "nit": -1.0,
    "aside": -1.0,
    "thanks": -1.5,
}
"""How much each cue speaks for quoting a sentence."""

# What else counts for or against a sentence, on the same scale.
_WORTH_PER_WORD = 0.25
_MOST_WORDS_COUNTED = 12
_PENALTY_PER_PLACE = 0.2
_MOST_PLACES_COUNTED = 8
_TOO_WIDE = QUOTE_WIDTH + 20
_TOO_WIDE_PENALTY = 0.8
_LIST_ITEM_PENALTY = 0.6
_BRACKETS_PENALTY = 1.0
_LEANING_PENALTY = 0.5
_LEANING_WITHOUT_ROOM_PENALTY = 1.2
_COLON_PENALTY = 1.2
_AFTER_VERDICT_BONUS = 0.6
"""The reason for a verdict most often comes straight after it."""

_ROUTINE: frozenset[Cue] = frozenset(
    {"update", "thanks", "assent", "answer", "echo", "solved", "aside", "withdrawal"}
)
_LEAST_WORDS = 4
_LEAST_WORDS_OF_OUTCOME = 2
_LEAST_WORDS_OF_ROUTINE = 8
_LEAST_WORDS_OF_REASON = 3
_WORDS_OF_REASONED_VERDICT = 12
"""A verdict of this length gives its own reason."""


def point_of(said: Sequence[Sentence], verdict: int | None = None) -> str:
    """The quote that carries a comment's point, or "" where nothing is worth quoting.

    `verdict` is the number of the sentence that gives one.
    """
    if verdict is not None:
        return excerpt(_verdict_with_reason(said, verdict))
    if not said:
        return ""
    best = max(range(len(said)), key=lambda number: _worth(said, number))
    passage = passage_around(said, best)
    if words_in(passage) < _least_words(cues_of(passage)):
        return ""
    return excerpt(passage)


def _verdict_with_reason(said: Sequence[Sentence], verdict: int) -> list[Sentence]:
    if said[verdict].words >= _WORDS_OF_REASONED_VERDICT:
        return [said[verdict]]
    reasons = [
        sentence.number
        for sentence in said
        if sentence.number != verdict and _could_be_reason(sentence)
    ]
    if not reasons:
        return [said[verdict]]
    reason = max(reasons, key=lambda number: _worth_as_reason(said, number, verdict))
    first, second = sorted((verdict, reason))
    return [said[first], said[second]]


def _could_be_reason(sentence: Sentence) -> bool:
    if sentence.words < _LEAST_WORDS_OF_REASON or sentence.text.startswith("("):
        return False
    return adds_something(sentence)


def _worth_as_reason(said: Sequence[Sentence], number: int, verdict: int) -> float:
    worth = _worth(said, number)
    if number == verdict + 1:
        worth += _AFTER_VERDICT_BONUS
    return worth


def _worth(said: Sequence[Sentence], number: int) -> float:
    """How well a sentence would serve as the quote.

    Rounding settles near ties, so another order of these steps would change some quotes.
    """
    sentence = said[number]
    worth = _worth_of_cues(sentence.cues)
    worth += min(sentence.words, _MOST_WORDS_COUNTED) * _WORTH_PER_WORD
    worth -= min(number, _MOST_PLACES_COUNTED) * _PENALTY_PER_PLACE
    if width(sentence.text) > _TOO_WIDE:
        worth -= _TOO_WIDE_PENALTY
    worth -= _penalty_as_detail(sentence)
    if number > 0 and leans_back(sentence):
        worth -= _penalty_for_leaning(sentence, said[number - 1])
    if sentence.text.endswith(COLONS):
        worth -= _COLON_PENALTY
    return worth


def _worth_of_cues(cues: frozenset[Cue]) -> float:
    """The strongest cue in full and the others by half, so that piling them up does not win."""
    if not cues:
        return 0.0
    # Sorted, because a set's order differs from run to run, and the sum's rounding with it.
    worths = sorted(CUE_WORTH[cue] for cue in cues)
    return (sum(worths) + max(worths)) / 2


def _penalty_as_detail(sentence: Sentence) -> float:
    penalty = 0.0
    if sentence.listed:
        penalty += _LIST_ITEM_PENALTY
    if sentence.text.startswith(("(", "（")):
        penalty += _BRACKETS_PENALTY
    return penalty


def _penalty_for_leaning(sentence: Sentence, before: Sentence) -> float:
    if fits_in_quote([before, sentence]):
        return _LEANING_PENALTY
    return _LEANING_WITHOUT_ROOM_PENALTY


def _least_words(cues: set[Cue]) -> int:
    """How many words a passage with these cues needs to be worth quoting."""
    if _tells_outcome(cues):
        return _LEAST_WORDS_OF_OUTCOME
    telling = cues - {"you"}
    if telling and telling <= _ROUTINE:
        return _LEAST_WORDS_OF_ROUTINE
    return _LEAST_WORDS


def _tells_outcome(cues: set[Cue]) -> bool:
    if "decision" in cues or "cause" in cues:
        return True
    return "solved" in cues and "update" not in cues
