"""A reply by mail, without the history and the signature that the mail client added."""

import re
from collections.abc import Iterator, Sequence

_FROM_A_MAIL_CLIENT = re.compile(
    r"""\*\*\*@\*\*\*  # how GitHub masks an address in a mail
    | notifications@github\.com | @(?:reply|noreply)\.github\.com | /notifications/unsubscribe
    | Reply\ to\ this\ email\ directly | \bR[eE][:：]\ ?\[[\w.-]{1,100}/[\w.-]{1,100}\]
    | ^On\ [^\n]{0,40}\d:\d\d[^\n]{0,120}\swrote:
    | ^-{3,30}\ ?(?:Original\ Message|原始邮件)
    """,
    re.X | re.M,
)
_ADDRESS = re.compile(r"\*@\*|\w@[\w-]{1,60}\.\w")
_DATE = re.compile(r"\d:\d\d|\b(?:19|20)\d\d(?!\d)")
_HEADER = re.compile(r"\*{0,2}[^\W\d][\w ]{0,20}\*{0,2}[:：]")
"""A line such as "From: …", in any language."""
_SENDER_OR_SUBJECT = re.compile(rf"{_ADDRESS.pattern}|\[[\w.-]{{1,100}}/[\w.-]{{1,100}}\]")
_END_OF_REPLY = re.compile(
    r"""(?:--|—|_{10,})$  # before a signature, GitHub's footer or Outlook's headers
    | -{3,30}\ ?[^\W\d][\w\ ]{1,40}-{3,30}$  # "Original Message", in any language
    | Reply\ to\ this\ email\ directly | You\ are\ receiving\ this\ because
    """,
    re.X,
)
_ADVERTISEMENT = re.compile(
    r"(?:Sent (?:from (?:my |Mail|Outlook|Yahoo)|with Proton)|Get Outlook for |发自我的"
    r"|Von meinem .{1,30} gesendet|Envoyé de mon |Enviado d\w{1,4} m\w{1,2} |Отправлено (?:с|из) )"
)
_FEWEST_HEADERS = 3
_LINES_OF_HEADERS = 6
_LONGEST_ATTRIBUTION = 250


def without_history(source: str) -> str:
    """What the sender wrote, be it above, below or between the quoted lines."""
    if not _FROM_A_MAIL_CLIENT.search(source) or "```" in source.partition("@")[0]:
        return source  # a mail in a code block is being shown, and was not sent
    lines = [line.rstrip() for line in source.split("\n")]
    return "\n".join(_own_lines(lines))


def is_advertisement(line: str) -> bool:
    """Whether a line is a mail client's "Sent from my phone"."""
    return bool(_ADVERTISEMENT.match(line))


def _own_lines(lines: Sequence[str]) -> Iterator[str]:
    index = 0
    while index < len(lines) and not _ends_reply(lines, index):
        if length := _attribution_length(lines, index):
            index += length
            if not _is_quotation_next(lines, index):
                return  # nothing marks where the history ends
        else:
            yield "" if lines[index].startswith(">") else lines[index]
            index += 1


def _ends_reply(lines: Sequence[str], index: int) -> bool:
    if _END_OF_REPLY.match(lines[index]):
        return True
    if not _HEADER.match(lines[index]):
        return False
    nearby = lines[index : index + _LINES_OF_HEADERS]
    if not nearby[1:] or not (nearby[1] or _ADDRESS.search(nearby[0])):
        return False  # "Note: …" in a paragraph of its own
    headers = [line for line in nearby if _HEADER.match(line)]
    return len(headers) >= _FEWEST_HEADERS and any(map(_SENDER_OR_SUBJECT.search, headers))


def _attribution_length(lines: Sequence[str], index: int) -> int:
    """How many lines an "On Monday, Ada wrote:" takes here, in any language. 0 if there is none."""
    first = lines[index]
    if first.startswith(">") or len(first) > _LONGEST_ATTRIBUTION:
        return 0
    if not _ADDRESS.search(first) and not _DATE.search(first):
        return 0
    for length in (1, 2):
        if _is_attribution(" ".join(lines[index : index + length])):
            return length
    return 0


def _is_attribution(text: str) -> bool:
    if not text.endswith((":", "：")):
        return False
    return bool(_ADDRESS.search(text)) or text.endswith("wrote:")


def _is_quotation_next(lines: Sequence[str], index: int) -> bool:
    following = (lines[later] for later in range(index, len(lines)) if lines[later])
    return next(following, "").startswith(">")
