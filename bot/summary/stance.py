"""Verdicts given in words."""

import re
from collections.abc import Iterable

from bot.summary.shapes import Stance

_OBJECTS = re.compile(r"\bNACK\b|^(?i:nack\b|-1(?:[.,!]|$| from| on| for))|^/hold$")
_CONCEPT = re.compile(r"\b(?:concept(?:ual)?|approach)[ -]?ack\b", re.I)
_APPROVES = re.compile(
    r"\b(?:re|ut|t|cr)*ACK\b|(?i:^(?:re-?|ut|t|cr|tested )*ack\b|\blgtm\b|^/approve$"
    r"|\blooks good to me\b)"
)
_COMMIT = re.compile(r"\b[0-9a-f]{6,40}\b")


def stance_in(sentences: Iterable[str]) -> tuple[Stance | None, str]:
    """The verdict, and the commit it names if any."""
    found: Stance | None = None
    for sentence in sentences:
        if _OBJECTS.search(sentence):
            return "objected", ""
        if _CONCEPT.search(sentence):
            found = "concept"
        elif verdict := _APPROVES.search(sentence):
            commit = _COMMIT.search(sentence, verdict.end())
            return "approved", commit[0] if commit else ""
    return found, ""
