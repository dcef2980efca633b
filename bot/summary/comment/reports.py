"""A bot's report as its finding, in a few words.

Each reader returns None for a text that is not its kind of report, and "" for a report that
found nothing.
"""

import re
from collections.abc import Callable

_NUMBER = r"\d{1,6}(?:\.\d{1,4})?"
_COVERAGE_CHANGES = (
    re.compile(rf"(?P<way>in|de)crease coverage by (?P<size>{_NUMBER})%"),
    re.compile(rf"coverage (?P<way>in|de)creased \([+-]?(?P<size>{_NUMBER})%"),
    re.compile(rf"coverage +{_NUMBER}% +{_NUMBER}% +(?P<way>[+-])(?P<size>{_NUMBER})%"),
    re.compile(rf"coverage: {_NUMBER}% \((?P<way>[+-])(?P<size>{_NUMBER})%"),
)
_UNCOVERED = re.compile(r"(\d+) lines? in your changes (?:are |is )?missing coverage")
_SIZE = re.compile(rf"size (?:change|diff\w*|delta):? ([+-]?)({_NUMBER} ?(?:[kmg]i?)?b)\b")
_REMARKS = re.compile(
    r"actionable comments posted: (\d+)|generated (\d+|no)(?: new)? comments?"
    r"|(\d+|no) (?:new )?(?:issues?|problems?|bugs?) (?:were |was )?(?:found|detected)"
    r"|found (\d+|no) (?:new |potential )?(?:issue|problem|bug)"
)
_NEGLIGIBLE_COVERAGE = 0.1
"""Percentage points. Flaky tests move coverage by less than this on every run."""


def report_in(text: str) -> tuple[str, str]:
    """The kind of report that a plain text in lower case is, if any, and its finding."""
    for kind, (keywords, reader) in _READERS.items():
        if any(word in text for word in keywords) and (finding := reader(text)) is not None:
            return kind, finding
    return "", ""


def _coverage(text: str) -> str | None:
    change = next(filter(None, (pattern.search(text) for pattern in _COVERAGE_CHANGES)), None)
    if change and float(change["size"]) >= _NEGLIGIBLE_COVERAGE:
        return f"coverage {'+' if change['way'] in ('in', '+') else '−'}{change['size']}%"
    if lines := _UNCOVERED.search(text):
        return f"{_count(lines[1], 'changed line')} not covered"
    return "" if change or "codecov" in text or "coverage remained" in text else None


def _size(text: str) -> str | None:
    if not (change := _SIZE.search(text)):
        return None
    amount = change[2].upper().replace("KB", "kB").replace("I", "i")
    is_zero = not amount.strip("0. kKMGiB")
    return "" if is_zero else f"size {'−' if change[1] == '-' else '+'}{amount}"


def _remarks(text: str) -> str | None:
    if not (remarks := _REMARKS.search(text)):
        return "" if "review skipped" in text else None
    number = next(filter(None, remarks.groups()))
    return "" if number in ("0", "no") else _count(number, "remark")


def _quality_gate(text: str) -> str | None:
    return "quality gate failed" if "quality gate failed" in text else ""


def _agreement(text: str) -> str | None:
    if re.search(r"(?:have|has) signed the cla", text) and "out of" not in text:
        return ""
    return "CLA not signed" if re.search(r"\bsign (?:our|the|a) (?:cla\b|contrib)", text) else None


def _preview(text: str) -> str | None:
    if not re.search(r"deploy preview|preview (?:url|deploy)|visit preview|vercel", text):
        return None
    if re.search(r"\b(?:failed|error)\b", text):
        return "preview failed"
    return "preview ready" if re.search(r"\b(?:ready|deployed|successful)\b", text) else ""


def _count(number: str, noun: str) -> str:
    return f"{number} {noun}{'' if number == '1' else 's'}"


_READERS: dict[str, tuple[tuple[str, ...], Callable[[str], str | None]]] = {
    "quality": (("quality gate",), _quality_gate),
    "review": (("actionable", "generated", "found", "detected", "review skipped"), _remarks),
    "coverage": (("coverage", "codecov"), _coverage),
    "size": (("size ",), _size),
    "agreement": ((" cla", "license agreement"), _agreement),
    "preview": (("preview",), _preview),
}
