"""Whether a sentence is in a language whose stock phrases the rules know."""

import re

from bot.summary.comment.patterns import vocabulary
from bot.summary.comment.sentences import Sentence

_WORD = re.compile(r"[^\W\d_]+")
_NOT_A_WORD = re.compile(r"(?<![!-~])[!-~]*?(?:[_/\\=@0-9]|\.[a-z])[!-~]*")
"""A link, a name, a commit, a path or an identifier."""
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u3040-\u9fff\uac00-\ud7af]")
"""A letter of any major script but the Latin."""
_CHINESE_OR_JAPANESE = re.compile(r"[\u3040-\u9fff]")
_ENGLISH = vocabulary(
    """about add after all and any are at be been before but by can could did does fix fixed for
    from good has have here how if is it its just like looks more need needs new not now of on one
    only or please remove same see should some than thanks that the then there these they this to
    too up use was we what when which why will with would you your"""
)
_FOREIGN = vocabulary(
    """aber auch auf bitte das dass dem den der ein eine fehlt für ich ist kann nicht noch oder sind
    und wenn wir wird zu
    avec ce cette dans de des du elle est et il je la le les mais ne pas pour que qui sur une vous
    al como con del el en es esta este esto falta favor hay las los para pero por se un una
    ainda com da em isso não precisa uma você che della di gli manca questo sono
    dit een het ik niet nog van voor att det inte och är ikke og
    czy jest nie się trzeba bir bu için değil lütfen ini itu tidak yang tolong
    không này cần"""
)
"""Frequent words of other languages in Latin letters, which are rare in English."""
_ENGLISH_ENDINGS = ("ed", "ing", "ly", "tion", "ts", "rs")
_FEWEST_LETTERS = 3
_FEWEST_FOREIGN_WORDS = 2
_FEWEST_WORDS_WITH_A_HINT = 3
_FEWEST_WORDS_WITHOUT_ENGLISH = 8


def is_unreadable(sentence: Sentence) -> bool:
    """Whether a sentence may ask for something without the rules noticing."""
    text = _NOT_A_WORD.sub(" ", sentence.prose)
    words = _WORD.findall(text.lower())
    english = sum(word in _ENGLISH for word in words)
    letters = len(_OTHER_SCRIPT.findall(text))
    if letters >= _FEWEST_LETTERS and letters > english * _FEWEST_LETTERS:
        return not (sentence.cues and _CHINESE_OR_JAPANESE.search(text))
    return _is_other_latin(words, english + len(sentence.cues - {"question"}))


def _is_other_latin(words: list[str], english: int) -> bool:
    foreign = len(_FOREIGN.intersection(words))
    if english:
        return foreign >= _FEWEST_FOREIGN_WORDS and foreign > english
    if foreign or not all(map(str.isascii, words)):
        return len(words) >= _FEWEST_WORDS_WITH_A_HINT
    return len(set(words)) >= _FEWEST_WORDS_WITHOUT_ENGLISH and not _has_english_ending(words)


def _has_english_ending(words: list[str]) -> bool:
    return any(word.endswith(_ENGLISH_ENDINGS) for word in words)
