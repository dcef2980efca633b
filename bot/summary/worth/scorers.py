"""The fitted scorers. benchmarks/summaries/fit.py writes their numbers to scorers.json."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("scorers.json")
_SUREST = 20.0

Traits = dict[str, float]
"""How much something has of each trait. True counts as 1, and a missing trait as 0."""
Tree = Any
"""A score, or a list: a trait, a limit, the tree for up to that limit, and the tree for above."""


@dataclass(frozen=True, slots=True)
class Scorer:
    """A sum of weighted traits, weighted words and small decision trees."""

    bias: float
    traits: Mapping[str, float]
    words: Mapping[str, float]
    trees: Sequence[Tree]

    def score(self, traits: Traits, words: Iterable[str] = ()) -> float:
        """The score of something with these traits, and these distinct words and word pairs."""
        total = self.bias + _leaves(self.trees, traits)
        total += sum([self.traits.get(name, 0.0) * value for name, value in traits.items()])
        return total + sum([self.words.get(word, 0.0) for word in words])


@dataclass(frozen=True, slots=True)
class SentenceScorer:
    """The log-odds that a sentence is worth showing, in two parts that add up.

    A body is read once, with no thread at hand, and a digest has the thread but not the bodies.
    """

    text: Scorer
    context: Scorer
    threshold: float = 0.0
    """The least that a digest shows."""


@dataclass(frozen=True, slots=True)
class Scorers:
    """All that is fitted."""

    quote: SentenceScorer
    gist: SentenceScorer
    weight: Scorer


@cache
def shipped() -> Scorers:
    """The scorers that come with Pullbrief."""
    fitted = json.loads(FILE.read_bytes())
    return Scorers(
        quote=_sentence_scorer(**fitted["quote"]),
        gist=_sentence_scorer(**fitted["gist"]),
        weight=Scorer(**fitted["weight"]),
    )


def chance(log_odds: float | None) -> float:
    """Log-odds as a probability short of certainty, or 0 where there are none."""
    if log_odds is None:
        return 0.0
    bounded = max(-_SUREST, min(log_odds, _SUREST))
    return 1 / (1 + exp(-bounded))


def _sentence_scorer(
    text: dict[str, Any], context: dict[str, Any], threshold: float
) -> SentenceScorer:
    return SentenceScorer(Scorer(**text), Scorer(**context), threshold)


def _leaves(trees: Sequence[Tree], traits: Traits) -> float:
    """The sum of the leaves that some traits lead to."""
    total = 0.0
    for node in trees:
        while type(node) is list:
            trait, limit, low, high = node
            node = high if traits.get(trait, 0) > limit else low
        total += node
    return total
