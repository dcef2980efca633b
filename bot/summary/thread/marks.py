"""Labels and titles by which people say that a pull request is not to be merged."""

import re

from bot.globs import glob_matches
from bot.model.summaries import Policy

_DO_NOT_MERGE = r"""(?:do\ ?not|don\ ?t|never|no|not\ (?:to|for)(?:\ be)?)\ ?merged? | dnm
    | not\ ready\ (?:to|for)\ merg\w+ | ne\ pas\ (?:merger|fusionner) | nicht\ mergen
    | no\ (?:mergear|fusionar) | n[aã]o\ (?:mergear|mesclar|fazer\ merge)
    | \w*(?:[请請]?[勿别別]|不要|[暂暫]不|禁止)合[并併入]\w* | \w*マージ(?:禁止|しない|不可)\w*
    | (?:머지|병합)\ ?금지 | не\ (?:мерж|мердж|слива)\w+"""
_UNFINISHED = r"wip | work\ in\ progress"
_WAITING = r"(?:on\ )?hold | held | blocked | paused"

_HOLD_LABEL = re.compile(
    rf"""\b(?:{_DO_NOT_MERGE})\b(?!\ (?:conflict|commit))
    | (?<!not\ )(?<!no\ )(?<!un\ )\b(?:{_WAITING})\b(?<!legal\ hold)
    | \b(?:block|blocks|prevent)\ merg\w+ | \b(?:merge|code)\ freeze\b | ^frozen$
    | \bnot\ ready$ | \b(?:waiting|awaiting)\ (?:(?:on|for)\ )?(?:upstream|dependenc)""",
    re.X,
)
_UNFINISHED_LABEL = re.compile(rf"\b(?:{_UNFINISHED})\b | ^(?:status\ |pr\ )?draft$", re.X)
_AUTHORS_LABEL = re.compile(
    r"""needs?\ (?:rebase|changes|work|(?:more\ )?info) | changes\ requested
    | ^(?!(?:no|without)\ ).*conflict
    | (?:waiting|awaiting|pending).*(?:author|reporter|requester|changes|response)""",
    re.X,
)
_REVIEWERS_LABEL = re.compile(
    r"\b(?:needs?|awaiting|waiting (?:on|for)|pending) (?:\w+ )?(?:review|approval)s?$"
    r"|\b(?:review|approval)s? (?:needed|required|wanted)$"
)
_HOLD_TAG = re.compile(rf"(?:\w+\ )??(?:{_DO_NOT_MERGE}|{_WAITING})\b.*", re.X)
_HOLD_PHRASE = re.compile(rf"(?:please\ )?(?:{_DO_NOT_MERGE})(?:\ (?:this|it|me))?(?:\ yet)?", re.X)
_HOLD_SHOUTED = re.compile(r"\b(?:DO[ _-]?NOT|DON['’]?T)[ _-]?MERGE\b|\bDNM\b|^(?:ON )?HOLD\b")
_HOLD_PREFIX = re.compile(rf"^\W*(?:{_WAITING})\s*:", re.X | re.I)
_UNFINISHED_TITLE = re.compile(
    rf"^\W*(?:(?:{_UNFINISHED})\b|draft:) | [\[(【](?:{_UNFINISHED}|draft)\b | [\ -]wip$",
    re.X | re.I,
)
_TAG = re.compile(r"[\[【]([^\[\]【】]*)[\]】]")
_PART_END = re.compile(r"[:：|!,.\[\]()【】]| [-–—]+ ")


def is_hold_label(label: str, policy: Policy) -> bool:
    """Whether a label forbids a merge, in a usual spelling or by the config."""
    if any(glob_matches(pattern, label) for pattern in policy.hold_labels):
        return True
    return bool(_HOLD_LABEL.search(_plain(label)))


def is_unfinished_label(label: str) -> bool:
    """Whether a label says what a draft would."""
    return bool(_UNFINISHED_LABEL.search(_plain(label)))


def is_authors_label(label: str) -> bool:
    """Whether a label asks the author for something, as "needs rebase" does."""
    return bool(_AUTHORS_LABEL.search(_plain(label)))


def is_reviewers_label(label: str) -> bool:
    """Whether a label asks for a review."""
    return bool(_REVIEWERS_LABEL.search(_plain(label)))


def is_hold_title(title: str) -> bool:
    """Whether a title forbids a merge. "Do not merge empty chunks" says what the code does."""
    if _HOLD_SHOUTED.search(title) or _HOLD_PREFIX.search(title):
        return True
    if any(_HOLD_TAG.fullmatch(_plain(tag)) for tag in _TAG.findall(title)):
        return True
    return any(_HOLD_PHRASE.fullmatch(_plain(part)) for part in _PART_END.split(title))


def is_unfinished_title(title: str) -> bool:
    """Whether a title says what a draft would."""
    return bool(_UNFINISHED_TITLE.search(title))


def _plain(text: str) -> str:
    """A text's words in lower case, with one space between them."""
    return " ".join(re.findall(r"[^\W_]+", text.lower()))
