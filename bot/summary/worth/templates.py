"""What a description owes to its template, and the phrases that say what a change does."""

import re
from collections.abc import Sequence

from bot.summary.comment.blocks import Block, shown
from bot.summary.comment.sentences import Sentence

ABOUT_THE_CHANGE = re.compile(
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
DESCRIBES = re.compile(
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

_TOO_LONG_FOR_A_TEMPLATE_HEADING = 45


def headings_of(blocks: Sequence[Block]) -> list[str]:
    """The heading that each block stands under."""
    headings = []
    latest = ""
    for block in blocks:
        if block.kind == "heading":
            latest = shown(block.content).rstrip(":：")
        headings.append(latest)
    return headings


def is_formality(sentence: Sentence, heading: str) -> bool:
    """Whether it is the template's own, only points elsewhere, or tells of testing and the like."""
    if len(heading) < _TOO_LONG_FOR_A_TEMPLATE_HEADING and _ABOUT_THE_PROCESS.search(heading):
        return True
    return bool(_BOILERPLATE.search(_PREAMBLE.sub("", sentence.prose)))


def without_preamble(text: str) -> str:
    """A sentence without an opening such as "Summary:", and up to any heading on its line."""
    up_to_next_heading, _, _ = _PREAMBLE.sub("", text).partition(" ## ")
    return up_to_next_heading
