"""What a reviewing tool's comment is: a serious finding, or only praise or a walkthrough."""

import re
from collections.abc import Sequence

from bot.summary.comment.patterns import any_of, lowered
from bot.text import clip

_HIGH = r"(?:critical|high|major|blocker|blocking|severe|p[01])"
_NOUN = r"(?:severity|priority|issues?|bugs?|risk|findings?|security)"
_LABEL = re.compile(
    rf"""(?:^|\|)[\W\d]{{0,8}}(?:potential\ issue\W{{1,8}})?
    (?: (?:(?:severity|priority|security)\W{{1,6}})?{_HIGH}(?:[\ -]{_NOUN}){{0,2}}(?:\ \(\d+\))?
      | (?:issue|bug)\ \((?:security|blocking|critical)\) | security\ (?:issue|vulnerability) )
    (?:\ ?[\]):|]+|\ [-–—]\ |\W{{0,4}}$)""",
    re.X | re.I,
)
"""A severity that stands as a label, as in "[P1] …" and "Potential issue | Critical"."""
_BADGE = re.compile(rf'(?:!\[|alt=")(?:security-)?{_HIGH}(?:[ -](?:badge|{_NOUN}))?[\]"]', re.I)
_RED_MARK = re.compile(r"🔴(?!.*\b(?:build|tests?|checks?|coverage|deploy\w*|preview|ci)\b)", re.I)
"""It marks a finding, unless the line is about a run that failed."""
_EXPLOIT = re.compile(
    r"\b(?:vulnerable to|introduces|allows|enables|opens|creates|leads? to|potential|possible)"
    r" (?:\w+ ){0,3}(?:injection|xss|cross-site scripting|remote code execution|path traversal"
    r"|ssrf|auth\w* bypass)\b|^\W*(?:sql|command) injection\b"
)
"""How a tool without labels names a hole."""
_DENIED = re.compile(r"\b(?:no|not|none|nothing|prevent\w*|fix\w*|avoids|protects)\b|n't")
_NOTHING_FOUND = re.compile(r"\W*(?:none\b|n/a|nothing\b|no\b.{0,40}(?:found|identified|issues))")
_OVERVIEW = any_of(
    r"\W*(?:walkthrough|(?:pull request|pr) (?:overview|summary)|reviewer'?s guide)\b",
    r"\W*(?:(?:\w+ )?summary(?: of changes| by .*)?|overview|changes)\W*$",
    r"\W*(?:actionable comments posted|review skipped)\b",
)
_PRAISE = re.compile(
    r"\W*(?:praise|lgtm|looks (?:good|great)|nice|great|good|excellent|well done|clean|solid)\b"
)
_RESERVATION = re.compile(r"\b(?:but|however|though|consider|should|could|please|missing)\b|\?")
_WORD = re.compile(r"[^\W\d_]{2,}")
_FEWEST_WORDS_OF_A_TITLE = 2
_OPENING_LINES = 3
_OPENING_CHARACTERS = 400
_LONGEST_TITLE = 120


def serious_finding(source: str, lines: Sequence[str]) -> str:
    """The title of a text's first finding of high severity, or "" if it has none."""
    if title := _labelled(lines):
        return clip(title, _LONGEST_TITLE)
    if not lines or _OVERVIEW.match(lowered(lines[0])):
        return ""
    if _BADGE.search(source[:_OPENING_CHARACTERS]) or _RED_MARK.match(lines[0]):
        return clip(_title(lines), _LONGEST_TITLE)
    return clip(next(filter(_names_exploit, lines[:_OPENING_LINES]), ""), _LONGEST_TITLE)


def is_overview(lines: Sequence[str]) -> bool:
    """Whether a text only retells the change or praises it."""
    if any(_OVERVIEW.match(lowered(line)) for line in lines[:_OPENING_LINES]):
        return True
    if not lines or not _PRAISE.match(lowered(lines[0])):
        return False
    return not any(_RESERVATION.search(line.lower()) for line in lines)


def _labelled(lines: Sequence[str]) -> str:
    for index, line in enumerate(lines):
        label = _LABEL.search(line[:_LONGEST_TITLE])
        if label and (title := _title(_lines_about(label, lines, index))):
            return title
    return ""


def _lines_about(label: re.Match[str], lines: Sequence[str], index: int) -> Sequence[str]:
    """Where the title may be that belongs to the label in the line at `index`."""
    rest = lines[index][label.end() :].strip()
    following = lines[index + 1 : index + _OPENING_LINES]
    if rest[:1].isdigit():  # a tally, such as "Critical: 0"
        return []
    if index <= _OPENING_LINES and "severity" in label[0].lower() and _is_title(lines[0], index):
        return lines[:1]
    if label[0].startswith("|") and index == 0:  # further labels may follow
        return following
    return [rest, *following]


def _is_title(first_line: str, label_index: int) -> bool:
    return label_index > 0 and "review" not in first_line.lower()


def _title(lines: Sequence[str]) -> str:
    """The first sentence that has words enough, unless it says that nothing was found."""
    for line in lines:
        if _NOTHING_FOUND.match(line.lower()):
            return ""
        if len(_WORD.findall(line)) >= _FEWEST_WORDS_OF_A_TITLE:
            sentence, _, _ = line.partition(". ")
            return sentence.lstrip("🔴🚨 ").rstrip(".")
    return ""


def _names_exploit(line: str) -> bool:
    text = lowered(line)
    exploit = _EXPLOIT.search(text)
    return exploit is not None and not _DENIED.search(text[: exploit.end()])
