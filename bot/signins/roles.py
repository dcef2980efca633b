"""What GitHub lets a signed-in person do in each repository, asked with their own token."""

import logging
import time
from collections.abc import Collection
from dataclasses import dataclass, field

from bot.github.batches import run_one
from bot.github.personal import own_roles
from bot.model.signins import Role
from bot.signins.keyring import Keyring, NotSignedIn
from bot.times import MINUTE
from config.errors import Problem

KEEP_SECONDS = 9 * MINUTE
"""Losing access on GitHub must end it here within ten minutes."""
REST_SECONDS = 30
"""How long GitHub is left alone after it has failed, so that no answer waits for it twice."""

log = logging.getLogger(__name__)


@dataclass
class _Answers:
    """What GitHub has said of one person since a moment."""

    since: float
    roles: dict[str, Role] = field(default_factory=dict)
    failed_at: float = float("-inf")


class Roles:
    """People's roles, kept for a while."""

    def __init__(self, keyring: Keyring) -> None:
        self._keyring = keyring
        self._kept: dict[str, _Answers] = {}

    def of(self, user: str, repo_ids: Collection[str]) -> dict[str, Role]:
        """A person's role in each repository. Those of which GitHub cannot say are left out."""
        if not repo_ids or self._keyring.login(user) is None:
            return dict.fromkeys(repo_ids, "none")
        answers = self._answers(user)
        unknown = [each for each in repo_ids if each not in answers.roles]
        if unknown and time.monotonic() - answers.failed_at > REST_SECONDS:
            self._ask(user, unknown, answers)
        return {each: answers.roles[each] for each in repo_ids if each in answers.roles}

    def forget(self, user: str) -> None:
        """Drop what is known of a person."""
        self._kept.pop(user, None)

    def _answers(self, user: str) -> _Answers:
        answers = self._kept.get(user)
        if answers is None or time.monotonic() - answers.since > KEEP_SECONDS:
            answers = self._kept[user] = _Answers(time.monotonic())
        return answers

    def _ask(self, user: str, repo_ids: list[str], answers: _Answers) -> None:
        try:
            answers.roles |= run_one(self._keyring.client(user), own_roles(repo_ids))
        except NotSignedIn:
            answers.roles |= dict.fromkeys(repo_ids, "none")
        except Problem as problem:
            answers.failed_at = time.monotonic()
            log.warning("GitHub does not say what %s may read. %s", user, problem)
