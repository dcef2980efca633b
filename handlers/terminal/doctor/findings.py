"""What `doctor` finds, and how it is printed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

import typer

from bot.render.phrases import count
from config.errors import Problem
from handlers.logs import safe

Verdict = Literal["ok", "note", "warn", "FAIL"]
"""With a warning Pullbrief runs, but not all that it says is complete."""


class Finding(NamedTuple):
    """One line of the report."""

    verdict: Verdict
    text: str


class Report:
    """Prints findings as they come, and counts them."""

    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = secrets
        self._counts: Counter[Verdict] = Counter()

    @property
    def failures(self) -> int:
        """How many things must be fixed."""
        return self._counts["FAIL"]

    def check(self, check: Callable[[], str]) -> bool:
        """Print what a check says, or the Problem that it raises. True if all was well."""
        try:
            self.say("ok", check())
        except Problem as problem:
            self.say("FAIL", str(problem))
            return False
        return True

    def say(self, verdict: Verdict, text: str) -> None:
        """Print one finding."""
        self._counts[verdict] += 1
        print(f"{verdict:5}{safe(text, self._secrets)}", flush=True)

    def tell(self, findings: Iterable[Finding]) -> None:
        """Print several."""
        for finding in findings:
            self.say(*finding)

    def conclude(self) -> None:
        """Print the last line, and exit with 1 if anything failed."""
        print(f"\n{self._conclusion()}")
        if self.failures:
            raise typer.Exit(1)

    def _conclusion(self) -> str:
        if self.failures:
            return f"{count(self.failures, 'thing')} to fix."
        if warnings := self._counts["warn"]:
            return f"Pullbrief can run, but see {count(warnings, 'warning')} above."
        return "All is well."
