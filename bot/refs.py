"""The ways to name a pull request or an issue."""

import re
from dataclasses import dataclass

from config.errors import Mistake
from config.names import HOST, NAME, OWNER

LARGEST_NUMBER = 2**31 - 1
"""GraphQL's Int."""

_SHORT = re.compile(rf"(?:(?:({OWNER})/)?({NAME}) ?#|#? ?)(\d+)", re.ASCII)
_URL = re.compile(
    rf"{HOST}?({OWNER})/({NAME})/(?:pulls?|issues)/(\d+)([/?#.]\S*)?", re.ASCII | re.IGNORECASE
)
_COMMENT = re.compile(r"#(?:issuecomment-|discussion_r|r|pullrequestreview-)(\d+)$")


@dataclass(frozen=True)
class Ref:
    number: int
    name: str = ""
    owner: str = ""
    comment: str = ""
    """The number of the comment that a URL points at."""

    def __str__(self) -> str:
        return f"{self.repo}#{self.number}"

    @property
    def repo(self) -> str:
        return f"{self.owner}/{self.name}" if self.owner else self.name


def parse_ref(text: str) -> Ref | None:
    """None for text that is no reference at all."""
    typed = text.strip().strip("<>()`").rstrip(".,?!").replace("＃", "#")
    typed = re.sub(r"(?i)^(?:pr|pull|issue)\s+", "", typed)
    if match := _URL.fullmatch(typed):
        anchor = _COMMENT.search(match[4] or "")
    elif match := _SHORT.fullmatch(typed):
        anchor = None
    else:
        return None
    if len(match[3]) > 20 or not 0 < int(match[3]) <= LARGEST_NUMBER:
        raise Mistake(f"No pull request or issue has the number {match[3][:40]}.")
    owner, name = (match[1] or "").lower(), (match[2] or "").lower()
    return Ref(int(match[3]), name, owner, anchor[1] if anchor else "")
