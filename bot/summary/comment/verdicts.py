"""Verdicts given in words. A verdict that is talked about, asked for or denied is not one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.summaries import Stance
from bot.summary.comment.cues import words_of
from bot.summary.comment.sentences import Sentence

_VERDICT = re.compile(
    r"""(?P<objected> (?<![\w(/-])nack\b | ^-1(?=[.,!]|$|\ (?:from|on|for)\b) | ^/hold$
                    | ^(?:please\ )?(?:do\ not|don't)\ merge(?:\ (?:this|it|yet|until)\b|\W*$)
                    | ^我?反对 | 反対です)
      | (?P<concept> \b(?:concept(?:ual)?|approach)(?:\ and\ \w+|/\w+)?[\ -]?ack\b | \bcack\b)
      | (?P<approved> (?<![\w/)])(?:re|ut|t|cr)*ack\b(?!['’]) | \blgtm\b | ^/approve$
                    | \blooks\ good\ to\ me\b | ^ship\ it\b | ^approved[.!]?$ | \br\+$
                    | ^可以合并 | ^同意合并 | ^承認します)
    """,
    re.X | re.I,
)
_RETRACTION = re.compile(
    r"\b(?:retract|withdraw|revok|rescind)\w* (?:my|the) (?:\w+ )?(?:\w*ack|approval|lgtm)"
    r"|^/(?:lgtm|approve|hold) cancel",
    re.I,
)
_CLAUSE_END = re.compile(r"[,;:，、]| --? ")
_COMMIT = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{6,40}\b")
# What may stand before "lgtm" in its clause. "The first commit lgtm" is about a part only.
_QUALIFIERS = frozenset(
    words_of("""a also and anyway approach but changes code concept cr github great i it light
    lightly merge nice now ok otherwise overall post pr re review reviewed so still tested thanks
    the this yes change patch fix that then lgtm""")
)
# An ACK in capitals takes any adjective, but after one of these it is only being talked about.
_TALK = frozenset(
    words_of("""my your his her their the an any another no not never cant cannot dont wont
    wouldnt if when once will ill would id could can to for of with without what invalidates
    need needs you love send sends sent""")
)
_CONDITIONS = frozenset({"if", "once", "after", "when", "assuming", "until", "before"})
_PARTS = frozenset({"partial", "conditional"})
_CASUAL_WORDS = 12
"""In a longer comment, "looks good to me" is usually followed by "but"."""


@dataclass(frozen=True, slots=True)
class Worded:
    stance: Stance
    commit: str
    sentence: int


def verdict_in(said: Sequence[Sentence]) -> Worded | None:
    """The strongest verdict: an objection, else an approval, else support for the idea."""
    words = sum(sentence.words for sentence in said)
    found = [worded for sentence in said if (worded := _worded(sentence, words))]
    order = ("objected", "approved", "concept")
    return min(found, key=lambda worded: order.index(worded.stance), default=None)


def retracts(said: Sequence[Sentence]) -> bool:
    return any(_RETRACTION.search(sentence.prose) for sentence in said)


def _worded(sentence: Sentence, words: int) -> Worded | None:
    text = sentence.prose
    match = _VERDICT.search(text)
    if not match or _RETRACTION.search(text) or text.endswith(f"{match[0]}?"):
        return None
    before = words_of(_CLAUSE_END.split(text[: match.start()])[-1])
    after = words_of(text[match.end() :])
    if not _is_stated(match[0], before, after) or (sentence.listed and sentence.number):
        return None
    if match["objected"]:
        return Worded("objected", "", sentence.number)
    if match["concept"] or _CONDITIONS.intersection(after[:1]) or _PARTS.intersection(before):
        return Worded("concept", "", sentence.number)
    if match[0].lower().startswith("looks") and words > _CASUAL_WORDS:
        return None
    commit = _COMMIT.search(sentence.text)
    return Worded("approved", commit[0] if commit else "", sentence.number)


def _is_stated(verdict: str, before: list[str], after: list[str]) -> bool:
    if _is_acknowledgement(verdict, after):
        return False
    if "ACK" in verdict:
        return (len(before) <= 7 and not _TALK.intersection(before)) or after[:2] == ["from", "me"]
    return _QUALIFIERS.issuperset(before)


def _is_acknowledgement(verdict: str, rest: list[str]) -> bool:
    """In "Ack, will fix" and "the ACK packet" the word is no verdict."""
    nouns = ("packet", "packets", "message", "messages", "flag", "frame", "is", "was", "will")
    return verdict.lower() in ("ack", "nack") and bool(rest) and rest[0] in nouns
