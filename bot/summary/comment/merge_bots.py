"""What merge bots and stale bots announce."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.readings import Signal
from bot.summary.comment.patterns import any_of, lowered
from bot.text import clip

_QUEUE = r"(?:the |a )?(?:[\w-]+ )?merge[ -]?(?:queue|train)"
_IT_WAS = r"(?:^\W*|\b(?:pull request|pr|#\d+) (?:has been|was|is)(?: now)? )"
"""What tells a merge queue from a queue in the code, where the word "merge" does not."""
_ANNOUNCEMENTS: dict[Signal, re.Pattern[str]] = {
    "dequeued": any_of(
        r"\b(?:removed|ejected|dropped|evicted|kicked|taken)(?: [\w#]+){0,3}"
        rf" (?:from|of) {_QUEUE}",
        rf"{_IT_WAS}(?:(?:removed from|left) the queue|dequeued|unqueued|disembarked)\b",
        rf"\bleft {_QUEUE}|\bcannot be embarked",
        r"^\W*merge (?:failed|cancell?ed|aborted)\b|\bfailed to merge\b|\bmerge job was cancel",
        r"\b(?:queue|train) (?:couldn't|could not|failed to) merge",
        r"^(?:💔|💥|🔒) (?:tests? (?:for \w+ )?(?:failed|timed out)|merge conflict)",
        r"^(?:build failed:|timed out\.|canceled\.|merge conflict\.)$",
    ),
    "landed": any_of(
        r"\b(?:pull request|pr|change|this) (?:has been |was |is )?(?:successfully )?"
        r"(?:merged|landed)"
        r"(?: (?:in|into|as|to|by|via|automatically|successfully|manually)\b|\W*$)",
        r"\bmerged this (?:pull request|pr)\b|\bpushing \w+ to \S+\.\.\.|\bpushed as commit\b",
        r"^\W*(?:successfully )?(?:merged|landed)"
        r"(?: (?:in|into|as|to|by|via|successfully)\b| —|\W*$)",
        r"^\W*closed (?:by|via) commit\b",
    ),
    "queued": any_of(
        rf"\b(?:added|submitted|sent)(?: [\w#]+){{0,3}} to {_QUEUE}",
        rf"\b(?:entered|is in|now in) {_QUEUE}|\bqueued (?:for|to) merg",
        rf"{_IT_WAS}(?:(?:added to|entered|in) (?:the )?queue|queued|embarked)\b",
        r"\bcommit \w+ has been approved by\b|\btesting commit \w+ with merge\b",
        r"^\W*merge started\b",
    ),
}
"""Within a line, the first of these counts."""
_TOPIC = re.compile(r"queue|train|merg|land|embark|commit|push|fail|timed out|cancel")
_ONLY_POSSIBLY = re.compile(
    r"(?:\b(?:if|once|when|until|after|before|not|be|to get|how to)|n't)\b[^.:;!]*$"
)
"""What stands before an announcement that is only explained, foreseen or denied."""
_REASON = re.compile(r"(?:\breasons?(?:\(s\))?:|\bbecause(?: of)?|\bdue to|queue\w*:) *(.*)", re.I)
_REASON_HEADING = re.compile(r"reasons?:?$", re.I)
_LONGEST_LEAD = 80
_LONGEST_REASON = 120
_STALE = any_of(
    r"\b(?:marked|marking|labell?ed|flagged|considered)(?: [\w']+){0,3} (?:stale|inactive)\b",
    r"\b(?:is|has (?:gone|become)|looks) stale\b",
)
_WILL_CLOSE = re.compile(
    r"(?:\bwill|'ll|\bgoing to|\bmay|\bscheduled to)(?: \w+){0,3} (?:auto-?)?clos|\bclosing in \d"
)
_IDLE = re.compile(r"activ|stale|idle|\d+ (?:day|week|month)|\bno (?:response|update|reply)")
_OVER = re.compile(
    r"\b(?:was|been|being) (?:\w+ )?closed|^closing (?:this|due|as|because)|no longer", re.M
)


@dataclass(frozen=True, slots=True)
class QueueNews:
    """What a merge bot did with a pull request."""

    signal: Signal
    reason: str = ""
    """Why it was thrown out."""


def queue_news(lines: Sequence[str]) -> QueueNews | None:
    """The last announcement in a text's lines, since some bots keep a log in one comment."""
    for index in reversed(range(len(lines))):
        signal = _announced(lowered(lines[index]))
        if signal == "dequeued":
            return QueueNews(signal, clip(_reason(lines[index:]), _LONGEST_REASON))
        if signal:
            return QueueNews(signal)
    return None


def warns_of_closing(text: str) -> bool:
    """Whether a text in lower case says that a thread is idle, and can still be kept open."""
    if "clos" in text and _WILL_CLOSE.search(text) and _IDLE.search(text):
        return True
    if "stale" not in text and "inactive" not in text:
        return False
    return bool(_STALE.search(text)) and not _OVER.search(text)


def _announced(line: str) -> Signal | None:
    if not _TOPIC.search(line):
        return None
    for signal, pattern in _ANNOUNCEMENTS.items():
        found = pattern.search(line)
        if found and not _ONLY_POSSIBLY.search(line[: found.start()][-_LONGEST_LEAD:]):
            return signal
    return None


def _reason(lines: Sequence[str]) -> str:
    """The reason that is given in or after an announcement, or else what it says of a failure."""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if given := _REASON.search(line):
            return (given[1] or following).rstrip(".:")
        if _REASON_HEADING.match(line):
            return following.rstrip(".:")
    if "queue" in lines[0].lower():
        return ""
    return lines[0].lstrip("💔💥🔒 ").rstrip(".:")
