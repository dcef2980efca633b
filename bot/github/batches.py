"""Runs tasks in as few requests as will fit, and is the one place that retries and paces."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.github import operations, replies
from bot.github.client import FULL_BATCH_MS, PING, Client, Throttled, Unavailable
from bot.github.tasks import PAGE, Ask, Task
from config.errors import Problem

MOST_CONNECTIONS = 149
"""The most that still round to one point."""
MOST_STRIKES = 8
"""Enough for one question to get from pages of 100 down to pages of 1."""
PAUSES = (0.25, 0.5, 1, 2, 4)
"""Seconds between the tries that tell an outage from one bad question."""
LONGEST_WAIT = 65

log = logging.getLogger(__name__)
K = TypeVar("K")
T = TypeVar("T")


@dataclass
class _Job:
    key: Any
    task: Task[Any]
    answers: list[Any] = field(default_factory=list)
    missing: int = 0
    failed: bool = False


@dataclass(eq=False)
class _Question:
    job: _Job
    index: int
    ask: Ask
    strikes: int = 0


class Batches(Generic[K, T]):
    """Iterating yields, request by request, the tasks that ended: each with a result or a Problem.

    It raises a Problem where GitHub as a whole cannot be used. Tasks start only when a request has
    room for them, so memory does not grow with their number.
    """

    def __init__(
        self,
        client: Client,
        tasks: Iterable[tuple[K, Task[T]]],
        *,
        spare_quota: bool = False,
        patient: bool = True,
    ) -> None:
        self._client, self._meter = client, client.meter
        self._unstarted = iter(tasks)
        self._spare_quota, self._patient = spare_quota, patient
        self._queue: deque[_Question] = deque()
        self._ended: list[tuple[K, T | Problem]] = []
        self._failed_last = False

    def __iter__(self) -> Iterator[list[tuple[K, T | Problem]]]:
        while (batch := self._fill()) or self._ended:
            if batch:
                self._send(batch)
            ended, self._ended = self._ended, []
            yield ended

    def _fill(self) -> list[_Question]:
        batch: list[_Question] = []
        connections = milliseconds = 0
        while self._queue or self._start_next():
            if self._queue[0].job.failed:
                self._queue.popleft()
                continue
            price = operations.operation(self._queue[0].ask.operation)
            connections += price.connections
            milliseconds += price.milliseconds
            if batch and (connections > MOST_CONNECTIONS or milliseconds > self._meter.batch_ms):
                break
            batch.append(self._queue.popleft())
        return batch

    def _start_next(self) -> bool:
        for key, task in self._unstarted:
            self._advance(_Job(key, task), None)
            if self._queue:
                return True
        return False

    def _advance(self, job: _Job, answers: Any) -> None:
        try:
            asks = job.task.send(answers)
        except StopIteration as done:
            self._ended.append((job.key, done.value))
        except Problem as problem:
            self._fail(job, problem)
        except (KeyError, TypeError, ValueError) as error:
            log.debug("Unexpected answer", exc_info=True)
            self._fail(job, Problem(f"GitHub's answer had an unexpected shape ({error!r})."))
        else:
            job.answers, job.missing = [None] * len(asks), len(asks)
            self._queue.extendleft(_Question(job, *each) for each in reversed([*enumerate(asks)]))

    def _fail(self, job: _Job, problem: Problem) -> None:
        if not job.failed:
            job.failed = True
            self._ended.append((job.key, problem))

    def _send(self, batch: list[_Question]) -> None:
        meter = self._meter
        request = operations.merge([q.ask for q in batch], meter.lacking, meter.largest_page)
        try:
            reply = self._post(request.query, request.variables)
            answers = replies.answers(reply, request.places, meter)
        except replies.AskAgain:
            self._queue.extendleft(reversed(batch))
        except Unavailable as problem:
            self._recover(batch, problem)
        else:
            self._failed_last = False
            meter.batch_ms = min(FULL_BATCH_MS, meter.batch_ms * 1.25 + 10)
            meter.largest_page = min(PAGE, meter.largest_page * 9 // 8 + 1)
            for question, answer in zip(batch, answers, strict=True):
                self._deliver(question, answer)
            if self._queue and self._queue[0] in batch and self._queue[0].strikes > 1:
                self._shrink(batch)  # a part keeps failing, perhaps for the size of the whole

    def _deliver(self, question: _Question, answer: Any) -> None:
        job = question.job
        if isinstance(answer, Unavailable):
            self._strike(question, answer)
        elif isinstance(answer, Problem):
            self._fail(job, answer)
        elif not job.failed:
            job.answers[question.index] = answer
            job.missing -= 1
            if not job.missing:
                self._advance(job, job.answers)

    def _strike(self, question: _Question, problem: Problem) -> None:
        question.strikes += 1
        if question.strikes < (MOST_STRIKES if self._patient else 3):
            self._queue.appendleft(question)
        else:
            self._fail(question.job, problem)

    def _recover(self, batch: list[_Question], problem: Unavailable) -> None:
        log.debug("Retrying with less: %s", problem)
        if self._failed_last:
            self._wait_for_github()
        self._failed_last = True
        self._shrink(batch)
        if len(batch) == 1:
            self._strike(batch[0], problem)
        else:
            self._queue.extendleft(reversed(batch))

    def _shrink(self, batch: list[_Question]) -> None:
        if len(batch) == 1:
            self._meter.largest_page = max(1, self._meter.largest_page // 2)
        else:
            spent = sum(operations.operation(q.ask.operation).milliseconds for q in batch)
            self._meter.batch_ms = spent / 2

    def _wait_for_github(self) -> None:
        """Returns once GitHub answers a trivial query; raises if it never does."""
        pauses = PAUSES if self._patient else PAUSES[:1]
        for pause in pauses:
            time.sleep(pause)
            try:
                self._post(PING, {})
            except Unavailable as problem:
                if pause == pauses[-1]:
                    raise Unavailable(f"{problem} Nothing is lost; try again later.") from None
            else:
                return

    def _post(self, query: str, variables: dict[str, Any]) -> dict[str, Any]:
        meter = self._meter
        if self._spare_quota and meter.limit and meter.spare < 1 and meter.seconds_to_reset > 0:
            raise Throttled(meter.seconds_to_reset, "Only a fifth of GitHub's quota is left")
        for _ in range(len(PAUSES) if self._patient else 0):
            try:
                return self._client.post(query, variables)
            except Throttled as throttled:
                if throttled.seconds > LONGEST_WAIT:
                    raise
                log.info("GitHub asks for a pause of %.0f s.", throttled.seconds)
                time.sleep(throttled.seconds)
        return self._client.post(query, variables)


def run_one(client: Client, task: Task[T]) -> T:
    """For someone who is waiting: fails soon rather than late."""
    batches: Batches[None, T] = Batches(client, [(None, task)], patient=False)
    ((_, result),) = [ended for step in batches for ended in step]
    if isinstance(result, Problem):
        raise result
    return result
