"""One line on what a pull request does, from its description without the template."""

import re
from collections.abc import Sequence

from bot.summary.excerpt import excerpt
from bot.summary.markdown import Block, shown
from bot.summary.point import passage_around
from bot.summary.sentences import Sentence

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
    r"""\b(?:this|the)\ (?:pr|pull\ request|change|patch|commit|mr)\b(?!\ (?:is|was|depends))
    | ^(?:this\ |it\ |also\ )?
      (?:add|fix|remove|drop|make|move|replace|introduce|implement|allow|update|use|change
        |refactor|improve|enable|disable|rename|prevent|avoid|switch|extend|support)(?:e?s|e?d)?\b
    | (?:追加|修正|変更|追記|明記|提案|加筆)(?:し|する|いたし) | 新增|增加|修复|支持""",
    re.X | re.I,
)
_BOILERPLATE = re.compile(
    r"""^(?:see|related|relates|based\ on|depends\ on|split|taken|follow-?up|part\ of|cc)\b
    | ^(?:please|describe|provide|briefly|explain|thank|by\ submitting|i\ (?:have\ read|agree))
    | ^this\ change\ is\W*$ | ^\(.*\)$ | ^\[.*\]$ | generated\ (?:with|by) | ^件名""",
    re.X | re.I,
)
_INLINE_HEADING = re.compile(r"^#+ [^#]{1,30} #+ |^(?:Summary|Description|Problem): ")


def gist_of(blocks: Sequence[Block], said: Sequence[Sentence]) -> str:
    headings = _headings(blocks)
    candidates = [
        sentence
        for sentence in said[:20]
        if sentence.words >= 4
        and not _BOILERPLATE.search(sentence.prose)
        and not _is_about_process(headings[sentence.block])
    ]
    if not candidates:
        return ""

    def worth(rank: int) -> float:
        sentence = candidates[rank]
        describes = bool(_DESCRIBES.search(sentence.prose))
        placed = bool(_ABOUT_THE_CHANGE.search(headings[sentence.block]))
        return 2 * describes + 1.5 * placed - sentence.text.endswith(":") - 0.45 * rank

    best = candidates[max(range(len(candidates)), key=worth)]
    stands_alone = best.words >= 10 and not best.text.endswith(":")
    passage = [best] if stands_alone else passage_around(said, best.number)
    return _INLINE_HEADING.sub("", excerpt(passage))


def _is_about_process(heading: str) -> bool:
    return bool(heading and _ABOUT_THE_PROCESS.search(heading) and len(heading) < 45)


def _headings(blocks: Sequence[Block]) -> list[str]:
    """The heading that each block stands under."""
    headings, latest = [], ""
    for block in blocks:
        latest = shown(block.marked).rstrip(":：") if block.kind == "heading" else latest
        headings.append(latest)
    return headings
