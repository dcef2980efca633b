"""Verdicts given in words. A verdict that is talked about, asked for or denied is not one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.summary.cues import words_of
from bot.summary.sentences import Sentence
from bot.summary.shapes import Stance

_VERDICT = re.compile(
    r"""(?P<objected> (?<![\w(/-])nack\b | ^-1(?=[.,!]|$|\ (?:from|on|for)\b) | ^/hold$
                    | ^(?:please\ )?(?:do\ not|don't)\ merge | ^我?反对 | 反対です)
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
_COMMIT = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{6,40}\b")
# What may stand before a verdict: "Light code review ACK", "Overall LGTM".
_QUALIFIERS = frozenset(
    words_of("""a also and anyway approach big but changes code concept cr github great i its
    light lightly manually merge much nice nit nits now ok only otherwise overall post pr re
    review reviewed so soft still strong tentative tested thanks the this untested ut very weak
    yes change patch fix that then lgtm""")
)
_CONDITIONS = frozenset({"if", "once", "after", "when", "assuming", "until", "before"})


@dataclass(frozen=True, slots=True)
class Worded:
    stance: Stance
    commit: str
    sentence: int


def verdict_in(said: Sequence[Sentence]) -> Worded | None:
    """The strongest verdict: an objection, else an approval, else support for the idea."""
    found = [w for index, sentence in enumerate(said) if (w := _worded(sentence, index))]
    order = ("objected", "approved", "concept")
    return min(found, key=lambda worded: order.index(worded.stance), default=None)


def retracts(said: Sequence[Sentence]) -> bool:
    return any(_RETRACTION.search(sentence.prose) for sentence in said)


def _worded(sentence: Sentence, index: int) -> Worded | None:
    text = sentence.prose
    match = _VERDICT.search(text)
    if not match or sentence.listed or _RETRACTION.search(text):
        return None
    clause = re.split(r"[,;:(，、] ?| - ", text[: match.start()])[-1]
    rest = words_of(text[match.end() :])
    stated = _QUALIFIERS.issuperset(words_of(clause)) and not text.endswith(f"{match[0]}?")
    if not (stated or rest[:2] == ["from", "me"]) or _is_acknowledgement(match[0], rest):
        return None
    if match["objected"]:
        return Worded("objected", "", index)
    if match["concept"] or _CONDITIONS.intersection(rest[:1]):
        return Worded("concept", "", index)
    commit = _COMMIT.search(sentence.text)
    return Worded("approved", commit[0] if commit else "", index)


def _is_acknowledgement(verdict: str, rest: list[str]) -> bool:
    """In "Ack, will fix" and "the ACK packet" the word is no verdict."""
    nouns = ("packet", "packets", "message", "messages", "flag", "frame", "is", "was", "will")
    return verdict.lower() in ("ack", "nack") and bool(rest) and rest[0] in nouns
