"""What single repositories have lately refused to give one token."""

import time
from collections.abc import Iterable
from dataclasses import replace

from bot.github.tasks import Ask
from bot.times import MINUTE

BY_REPOSITORY = frozenset({"deployments", "discussions"})
"""The features whose refusal in one repository says nothing of the others."""
KEPT_FOR = 50 * MINUTE
"""So a permission that is granted takes effect within the hour."""


class Refusals:
    """A refused list takes its repository's whole answer with it, and so is left out a while."""

    def __init__(self) -> None:
        self._until: dict[tuple[str, str], float] = {}

    def note(self, ask: Ask, features: Iterable[str]) -> bool:
        """Remember what a question was refused. False if asking again would change nothing."""
        repo = _repo_of(ask)
        new = set(features) - ask.without
        if not (repo and new):
            return False
        for feature in new:
            self._until[repo, feature] = time.monotonic() + KEPT_FOR
        return True

    def heeded(self, ask: Ask) -> Ask:
        """A question without what its repository would refuse."""
        repo = _repo_of(ask)
        refused = {each for each in BY_REPOSITORY if self._holds(repo, each)}
        if not refused:
            return ask
        return replace(ask, without=frozenset(refused))

    def _holds(self, repo: str, feature: str) -> bool:
        return time.monotonic() < self._until.get((repo, feature), float("-inf"))


def _repo_of(ask: Ask) -> str:
    """Empty where the question names none."""
    if "owner" in ask.variables and "name" in ask.variables:
        return f"{ask.variables['owner']}/{ask.variables['name']}".lower()
    return ""
