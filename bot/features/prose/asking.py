"""Asks the model within the day's budget, and logs once when that stops working."""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from bot.clock import local_now
from bot.core import Bot
from bot.features.prose.language_model import LanguageModel, NoAnswerError, UnavailableError
from bot.model.threads import Repo
from bot.privacy import is_restricted
from bot.store import prose
from bot.times import iso
from config.errors import Problem
from config.names import names_repo
from config.settings import ProseSettings

LASTING_FAILURES = 3

T = TypeVar("T")
log = logging.getLogger(__name__)


class CannotAskError(Exception):
    """The budget is spent or the model is failing, so the rest must wait for a later run."""


class Asker:
    """Makes the requests for one kind of work, and remembers from run to run what it has logged."""

    def __init__(self, bot: Bot, settings: ProseSettings, work: str) -> None:
        self._store = bot.store
        self._work = work
        self._model = LanguageModel(settings, bot.environment.pullbrief_prose_key)
        self._failures = 0
        self._logged: set[type[Problem]] = set()

    def ask(self, instruction: str, text: str, read: Callable[[str], T], budget: int) -> T | None:
        """The answer as `read` takes it. None if there is none, and asking again is no use."""
        today = iso(local_now())[:10]
        if not prose.spend(self._store, today, budget):
            raise CannotAskError
        try:
            result = read(self._model.answer(instruction, text))
        except NoAnswerError as problem:
            self._failed(problem)
            return None
        except Problem as problem:
            self._failed(problem)
            raise CannotAskError from None
        self._succeeded()
        return result

    def _succeeded(self) -> None:
        if self._logged:
            log.info("The model gives %s again.", self._work)
        self._failures = 0
        self._logged.clear()

    def _failed(self, problem: Problem) -> None:
        self._failures += 1
        may_pass = isinstance(problem, UnavailableError | NoAnswerError)
        is_lasting = not may_pass or self._failures >= LASTING_FAILURES
        if is_lasting and type(problem) not in self._logged:
            self._logged.add(type(problem))
            log.error("No %s are being generated. %s", self._work, problem)
        else:
            log.debug("No %s were generated. %s", self._work, problem)


@lru_cache(maxsize=3)
def asker(bot: Bot, settings: ProseSettings, work: str) -> Asker:
    """The process's one asker for a kind of work, which the log calls by that name."""
    return Asker(bot, settings, work)


def may_send(bot: Bot, repo: Repo, settings: ProseSettings) -> bool:
    """Whether the model may be sent a repository's text: anyone may read it, or it is named."""
    if not is_restricted(bot, repo):
        return True
    return any(names_repo(pattern, repo.name) for pattern in settings.private_repos)


def check_model(bot: Bot, settings: ProseSettings) -> str:
    """Say that the model takes a small request, or raise a Problem that names what is wrong."""
    model = LanguageModel(settings, bot.environment.pullbrief_prose_key)
    model.check()
    return f"{settings.model} answers at {model.host}."
