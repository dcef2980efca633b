"""A bot's report as its finding, in a few words."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

ReportKind = Literal["quality", "review", "coverage", "size", "agreement", "preview"]

_NUMBER = r"\d{1,6}(?:\.\d{1,4})?"
_COVERAGE_CHANGES = (
    re.compile(rf"(?P<way>in|de)crease coverage by (?P<size>{_NUMBER})%"),
    re.compile(rf"coverage (?P<way>in|de)creased \([+-]?(?P<size>{_NUMBER})%"),
    re.compile(rf"coverage +{_NUMBER}% +{_NUMBER}% +(?P<way>[+-])(?P<size>{_NUMBER})%"),
    re.compile(rf"coverage: {_NUMBER}% \((?P<way>[+-])(?P<size>{_NUMBER})%"),
)
_COVERAGE_SIGNS = {"in": "+", "+": "+", "de": "−", "-": "−"}
"""The sign for each `way` of `_COVERAGE_CHANGES`."""
_NEGLIGIBLE_COVERAGE = 0.1
"""Percentage points. Flaky tests move coverage by less than this on every run."""
_UNCOVERED = re.compile(r"(\d+) lines? in your changes (?:are |is )?missing coverage")
_SIZE = re.compile(rf"size (?:change|diff\w*|delta):? ([+-]?)({_NUMBER} ?(?:[kmg]i?)?b)\b")
_REMARKS = re.compile(
    r"actionable comments posted: (\d+)|generated (\d+|no)(?: new)? comments?"
    r"|(\d+|no) (?:new )?(?:issues?|problems?|bugs?) (?:were |was )?(?:found|detected)"
    r"|found (\d+|no) (?:new |potential )?(?:issue|problem|bug)"
)
_CLA_SIGNED = re.compile(r"(?:have|has) signed the cla")
_CLA_WANTED = re.compile(r"\bsign (?:our|the|a) (?:cla\b|contrib)")
_PREVIEW = re.compile(r"deploy preview|preview (?:url|deploy)|visit preview|vercel")
_PREVIEW_FAILED = re.compile(r"\b(?:failed|error)\b")
_PREVIEW_READY = re.compile(r"\b(?:ready|deployed|successful)\b")


@dataclass(frozen=True, slots=True)
class Report:
    """What a text reports. Both fields are empty for a text that is no report."""

    kind: ReportKind | Literal[""]
    finding: str


_NO_REPORT = Report("", "")


@dataclass(frozen=True, slots=True)
class _Reader:
    """How to read one kind of report."""

    keywords: tuple[str, ...]
    """A text with none of these is not searched any further."""
    finding_in: Callable[[str], str | None]
    """Gives None for a text that is not this kind of report, and "" if it found nothing."""


def report_in(text: str) -> Report:
    """The kind of report that a plain text in lower case is, if any, and its finding."""
    for kind, reader in _READERS.items():
        if not _has_any(text, reader.keywords):
            continue
        finding = reader.finding_in(text)
        if finding is not None:
            return Report(kind, finding)
    return _NO_REPORT


def _has_any(text: str, keywords: tuple[str, ...]) -> bool:
    return any(keyword in text for keyword in keywords)


def _coverage(text: str) -> str | None:
    change = _coverage_change(text)
    if change and float(change["size"]) >= _NEGLIGIBLE_COVERAGE:
        sign = _COVERAGE_SIGNS[change["way"]]
        return f"coverage {sign}{change['size']}%"
    if lines := _UNCOVERED.search(text):
        return f"{_count(lines[1], 'changed line')} not covered"
    if change or _has_any(text, ("codecov", "coverage remained")):
        return ""
    return None


def _coverage_change(text: str) -> re.Match[str] | None:
    for pattern in _COVERAGE_CHANGES:
        if change := pattern.search(text):
            return change
    return None


def _size(text: str) -> str | None:
    change = _SIZE.search(text)
    if not change:
        return None
    sign, amount = change.groups()
    amount = amount.upper().replace("KB", "kB").replace("I", "i")
    is_zero = not amount.strip("0. kKMGiB")
    if is_zero:
        return ""
    if sign == "-":
        return f"size −{amount}"
    return f"size +{amount}"


def _remarks(text: str) -> str | None:
    if remarks := _REMARKS.search(text):
        number = "".join(remarks.groups(default=""))  # only one group matches
        if number in ("0", "no"):
            return ""
        return _count(number, "remark")
    if "review skipped" in text:
        return ""
    return None


def _quality_gate(text: str) -> str | None:
    if "quality gate failed" in text:
        return "quality gate failed"
    return ""


def _agreement(text: str) -> str | None:
    if _CLA_SIGNED.search(text) and "out of" not in text:  # "1 out of 2 have signed the CLA"
        return ""
    if _CLA_WANTED.search(text):
        return "CLA not signed"
    return None


def _preview(text: str) -> str | None:
    if not _PREVIEW.search(text):
        return None
    if _PREVIEW_FAILED.search(text):
        return "preview failed"
    if _PREVIEW_READY.search(text):
        return "preview ready"
    return ""


def _count(number: str, noun: str) -> str:
    if number == "1":
        return f"1 {noun}"
    return f"{number} {noun}s"


_READERS: dict[ReportKind, _Reader] = {
    "quality": _Reader(("quality gate",), _quality_gate),
    "review": _Reader(("actionable", "generated", "found", "detected", "review skipped"), _remarks),
    "coverage": _Reader(("coverage", "codecov"), _coverage),
    "size": _Reader(("size ",), _size),
    "agreement": _Reader((" cla", "license agreement"), _agreement),
    "preview": _Reader(("preview",), _preview),
}
"""They are tried in this order, and the first that recognises a text reads it."""
