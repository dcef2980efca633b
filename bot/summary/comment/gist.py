"""One line on what a pull request does, from its description without the template."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.summary.comment.excerpt import excerpt
from bot.summary.comment.markdown import Block, shown
from bot.summary.comment.point import leans_back, passage_around
from bot.summary.comment.sentences import Sentence

_ABOUT_THE_CHANGE = re.compile(
    r"what does|what this|summary|description|overview|changes?$|purpose|概要|変更内容|描述|内容",
    re.I,
)
_ABOUT_THE_PROCESS = re.compile(
    r"check ?list|test|risk|relate|kind of|type of|documentation|screenshot|review|deploy|discord"
    r"|environment|version|how to|steps|licen[sc]e|チェック|確認|测试|环境",
    re.I,
)
_DESCRIBES = re.compile(
    r"""(?: ^(?:this\ |it\ )? | \bthis\ (?:pr|pull\ request|change|patch|commit)\ (?:\w+\ ){0,2})
      (?:add|fix|remove|drop|make|move|replace|introduce|implement|allow|update|use|change|do
        |refactor|improve|enable|disable|rename|prevent|avoid|switch|extend|support|propose
        |reduce|create|convert|delete|split|revert|expose|skip|return)(?:e?s|e?d)?\b
    | (?:追加|修正|変更|追記|明記|加筆)(?:し|する|いたし) | 新增|增加|修复|支持""",
    re.X | re.I,
)
_BOILERPLATE = re.compile(
    r"""^(?:see|related|relates|based\ on|depends\ on|split|taken|follow-?up|part\ of|cc|and|but)\b
    | ^(?:is\ your|please|describe|provide|briefly|explain|thank|by\ submitting)
    | ^i\ (?:have\ read|agree)
    | ^this\ change\ is\W*$ | ^\(.*\)$ | ^\[.*\]$ | generated\ (?:with|by) | ^件名
    | ^.{0,30}(?:以下|下記)の.{0,20}[。：:]$ | ^.{0,20}如下[。：:]?$  # only announces a list""",
    re.X | re.I,
)
_PREAMBLE = re.compile(
    r"""^(?:\#+\ )?\w+\ \#+\  | ^(?:Summary|Description|Problem):\  # a heading on the same line
    | ^(?:(?:本|この|今回の)(?:提案|変更|PR|改善案|プルリクエスト)で?は、)?  # "this change"
       (?:[^、。]{1,30}(?:に基づき|を受け|による)、)?  # "as proposed by …"
    """,
    re.X,
)


def gist_of(blocks: Sequence[Block], said: Sequence[Sentence]) -> str:
    headings = _headings(blocks)
    candidates = [
        sentence
        for sentence in said[:20]
        if sentence.words >= 4
        and not _BOILERPLATE.search(_PREAMBLE.sub("", sentence.prose))
        and not _is_about_process(headings[sentence.block])
    ]
    if not candidates:
        return ""

    def worth(rank: int) -> float:
        sentence = candidates[rank]
        describes = bool(_DESCRIBES.search(sentence.prose))
        placed = bool(_ABOUT_THE_CHANGE.search(headings[sentence.block]))
        weak = sentence.text.endswith(":") + 0.7 * (rank > 0 and leans_back(sentence))
        return 2 * describes + 1.5 * placed - weak - 0.5 * rank

    best = candidates[max(range(len(candidates)), key=worth)]
    stands_alone = best.words >= 10 and not best.text.endswith(":")
    if stands_alone and (best is candidates[0] or not leans_back(best)):
        passage = [best]
    else:
        passage = [s for s in passage_around(said, best.number) if s is best or s in candidates]
    opening = replace(passage[0], text=_PREAMBLE.sub("", passage[0].text))
    return excerpt([opening, *passage[1:]]).partition(" ## ")[0]


def _is_about_process(heading: str) -> bool:
    return bool(heading and _ABOUT_THE_PROCESS.search(heading) and len(heading) < 45)


def _headings(blocks: Sequence[Block]) -> list[str]:
    """The heading that each block stands under."""
    headings, latest = [], ""
    for block in blocks:
        latest = shown(block.marked).rstrip(":：") if block.kind == "heading" else latest
        headings.append(latest)
    return headings
