"""Works through the backfills, a step at a time."""

import logging
from collections.abc import Iterator

from bot.core import Bot
from bot.features.backfill.asking import within_retention
from bot.model.backfills import Backfill, BackfillState
from bot.store import backfills, outbox, repos, subscriptions
from bot.sync.reaching_back import Advance, has_spare_quota, reach_back
from bot.times import MINUTE
from config.errors import Problem

MOST_FAILURES = 7
"""The pause doubles from a minute, so they take an hour."""
REDRAW_SECONDS = 15

log = logging.getLogger(__name__)


class Backfilling:
    """The service's reader. What is asked for and what is stored outlast it; listings do not."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._store = bot.store
        self._readings: dict[tuple[str, str], Iterator[Advance]] = {}
        self._drawn_at: dict[str, int] = {}

    def step(self) -> bool:
        """Take the oldest backfill that can go on a step further. False if none can."""
        for each in backfills.unfinished(self._store):
            if each.not_before > self._bot.now():
                continue
            try:
                if self._try(each):
                    return True
            except Problem as problem:
                self._fail(each, problem)
                return True
        return False

    def _try(self, backfill: Backfill) -> bool:
        repo = repos.get(self._store, backfill.repo_id)
        if repo is None or not subscriptions.of_repo(self._store, repo.id):
            self._give_up(backfill, "It is no longer subscribed.")
            return True
        client = self._bot.github.client(repo.owner)
        if not has_spare_quota(client.meter):
            self._set_state(backfill, "short_of_quota")
            return False
        since = within_retention(self._bot, backfill.since)
        reading = self._take_reading(backfill) or reach_back(self._store, client, repo, since)
        if advance := next(reading, None):
            self._readings[backfill.key, backfill.repo_id] = reading
            self._note(backfill, advance)
        else:
            self._finish(backfill)
        return True

    def _take_reading(self, backfill: Backfill) -> Iterator[Advance] | None:
        """Take it out, since one that has raised would look as if it had come to its end."""
        return self._readings.pop((backfill.key, backfill.repo_id), None)

    def _note(self, backfill: Backfill, advance: Advance) -> None:
        stored = backfill.stored + advance.stored
        backfills.update(self._store, backfill, stored=stored, remaining=advance.remaining)
        self._set_state(backfill, "reading")
        if advance.stored and backfill.problem:
            backfills.update(self._store, backfill, problem="", failures=0)
        if advance.stored:
            self._redraw_if_due(backfill.key)

    def _finish(self, backfill: Backfill) -> None:
        others = [each for each in backfills.unfinished(self._store) if each != backfill]
        if all(each.key != backfill.key for each in others):
            self._show(backfill, state="done", problem="")
            return
        backfills.update(self._store, backfill, state="done", problem="")
        self._redraw_if_due(backfill.key)

    def _redraw_if_due(self, key: str) -> None:
        """Mere progress is shown seldom, since alerts need Slack's few edits too."""
        now = self._bot.now()
        if now >= self._drawn_at.get(key, 0) + REDRAW_SECONDS:
            self._drawn_at[key] = now
            outbox.redraw_keys(self._store, [key])

    def _fail(self, backfill: Backfill, problem: Problem) -> None:
        log.warning("A backfill has failed. %s", problem)
        failures = backfill.failures + 1
        if failures >= MOST_FAILURES:
            self._give_up(backfill, str(problem))
            return
        not_before = self._bot.now() + MINUTE * 2**backfill.failures
        self._show(backfill, problem=str(problem), failures=failures, not_before=not_before)

    def _give_up(self, backfill: Backfill, problem: str) -> None:
        self._take_reading(backfill)
        self._show(backfill, state="given_up", problem=problem)

    def _set_state(self, backfill: Backfill, state: BackfillState) -> None:
        if backfill.state != state:
            self._show(backfill, state=state)

    def _show(self, backfill: Backfill, **columns: object) -> None:
        """Change a backfill, and its message with it."""
        with self._store.transaction():
            backfills.update(self._store, backfill, **columns)
            outbox.redraw_keys(self._store, [backfill.key])
