"""Verdicts given in words. A verdict that is talked about, asked for or denied is not one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.readings import Stance
from bot.summary.comment.cues import words_of
from bot.summary.comment.sentences import Sentence, words_in

_VERDICT = re.compile(
    r"""(?P<objected> (?<![\w(/-])nack\b | ^-1(?=[.,!]|$|\ (?:from|on|for)\b)
                    | ^我?反对 | 反対です)
      | (?P<concept> \b(?:concept(?:ual)?|approach)(?:\ and\ \w+|/\w+)?[\ -]?ack\b | \bcack\b)
      | (?P<approved> (?<![\w/)])(?:re|ut|t|cr)*ack\b(?!['’]) | \blgtm\b | ^/approve$
                    | \blooks\ good\ to\ me\b | ^ship\ it\b | ^approved[.!]?$
                    | \br\+(?=$|[\ ,.!])
                    | ^可以合并 | ^同意合并 | ^承認します)
    """,
    re.X | re.I,
)
_RETRACTION = re.compile(
    r"\b(?:retract|withdraw|revok|rescind)\w* (?:my|the) (?:\w+ )?(?:\w*ack|approval|lgtm)"
    r"|^/(?:lgtm|approve) cancel|^/remove-(?:lgtm|approve)",
    re.I,
)
_BORS = re.compile(r"^(?:@?(?:bors|homu)[\w-]*:? )(?:r\+|r=[\w,@-]+|merge(?![\w-]))|^r=me$")
"""The ways to tell bors that a pull request is approved."""
_CLAUSE_END = re.compile(r"[,;:，、]| --? ")
_COMMIT = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{6,40}\b")
_QUALIFIERS = frozenset(
    words_of("""a also and anyway approach but changes code concept cr github great i it light
    lightly merge nice now ok otherwise overall post pr re review reviewed so still tested thanks
    the this yes change patch fix that then lgtm""")
)
"""What may stand before "lgtm" in its clause. "The first commit lgtm" is about a part only."""
_TALK = frozenset(
    words_of("""my your his her their the an any another no not never cant cannot dont wont
    wouldnt if when once will ill would id could can to for of with without what invalidates
    need needs you love send sends sent""")
)
"""An ACK in capitals takes any adjective, but after one of these it is only being talked about."""
_DENIALS = frozenset(words_of("no not never cant cannot dont wont isnt wouldnt without"))
_MOST_WORDS_BEFORE_ACK = 7
_AFTER_ORDINARY_ACK = frozenset(
    {"packet", "packets", "message", "messages", "flag", "frame", "is", "was", "will"}
)
"""In "Ack, will fix" and "the ACK packet" the word is no verdict."""
_CONDITIONS = frozenset({"if", "once", "after", "when", "assuming", "until", "before"})
_PARTS = frozenset({"partial", "conditional"})
_CASUAL_WORDS = 12
"""In a longer comment, "looks good to me" is usually followed by "but"."""
_STRONGEST_FIRST: tuple[Stance, ...] = ("objected", "approved", "concept")


@dataclass(frozen=True, slots=True)
class WordedVerdict:
    """The verdict that a comment gives in words. Its fields are empty if it gives none."""

    stance: Stance | None = None
    sentence: int | None = None
    """The number of the sentence that gives it."""
    commit: str = ""
    """The commit that an approval names."""


_NO_VERDICT = WordedVerdict()


@dataclass(frozen=True, slots=True)
class _Phrase:
    """Words that look like a verdict, and those around them."""

    match: re.Match[str]
    before: list[str]
    """The words before it in its clause."""
    after: list[str]
    """The words after it in its sentence."""

    @property
    def text(self) -> str:
        return self.match[0]

    @property
    def next_word(self) -> str:
        return self.after[0] if self.after else ""


def verdict_in(said: Sequence[Sentence]) -> WordedVerdict:
    """The strongest verdict: an objection, else an approval, else support for the idea."""
    comment_words = words_in(said)
    found = []
    for sentence in said:
        if verdict := _verdict_of(sentence, comment_words):
            found.append(verdict)
    if not found:
        return _NO_VERDICT
    return min(found, key=lambda verdict: _STRONGEST_FIRST.index(verdict.stance))


def retracts(said: Sequence[Sentence]) -> bool:
    """Whether a comment takes back an earlier verdict."""
    return any(_RETRACTION.search(sentence.prose) for sentence in said)


def _verdict_of(sentence: Sentence, comment_words: int) -> WordedVerdict | None:
    phrase = _phrase_in(sentence)
    if not phrase or not _is_stated(phrase):
        return None
    if phrase.match["objected"]:
        return WordedVerdict("objected", sentence.number)
    if phrase.match["concept"] or _has_reservation(phrase):
        return WordedVerdict("concept", sentence.number)
    is_casual = phrase.text.lower().startswith("looks")
    if is_casual and comment_words > _CASUAL_WORDS:
        return None
    return WordedVerdict("approved", sentence.number, _commit_in(sentence))


def _phrase_in(sentence: Sentence) -> _Phrase | None:
    """What looks like a verdict in a sentence, unless it is taken back or asked about."""
    if sentence.listed and sentence.number > 0:  # a list counts only where it opens the comment
        return None
    text = _BORS.sub("r+", sentence.prose)
    match = _VERDICT.search(text)
    if not match:
        return None
    if _RETRACTION.search(text) or text.endswith(f"{match[0]}?"):
        return None
    clause = _CLAUSE_END.split(text[: match.start()])[-1]
    return _Phrase(match, before=words_of(clause), after=words_of(text[match.end() :]))


def _is_stated(phrase: _Phrase) -> bool:
    """Whether the author gives the verdict, rather than talks about one."""
    if phrase.text.lower() in ("ack", "nack") and phrase.next_word in _AFTER_ORDINARY_ACK:
        return False
    if "ACK" not in phrase.text:
        return _QUALIFIERS.issuperset(phrase.before)
    if phrase.after[:2] == ["from", "me"]:
        return _DENIALS.isdisjoint(phrase.before)
    return len(phrase.before) <= _MOST_WORDS_BEFORE_ACK and _TALK.isdisjoint(phrase.before)


def _has_reservation(phrase: _Phrase) -> bool:
    """Whether an approval is conditional or partial, as in "LGTM once the tests pass"."""
    return phrase.next_word in _CONDITIONS or not _PARTS.isdisjoint(phrase.before)


def _commit_in(sentence: Sentence) -> str:
    if commit := _COMMIT.search(sentence.text):
        return commit[0]
    return ""
