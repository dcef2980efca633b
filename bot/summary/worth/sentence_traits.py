"""What can be told of a sentence from its own body."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log, log1p
from typing import NamedTuple

from bot.summary.comment.blocks import Block
from bot.summary.comment.excerpt import shortened
from bot.summary.comment.sentences import COLONS, Sentence, cues_of, words_in
from bot.summary.comment.verdicts import WordedVerdict, verdict_in
from bot.summary.worth import templates
from bot.summary.worth.scorers import Traits
from bot.summary.worth.wholeness import leans_back
from bot.summary.worth.words import stems, tokens, with_pairs
from bot.text import width

MOST_SCORED = 12
"""Later sentences are never shown."""

_WORD_CLASSES = {
    "I": "i im ive ill id my me",
    "we": "we our us lets weve",
    "you": "you your youre",
    "denial": "not no dont doesnt cant isnt never wont cannot without didnt shouldnt wouldnt",
    "pointing": "this that these those here there above below it",
    "contrast": "but however although though instead rather while whereas unless",
    "possibility": "would could might may can",
    "need": "should must need needs",
    "condition": "if when",
    "process": """pr commit commits rebase rebased squash review reviews label merge branch push
        description title ping ci changelog""",
    "wording": """name naming rename wording sentence word comment comments line lines spelling
        grammar format formatting indent style doc docs text paragraph newline space""",
    "stakes": """users user security attack performance slow faster memory crash bug break breaks
        breaking compatibility regression behavior behaviour design api protocol risk problem
        error wrong support""",
    "time": "currently now previously before longer already still",
    "purpose": "so because since to avoid allows allow ensure prevent prevents which",
}
"""Words that are counted together, since most are too rare in the labels to be weighed alone."""
_CLASS_OF = {
    word: f"words of {name}" for name, words in _WORD_CLASSES.items() for word in words.split()
}
_MOST_COUNTED = 3
_LONG_WORD = 8
_SHORT_SENTENCE = 6
_REFERENCE = re.compile(r"#\d")


class Described(NamedTuple):
    """A sentence as a scorer sees it."""

    sentence: Sentence
    traits: Traits
    words: list[str]


def describe(blocks: Sequence[Block], said: Sequence[Sentence]) -> list[Described]:
    """The first sentences of a body, each with its traits and its words."""
    scored = said[:MOST_SCORED]
    verdict = verdict_in(said)
    shared = _body_traits(blocks, said, verdict)
    described = []
    for sentence, topic in zip(scored, _topic_traits(scored), strict=True):
        words = tokens(sentence.prose)
        traits = shared | topic | _wording(sentence, words) | _form(sentence)
        traits |= _place(sentence, said, verdict) | _surroundings(sentence, blocks)
        present = {name: value for name, value in traits.items() if value}
        described.append(Described(sentence, present, with_pairs(words)))
    return described


def as_description(described: Sequence[Described], blocks: Sequence[Block]) -> list[Described]:
    """A description's sentences without its formalities, and with what its headings tell."""
    headings = templates.headings_of(blocks)
    kept: list[Described] = []
    for sentence, traits, words in described:
        heading = headings[sentence.block]
        if not templates.is_formality(sentence, heading):
            further = _template_traits(sentence, heading, rank=len(kept))
            kept.append(Described(sentence, traits | further, words))
    return kept


def _template_traits(sentence: Sentence, heading: str, rank: int) -> Traits:
    return {
        "under a heading": bool(heading),
        "under a summary's heading": bool(templates.ABOUT_THE_CHANGE.search(heading)),
        "says what is done": bool(templates.DESCRIBES.search(sentence.prose)),
        "place without formalities": log1p(rank),
    }


def _body_traits(
    blocks: Sequence[Block], said: Sequence[Sentence], verdict: WordedVerdict
) -> Traits:
    traits: Traits = {f"body has {cue}": 1 for cue in sorted(cues_of(said))}
    traits |= {f"body has a {block.kind} block": 1 for block in blocks}
    traits["body's sentences"] = log(max(len(said), 1))
    traits["body's words"] = log1p(words_in(said))
    traits["body gives a verdict"] = bool(verdict.stance)
    traits["body objects"] = verdict.stance == "objected"
    return traits


def _topic_traits(said: Sequence[Sentence]) -> list[Traits]:
    """For each sentence, how much it names, and how much of that the others name too."""
    named = [stems(sentence.text) for sentence in said]
    seen: set[str] = set()
    repeated: set[str] = set()
    for own in named:
        repeated |= seen & own
        seen |= own
    return [
        {"stems": log1p(len(own)), "on the body's topic": len(own & repeated) / (len(own) + 2)}
        for own in named
    ]


def _wording(sentence: Sentence, words: Sequence[str]) -> Traits:
    classes = Counter([_CLASS_OF[word] for word in words if word in _CLASS_OF])
    traits: Traits = {name: min(count, _MOST_COUNTED) for name, count in classes.items()}
    traits |= dict.fromkeys(sorted(sentence.cues), 1)
    long_words = [word for word in words if len(word) >= _LONG_WORD]
    traits["long words"] = len(long_words) / (len(words) + 2)
    traits["words"] = log1p(sentence.words)
    traits["short"] = sentence.words < _SHORT_SENTENCE
    traits["leans back"] = leans_back(sentence)
    return traits


def _form(sentence: Sentence) -> Traits:
    text = sentence.text
    return {
        "width": log1p(width(shortened(text))),
        "wide script": width(text) > len(text),
        "begins in lower case": text[:1].islower(),
        "in brackets": text.startswith(("(", "（")),
        "ends in a colon": text.endswith(COLONS),
        "ends in a full stop": text.endswith((".", "。")),
        "exclaims": text.endswith("!"),
        "commas": min(text.count(","), _MOST_COUNTED),
        "code spans": min(sentence.prose.count("\ufffc"), _MOST_COUNTED),
        "has a link": "://" in text,
        "names a thread": bool(_REFERENCE.search(text)),
        "names a person": "@" in text,
    }


def _place(sentence: Sentence, said: Sequence[Sentence], verdict: WordedVerdict) -> Traits:
    number = sentence.number
    is_first = number == 0
    is_last = number == len(said) - 1
    return {
        "place": log1p(number),
        "first": is_first,
        "last": is_last,
        "opens a paragraph": is_first or said[number - 1].block != sentence.block,
        "ends a paragraph": is_last or said[number + 1].block != sentence.block,
        "share of the body": sentence.words / (words_in(said) + 1),
        "listed": sentence.listed,
        "gives the verdict": verdict.sentence == number,
        "follows the verdict": verdict.sentence == number - 1,
    }


def _surroundings(sentence: Sentence, blocks: Sequence[Block]) -> Traits:
    traits: Traits = {}
    if sentence.block > 0:
        traits[f"after a {blocks[sentence.block - 1].kind} block"] = 1
    if sentence.block + 1 < len(blocks):
        traits[f"before a {blocks[sentence.block + 1].kind} block"] = 1
    return traits
