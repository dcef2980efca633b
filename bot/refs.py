"""The ways to name a pull request, an issue or a discussion."""

import re
from dataclasses import dataclass

from config.errors import Mistake
from config.names import HOST, NAME, OWNER
from config.typed import bare

LARGEST_NUMBER = 2**31 - 1
"""GraphQL's Int."""
_MOST_DIGITS = 20
"""Checked before the size, since `int` refuses a very long number."""
_DIGITS_SHOWN = 40

_NOUN = r"(?:pr|pull request|pull|issue|discussion)"
_NUMBER = r"(?P<number>\d+)"
_NUMBER_ALONE = re.compile(rf"(?:{_NOUN}[ :-]*)?#? ?{_NUMBER}", re.ASCII | re.IGNORECASE)
_IN_REPO = re.compile(
    rf"(?:{_NOUN} )?(?:{HOST}?(?P<owner>{OWNER})/)?(?P<name>{NAME})"
    rf"(?:#| (?:{_NOUN} ?)?#?) ?{_NUMBER}",
    re.ASCII | re.IGNORECASE,
)
_URL = re.compile(
    rf"(?:{_NOUN} )?{HOST}?(?P<owner>{OWNER})/(?P<name>{NAME})"
    rf"/(?:pulls?|issues|discussions)/{_NUMBER}(?P<rest>[/?#.]\S*)?",
    re.ASCII | re.IGNORECASE,
)
_COMMENT = re.compile(
    r"#(?:issuecomment-|discussioncomment-|discussion_r|r|pullrequestreview-)(\d+)$"
)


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
    """The reference in a URL, `owner/name#12`, `name 12` or `PR12`; None for any other text."""
    typed = bare(text).strip("~`")
    match = _URL.fullmatch(typed) or _NUMBER_ALONE.fullmatch(typed) or _IN_REPO.fullmatch(typed)
    if not match:
        return None
    parts = match.groupdict(default="")
    return Ref(
        number=_parse_number(parts["number"]),
        name=parts.get("name", "").lower(),
        owner=parts.get("owner", "").lower(),
        comment=_comment_number(parts.get("rest", "")),
    )


def _parse_number(digits: str) -> int:
    if len(digits) > _MOST_DIGITS or not 0 < int(digits) <= LARGEST_NUMBER:
        shown = digits[:_DIGITS_SHOWN]
        raise Mistake(f"No pull request, issue or discussion has the number {shown}.")
    return int(digits)


def _comment_number(end_of_url: str) -> str:
    if anchor := _COMMENT.search(end_of_url):
        return anchor[1]
    return ""
