"""The sentence or two of a comment that carry its point and stand alone."""

import re
from collections.abc import Sequence

from bot.summary.comment.excerpt import excerpt, short
from bot.summary.comment.sentences import Sentence
from bot.text import QUOTE_WIDTH, width

_WORTH = {
    "decision": 3.0, "cause": 2.2, "objection": 1.8, "solved": 1.5, "proposal": 1.2,
    "failure": 1.0, "ready": 1.0, "promise": 0.8, "opinion": 0.7, "request": 0.7, "advice": 0.7,
    "question": 0.6, "reason": 0.5, "overall": 0.5, "tested": 0.4, "update": 0.3,
    "nit": -1.0, "aside": -1.0, "thanks": -1.5,
}  # fmt: skip
_LEANS_BACK = re.compile(
    r"(?:this(?! (?:pr|change|patch|pull))|that|these|those|it(?! (?:would|seems|looks))|they|so"
    r"|but|and|or|also|then|otherwise|however|though|still|same|such|if (?:so|not)|in that case"
    r"|for example|e\.g|i\.e|which|instead|alternatively)\b"
    r"|[(（]|这|那|但|所以|另外|それ|これ|また",
    re.I,
)
_POINTS_BACK = re.compile(r" (?:where this|changes it|(?:do|does|fix|fixes) (?:this|that|so))\b")
_ROUTINE = {"update", "thanks", "assent", "answer", "echo", "solved", "aside", "withdrawal"}
_LEAST_WORDS = 4


def point_of(said: Sequence[Sentence], verdict: int | None = None) -> str:
    """Empty where nothing is worth quoting. `verdict` is the sentence that gives one."""
    if verdict is not None:
        return excerpt(_with_reason(said, verdict))
    if not said:
        return ""
    passage = passage_around(said, max(range(len(said)), key=lambda i: _worth(said, i)))
    return excerpt(passage) if _says_something(passage) else ""


def passage_around(said: Sequence[Sentence], best: int) -> list[Sentence]:
    """A sentence with the one it leans on, or what follows it, as far as there is room."""
    passage = [said[best]]
    before = said[best - 1] if best and said[best - 1].block + 1 >= said[best].block else None
    if before and leans_back(said[best]) and _adds(before) and _fits([before, *passage]):
        passage.insert(0, before)
    for after in said[best + 1 : best + 4]:
        introduces = passage[-1].text.endswith((":", "："))
        is_list = after.listed and (introduces or passage[-1].listed)
        follows = after.block == passage[-1].block or (is_list and _adjoin(passage[-1], after))
        wanted = len(passage) < 2 or is_list or sum(s.words for s in passage) < 12
        if not (follows and wanted and _adds(after) and (introduces or _fits([*passage, after]))):
            break
        passage.append(after)
    return passage


def leans_back(sentence: Sentence) -> bool:
    """It cannot be understood without the sentence before."""
    return bool(_LEANS_BACK.match(sentence.text) or _POINTS_BACK.search(sentence.prose[:70]))


def _adjoin(first: Sentence, second: Sentence) -> bool:
    return second.block == first.block + 1


def _with_reason(said: Sequence[Sentence], verdict: int) -> list[Sentence]:
    others = [i for i in range(len(said)) if i != verdict and _could_be_reason(said[i])]
    if not others or said[verdict].words >= 12:
        return [said[verdict]]
    # The reason for a verdict most often comes straight after it.
    best = max(others, key=lambda i: _worth(said, i) + 0.6 * (i == verdict + 1))
    return [said[i] for i in sorted((verdict, best))]


def _could_be_reason(sentence: Sentence) -> bool:
    return sentence.words >= 3 and _adds(sentence) and not sentence.text.startswith("(")


def _worth(said: Sequence[Sentence], index: int) -> float:
    sentence = said[index]
    worths = sorted(_WORTH.get(cue, 0.0) for cue in sentence.cues)
    # The strongest cue counts in full, so that a long sentence cannot win by piling them up.
    worth = (sum(worths) + max(worths, default=0.0)) / 2 + min(sentence.words, 12) / 4
    worth -= min(index, 8) * 0.2
    worth -= 0.8 * (width(sentence.text) > QUOTE_WIDTH + 20)
    worth -= 0.6 * sentence.listed + 1.0 * sentence.text.startswith(("(", "（"))
    if index and leans_back(sentence):
        worth -= 0.5 if _fits(said[index - 1 : index + 1]) else 1.2
    return worth - 1.2 * sentence.text.endswith((":", "："))


def _adds(sentence: Sentence) -> bool:
    is_courtesy = "thanks" in sentence.cues and sentence.words < 12
    return sentence.words >= 2 and not is_courtesy and not sentence.text.endswith(":")


def _fits(passage: Sequence[Sentence]) -> bool:
    return sum(width(short(sentence.text)) + 2 for sentence in passage) <= QUOTE_WIDTH


def _says_something(passage: Sequence[Sentence]) -> bool:
    words = sum(sentence.words for sentence in passage)
    cues = frozenset().union(*(sentence.cues for sentence in passage)) - {"you"}
    if cues & {"decision", "cause"} or ("solved" in cues and "update" not in cues):
        return words >= 2
    return words >= (8 if cues and cues <= _ROUTINE else _LEAST_WORDS)
