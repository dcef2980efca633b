"""The pull requests that a description says it undoes."""

import re
from collections.abc import Iterator, Sequence

_REFERENCE = re.compile(
    r"(?:https://[\w.-]+/(?P<linked>[\w.-]+/[\w.-]+)/pull/|(?P<named>[\w.-]++/[\w.-]++)?#)"
    r"(?P<number>\d{1,9})\b"
)
_REVERTS = re.compile(
    r"\W*(?:this (?:pr |pull request |change |commit )?)?"
    r"(?:revert(?:s|ing| of)?|rolls? back|backs? out|undo(?:es)?):? "
    r"(?:the changes? (?:from|in|of) )?(?:prs? |pull requests? )?"
    r'(?:commit \w+ \(|"[^"]{1,200}" \(?)?'
)
"""What opens such a line. "Partly reverts" and "we may have to revert" do not."""
_SEPARATOR = re.compile(r",? and |, ?| ")


def reverted_numbers(lines: Sequence[str], url: str) -> tuple[int, ...]:
    """Their numbers. `url` is the description's own, by which other repositories are left out."""
    numbers = []
    for line in lines:
        for reference in _references(line.lower()):
            repo = reference["linked"] or reference["named"]
            if not repo or not url or f"/{repo}/" in url.lower():
                numbers.append(int(reference["number"]))
    return tuple(dict.fromkeys(numbers))


def _references(line: str) -> Iterator[re.Match[str]]:
    before = _REVERTS.match(line)
    while before and (reference := _REFERENCE.match(line, before.end())):
        yield reference
        before = _SEPARATOR.match(line, reference.end())
