"""What tools write under a person's login: signatures, status lines and lists of a stack."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.summary.comment.blocks import LINK_START, Block, prose, shown
from bot.summary.comment.mail import is_advertisement
from bot.summary.comment.patterns import any_of, lowered

_MADE = r"(?:auto-?|automatically )?(?:generated|created|managed|posted|sent|powered|maintained)"
_SIGNATURE = any_of(
    rf"\W*(?:this |the )?(?:(?:pr )?stack(?: of \w+(?: requests)?)?|comment|message|review|summary)"
    rf" (?:is |was )?{_MADE} (?:automatically )?(?:by|with|via|using)\b",
    rf"\W*{_MADE} (?:by|with|via|from|using) (?:\ufffc|https?://\S+)\W*(?:$|\(|learn|see|best)",
    r"\W*comments? from \ufffc\W*$",
    r"\W*(?:this change is|generated with claude code)\W*$",
    r"\W*stack from \ufffc",
    r"\W*current dependencies on/for this pr",
    r"\W*this (?:pr|pull request|change) is part of (?:a|the following) stack\b",
    r"\W*part of a stack created by\b",
    r"\W*this is an? (?:automated|automatic|auto-generated) (?:comment|message)\b",
)
"""How a tool signs its text. A link's text stands as U+FFFC."""
_STATUS = any_of(
    r"(?:@?[\w-]+ )?(?:partially )?reviewed (?:\d+ (?:of \d+ )?files?|all commit messages)"
    r"(?: at r\d+|,? (?:and )?(?:\d+ of \d+ files?|all commit messages|made \d+ comments?"
    r"|resolved \d+ discussions?))*+\.?$",
    r"@[\w-]+ (?:made \d+ comments?|resolved \d+ discussions?)[\w ]{0,40}\.$",
    r"(?:review|reviewable|\ufffc) status: .{0,200}(?:files? reviewed|discussions?|lgtms?)\b",
    r"previously, .{1,80} wrote…$",
    r"this pull request is not mergeable via github because",
)
"""What a review tool says of its own state."""
_PLACE = re.compile(r"(?:\S+ line \d+ at r\d+|a discussion)(?: \([\w ]+\))?:$")
"""Where in the code a review tool's next remark belongs."""
_STACK_ENTRY = re.compile(r"[\W_]{0,8}(?:PR |[\w.-]+/[\w.-]+)?#\d+|https://\S+/pull/\d+|.*#\d+\W*$")
_YOU_ARE_HERE = re.compile(r"👈|👉|⬅|◀|←|➡|:point_left:|:arrow_left:|^-> | <-")
_ABOUT_A_STACK = any_of(
    r"\W*(?:(?:pr |current |full )?stack|main|master|develop|trunk|\ufffc)\W*$",
    r"\W*(?:learn more|see the guide|join .{1,60} on \ufffc|do not merge manually)",
)
_LOG_HEADING = "merge activity"
_HIDDEN_MARK = re.compile(
    r"""\s*<!--\s*+(?:[^>]{0,100}(?:auto-?generated|sticky|generated\ by|do\ not\ (?:edit|remove))
    | [a-z]\w*+(?:[-:]\w++)++\s*-->)""",
    re.X | re.I,
)
_LONGEST_LINE = 400


def is_marked(source: str) -> bool:
    """Whether a body opens with the hidden mark by which a tool finds its comment again."""
    return bool(_HIDDEN_MARK.match(source))


def without_tool_text(blocks: Sequence[Block], is_signed: bool = False) -> list[Block]:
    """The blocks without what a tool added. The remarks that it carries remain.

    `is_signed` says that a tool's line has been taken out of them already.
    """
    if blocks and lowered(blocks[0].content) == _LOG_HEADING:
        return [block for block in blocks[1:] if block.kind != "item"]
    kept = without_lines(blocks, _is_by_tool)
    if is_signed or kept != blocks or any(map(_points_into_stack, blocks)):
        return [block for block in without_lines(kept, _is_about_stack) if not _is_entry(block)]
    return kept


def without_lines(blocks: Sequence[Block], is_unwanted: Callable[[str], bool]) -> list[Block]:
    """The blocks without some of their own lines. A block that has no other line is left out."""
    kept = []
    for block in blocks:
        if not block.is_own:
            kept.append(block)
        elif lines := [line for line in block.content.split("\n") if not is_unwanted(line)]:
            kept.append(_with_content(block, "\n".join(lines)))
    return kept


def _with_content(block: Block, content: str) -> Block:
    if content == block.content:
        return block
    return replace(block, content=content)


def _is_by_tool(line: str) -> bool:
    if len(line) > _LONGEST_LINE:
        return False
    text = lowered(prose(line))
    if _SIGNATURE.match(text) or _STATUS.match(text) or is_advertisement(line):
        return True
    return LINK_START in line and bool(_PLACE.match(shown(line)))


def _is_about_stack(line: str) -> bool:
    return bool(_ABOUT_A_STACK.match(lowered(prose(line[:_LONGEST_LINE]))))


def _is_entry(block: Block) -> bool:
    if block.kind not in ("item", "row"):
        return False
    return bool(_STACK_ENTRY.match(shown(block.content[:_LONGEST_LINE])))


def _points_into_stack(block: Block) -> bool:
    return _is_entry(block) and bool(_YOU_ARE_HERE.search(shown(block.content)))
