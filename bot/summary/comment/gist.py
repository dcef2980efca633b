"""One line on what a pull request does, from its description without the template."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.summary.comment.blocks import Block, shown
from bot.summary.comment.excerpt import excerpt
from bot.summary.comment.passages import leans_back, passage_around
from bot.summary.comment.sentences import Sentence

_ABOUT_THE_CHANGE = re.compile(
    r"what does|what this|summary|description|overview|changes?$|purpose|概要|変更内容|描述|内容"
    r"|작업|개요|요약|변경|설명|описание|сделано|изменени|beschreibung|änderung|descri[pçz]|résumé",
    re.I,
)
"""A heading under which a template asks what the change does."""
_ABOUT_THE_PROCESS = re.compile(
    r"check ?list|test|risk|relate|kind of|type of|documentation|screenshot|review|deploy|discord"
    r"|environment|version|how to|steps|licen[sc]e|チェック|確認|测试|环境"
    r"|리뷰|체크|테스트|스크린샷|관련|참고|규칙|유형|чек-?лист|тест|провер|ревью|скриншот|связан|правила",
    re.I,
)
"""A heading under which it asks for anything else."""
_DESCRIBES = re.compile(
    r"""(?: ^(?:this\ |it\ )? | \bthis\ (?:pr|pull\ request|change|patch|commit)\ (?:\w+\ ){0,2})
      (?:add|fix|remove|drop|make|move|replace|introduce|implement|allow|update|use|change|do
        |refactor|improve|enable|disable|rename|prevent|avoid|switch|extend|support|propose
        |reduce|create|convert|delete|split|revert|expose|skip|return)(?:e?s|e?d)?\b
    | (?:追加|修正|変更|追記|明記|加筆)(?:し|する|いたし) | 新增|增加|修复|支持""",
    re.X | re.I,
)
"""A sentence that says what is done, such as "This PR adds …"."""
_BOILERPLATE = re.compile(
    r"""^(?:see|related|relates|based\ on|depends\ on|split|taken|follow-?up|part\ of|cc|and|but)\b
    | ^(?:is\ your|please|describe|provide|briefly|explain|thank|by\ submitting)
    | ^i\ (?:have\ read|agree)
    | ^this\ change\ is\W*$ | ^\(.*\)$ | ^\[.*\]$ | generated\ (?:with|by) | ^件名
    | ^.{0,30}(?:以下|下記)の.{0,20}[。：:]$ | ^.{0,20}如下[。：:]?$  # only announces a list""",
    re.X | re.I,
)
"""A sentence of the template's own, or one that only points elsewhere."""
_PREAMBLE = re.compile(
    r"""^(?:\#+\ )?\w+\ \#+\  | ^(?:Summary|Description|Problem):\  # a heading on the same line
    | ^(?:(?:本|この|今回の)(?:提案|変更|PR|改善案|プルリクエスト)で?は、)?  # "this change"
       (?:[^、。]{1,30}(?:に基づき|を受け|による)、)?  # "as proposed by …"
    """,
    re.X,
)
"""An opening that the gist does without."""

_SENTENCES_CONSIDERED = 20
_LEAST_WORDS = 4
_WORDS_TO_STAND_ALONE = 10
_TOO_LONG_FOR_A_TEMPLATE_HEADING = 45

_DESCRIBES_BONUS = 2.0
_HEADING_BONUS = 1.5
_COLON_PENALTY = 1.0
_LEANING_PENALTY = 0.7
_PENALTY_PER_RANK = 0.5


def gist_of(blocks: Sequence[Block], said: Sequence[Sentence]) -> str:
    """The line that best says what a description's change does, or "" if none does."""
    headings = _headings(blocks)
    candidates = [
        sentence
        for sentence in said[:_SENTENCES_CONSIDERED]
        if _is_candidate(sentence, headings[sentence.block])
    ]
    if not candidates:
        return ""
    best = _best(candidates, headings)
    if _stands_alone(best, is_first=best is candidates[0]):
        return _as_line([best])
    passage = passage_around(said, best.number)
    return _as_line([sentence for sentence in passage if sentence in candidates])


def _headings(blocks: Sequence[Block]) -> list[str]:
    """The heading that each block stands under."""
    headings = []
    latest = ""
    for block in blocks:
        if block.kind == "heading":
            latest = shown(block.content).rstrip(":：")
        headings.append(latest)
    return headings


def _is_candidate(sentence: Sentence, heading: str) -> bool:
    if sentence.words < _LEAST_WORDS or _is_about_process(heading):
        return False
    return not _BOILERPLATE.search(_PREAMBLE.sub("", sentence.prose))


def _is_about_process(heading: str) -> bool:
    if not heading or len(heading) >= _TOO_LONG_FOR_A_TEMPLATE_HEADING:
        return False
    return bool(_ABOUT_THE_PROCESS.search(heading))


def _best(candidates: Sequence[Sentence], headings: Sequence[str]) -> Sentence:
    worths = []
    for rank, sentence in enumerate(candidates):
        merit = _merit(sentence, headings[sentence.block])
        weakness = _weakness(sentence, is_first=rank == 0)
        worths.append(merit - weakness - rank * _PENALTY_PER_RANK)
    return candidates[worths.index(max(worths))]


def _merit(sentence: Sentence, heading: str) -> float:
    merit = 0.0
    if _DESCRIBES.search(sentence.prose):
        merit += _DESCRIBES_BONUS
    if _ABOUT_THE_CHANGE.search(heading):
        merit += _HEADING_BONUS
    return merit


def _weakness(sentence: Sentence, is_first: bool) -> float:
    weakness = 0.0
    if sentence.text.endswith(":"):
        weakness += _COLON_PENALTY
    if not is_first and leans_back(sentence):
        weakness += _LEANING_PENALTY
    return weakness


def _stands_alone(sentence: Sentence, is_first: bool) -> bool:
    if sentence.words < _WORDS_TO_STAND_ALONE or sentence.text.endswith(":"):
        return False
    return is_first or not leans_back(sentence)


def _as_line(passage: Sequence[Sentence]) -> str:
    first = passage[0]
    opening = replace(first, text=_PREAMBLE.sub("", first.text))
    line = excerpt([opening, *passage[1:]])
    up_to_next_heading, _, _ = line.partition(" ## ")
    return up_to_next_heading
