"""What the labels say of a line that a digest might show."""

import re
from collections.abc import Sequence

from benchmarks.summaries.histories import Day

KEY_POINT = 2
_NOT_LETTERS = re.compile(r"\]\([^)]*\)|https?://\S+|[\W_]")
_RUN = 12
_RUN_IN_CJK = 6
_RUNS_COMPARED = 8
_LEAST_SHARE = 0.6


def grade_of(text: str, graded: Sequence[tuple[str, int]]) -> int | None:
    """The best grade among the labelled sentences in a text, or None if it has none of them."""
    shown = _letters(text)
    grades = [grade for sentence, grade in graded if _begins_in(_letters(sentence), shown)]
    return max(grades, default=None)


def grade_of_sentence(text: str, graded: Sequence[tuple[str, int]]) -> int | None:
    """The same for one of our sentences, which may be only a part of a labelled one."""
    grade = grade_of(text, graded)
    if grade is not None:
        return grade
    own = _letters(text)
    grades = [grade for sentence, grade in graded if _begins_in(own, _letters(sentence))]
    return max(grades, default=None)


def has_key_point(day: Day, *, in_description: bool) -> bool:
    """Whether a thread is worth a line, and its description, or else a comment, has a key point."""
    grades = []
    for event_id, graded in day.graded.items():
        if (event_id == day.events[0].id) == in_description:
            grades += [grade for _, grade in graded]
    return day.weight >= 2 and KEY_POINT in grades


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.lower())


def _begins_in(sentence: str, text: str) -> bool:
    """Whether most of a sentence's beginning is in a text. Markup makes them differ a little."""
    size = _RUN if sentence.isascii() else _RUN_IN_CJK
    compared = sentence[: _RUNS_COMPARED * size]
    runs = [compared[start : start + size] for start in range(len(compared) - size + 1)]
    if not runs:
        return bool(sentence) and sentence == text
    return sum(run in text for run in runs) >= _LEAST_SHARE * len(runs)
