"""What a person or a coding agent announces in a comment."""

import re
from collections.abc import Callable, Iterator, Sequence

from bot.model.readings import Signal
from bot.summary.comment.blocks import prose
from bot.summary.comment.conditions import sets_condition
from bot.summary.comment.holds import hold_signals
from bot.summary.comment.languages import is_unreadable
from bot.summary.comment.patterns import any_of, lowered, vocabulary
from bot.summary.comment.sentences import Sentence, split_sentences

_CITED = re.compile(
    r'"[^"]{1,80}"|“[^”]{1,80}”|«[^»]{1,80}»|「[^」]{1,80}」|(?<!\w)\'[^\']{1,80}\''
)
"""Words in quotation marks, which are someone else's or a label's."""
_ADDRESSEES = re.compile(r"^(?:@[\w/-]++[,:]? )++(?=hold|on hold|please|let)")
_REFUSAL = any_of(
    r"\b(?:not|no|isn't)(?: yet| quite)?(?: an?| my)? (?:(?:ut|t)?ack|lgtm|approval|r\+)"
    r"(?= from me| yet| for now| until|\s*(?:$|[^\w\s]))",
    r"\b(?:can'?t|cannot|can not|won'?t|will not|unable to|not (?:able|ready|going|willing) to"
    r"|(?:don'?t|do not)(?: want to| think i can)?)(?: yet| really)?"
    r" (?:approve|ack|lgtm|sign off|accept this|give (?:\w+ ){1,3}(?:ack|approval|lgtm))\b",
    r"\b(?:not(?: comfortable)?|hold(?:ing)? off(?: on)?) (?:approving|acking|signing off)\b",
    r"^not approved\b|\bwithhold\w* (?:my )?(?:approval|ack)|(?:n't|\bnot) looks? good to me",
)
_NO_REFUSAL = re.compile(r"permission|rights|access|my own|maintainer|code ?owner|\bif you|\bwhy\b")
"""Whoever is not allowed to approve does not refuse to."""
_STUCK = any_of(
    r"\bi(?: am|'m| got|'ve been| have been)(?: \w+ly| still| now)? (?:blocked|stuck)\b",
    r"(?:\bunable to|\bnot able to|\bcan'?t|\bcannot|\bcould ?n[o']t)"
    r" (?:proceed|continue|go on|go further|complete|finish)\b",
    r"\b(?:i need|awaiting|waiting (?:for|on)) (?:your |some |more |an? |further )"
    r"(?:input|help|guidance|decision|clarification|answer|confirmation|information)",
    r"\bi need (?:you to|help|clarification|guidance|access|credentials)\b|^\W*blocked[:.]",
    r"\bbefore i (?:can )?(?:proceed|continue)|\bhow (?:\w+ ){1,5}to proceed|\bstopped work",
)
_ASKS_FOR_REVIEW = any_of(
    r"\bready for (?:your |a |another |re-?)?(?:review|look)\b|\bptal\b",
    r"\b(?:please|(?:can|could) you) (?:(?:re-?)?review|(?:take|have) (?:a|another) look)\b",
    r"\bmind (?:(?:re-?)?reviewing|(?:taking|having) (?:a|another) look)\b",
)
_OPTIONAL = any_of(
    r"\bfeel free to (?:ignore|skip|leave)|\btake it or leave it|\bup to you\b",
    r"\b(?:if|in case|unless) you (?:need to |have to )?(?:re-?touch|touch (?:\w+ )?again)",
    r"\b(?:no|don't have an?) strong (?:opinion|preference|feeling)|\bdon't feel strongly",
    r"\bdon't have to take\b|\bnot (?:so|that|very) important\b|^\W*optional(?: nit)?[:)\]]",
)
_RETRY = re.compile(r"@?(?:bors|homu)[\w-]*:? retry\b(?!.*\btry\b)")
"""bors takes it back without a word, and speaks again only when its turn to be tested has come."""
_NOT_NOW = re.compile(r"\b(?:not|once|when|if|until|will|no longer)\b|n't|'ll")
_COURTESIES = vocabulary(
    """addressed agreed applied catch changed cheers done fixed good great nice ok okay removed
    renamed resolved right sure thank thanks thx ty updated yep yes
    danke dank vielen erledigt merci beaucoup fait corrigé gracias muchas hecho listo obrigado
    obrigada feito grazie fatto bedankt dzięki teşekkürler спасибо большое готово исправил исправила
    исправлено сделано поправил дякую 감사합니다 고맙습니다 수정했습니다 반영했습니다 확인했습니다
    수고하셨습니다 고생하셨습니다 완료 좋습니다 좋아요 谢谢 感谢 好的 已修改 已修复
    ありがとうございます 修正しました 対応しました"""
)
"""The words of a comment that says no more than "Done" or "Thanks"."""
_FILLERS = vocabulary(
    """a again all also and both for in it lot much now point review reviewing so the them too very
    you"""
)
"""The words that may go with those. By themselves, as in "For @bob and @alice", they say more."""
_WORD = re.compile(r"[^\W_]+")
_REFERENCE = re.compile(r"https?://\S+|@[\w/-]+|\b[0-9a-f]{7,40}\b")
_MOST_WORDS_OF_COURTESY = 8


def signals_in(lines: Sequence[str], said: Sequence[Sentence]) -> Iterator[Signal]:
    """What a writer's own lines announce. `said` are the sentences among them that are remarks."""
    sentences = _spoken(lines)
    yield from hold_signals(sentences)
    for signal, is_announced in _ANNOUNCED_BY.items():
        if any(map(is_announced, sentences)):
            yield signal
    remarks = [sentence for sentence in said if not _is_courtesy(sentence)]
    if any(map(is_unreadable, remarks)):
        yield "unreadable"
    if not remarks and any(sentence.words for sentence in said):
        yield "done"


def _spoken(lines: Sequence[str]) -> list[str]:
    """The sentences of some lines in lower case, without code, links and what they cite."""
    sentences: list[str] = []
    for line in lines:
        text = _CITED.sub("\ufffc", lowered(prose(line)))
        sentences += split_sentences(_ADDRESSEES.sub("", text))
    return sentences


def _refuses(text: str) -> bool:
    return bool(_REFUSAL.search(text)) and not _NO_REFUSAL.search(text)


def _asks_for_review(text: str) -> bool:
    return bool(_ASKS_FOR_REVIEW.search(text)) and not _NOT_NOW.search(text)


def _is_courtesy(sentence: Sentence) -> bool:
    if sentence.words > _MOST_WORDS_OF_COURTESY or "question" in sentence.cues:
        return False
    words = set(_WORD.findall(_REFERENCE.sub(" ", sentence.prose.lower())))
    if words and words <= _FILLERS:
        return False
    return words <= _COURTESIES | _FILLERS


_ANNOUNCED_BY: dict[Signal, Callable[[str], object]] = {
    "refusal": _refuses,
    "condition": sets_condition,
    "optional": _OPTIONAL.search,
    "retry": _RETRY.match,
    "stuck": _STUCK.search,
    "review_wanted": _asks_for_review,
}
"""The signals for which one sentence is enough, each with its test."""
