"""The ways to name a pull request or an issue."""

import re
from dataclasses import dataclass

from config.errors import Mistake
from config.names import HOST, NAME, OWNER

LARGEST_NUMBER = 2**31 - 1
"""GraphQL's Int."""
_MOST_DIGITS = 20
"""Checked before the size, since `int` refuses a very long number."""
_DIGITS_SHOWN = 40

_SHORT = re.compile(
    rf"(?:(?:(?P<owner>{OWNER})/)?(?P<name>{NAME}) ?#|#? ?)(?P<number>\d+)", re.ASCII
)
_URL = re.compile(
    rf"{HOST}?(?P<owner>{OWNER})/(?P<name>{NAME})/(?:pulls?|issues)/(?P<number>\d+)"
    r"(?P<rest>[/?#.]\S*)?",
    re.ASCII | re.IGNORECASE,
)
_COMMENT = re.compile(r"#(?:issuecomment-|discussion_r|r|pullrequestreview-)(\d+)$")
_LEADING_NOUN = re.compile(r"^(?:pr|pull|issue)\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Ref:
    """A reference to a thread. The repository's name and owner are empty unless they were typed."""

    number: int
    name: str = ""
    owner: str = ""
    comment: str = ""
    """The number of the comment that a URL points at."""

    def __str__(self) -> str:
        return f"{self.repo}#{self.number}"

    @property
    def repo(self) -> str:
        """As much of `owner/name` as was typed."""
        if self.owner:
            return f"{self.owner}/{self.name}"
        return self.name


def parse_ref(text: str) -> Ref | None:
    """The reference in a URL, `owner/name#12`, `name#12` or `12`; None for any other text."""
    typed = _without_decoration(text)
    match = _URL.fullmatch(typed) or _SHORT.fullmatch(typed)
    if not match:
        return None
    parts = match.groupdict(default="")
    return Ref(
        number=_parse_number(parts["number"]),
        name=parts["name"].lower(),
        owner=parts["owner"].lower(),
        comment=_comment_number(parts.get("rest", "")),
    )


def _without_decoration(text: str) -> str:
    """Drop the brackets, punctuation and "PR" that surround a reference in a sentence."""
    bare = text.strip().strip("<>()`").rstrip(".,?!")
    return _LEADING_NOUN.sub("", bare.replace("＃", "#"))


def _parse_number(digits: str) -> int:
    if len(digits) > _MOST_DIGITS or not 0 < int(digits) <= LARGEST_NUMBER:
        raise Mistake(f"No pull request or issue has the number {digits[:_DIGITS_SHOWN]}.")
    return int(digits)


def _comment_number(end_of_url: str) -> str:
    if anchor := _COMMENT.search(end_of_url):
        return anchor[1]
    return ""
