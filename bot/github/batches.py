"""Runs tasks in as few requests as will fit, and in smaller ones when those fail."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.github import operations, replies
from bot.github.client import Client, Unavailable
from bot.github.pacing import Pacer
from bot.github.tasks import Ask, Task
from config.errors import Problem

MOST_CONNECTIONS = 149
"""The most that still round to one point."""
MOST_STRIKES = 8
"""Enough for one question to get from pages of 100 down to pages of 1."""
HASTY_STRIKES = 3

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
        self._meter = client.meter
        self._pacer = Pacer(client, spare_quota=spare_quota, patient=patient)
        self._unstarted = iter(tasks)
        self._most_strikes = MOST_STRIKES if patient else HASTY_STRIKES
        self._queue: deque[_Question] = deque()
        self._ended: list[tuple[K, T | Problem]] = []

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
        except (AttributeError, LookupError, TypeError, ValueError) as error:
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
        request = operations.merge([q.ask for q in batch], meter.left_out, meter.largest_page)
        try:
            reply = self._pacer.post(request.query, request.variables)
            answers = replies.answers(reply, request.places, meter)
        except replies.AskAgain:
            self._queue.extendleft(reversed(batch))
        except Unavailable as problem:
            self._recover(batch, problem)
        else:
            self._pacer.succeeded()
            meter.ask_for_more()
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
        if question.strikes < self._most_strikes:
            self._queue.appendleft(question)
        else:
            self._fail(question.job, problem)

    def _recover(self, batch: list[_Question], problem: Unavailable) -> None:
        log.debug("Retrying with less: %s", problem)
        self._pacer.failed(problem)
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


def run_one(client: Client, task: Task[T]) -> T:
    """For someone who is waiting: fails soon rather than late."""
    batches: Batches[None, T] = Batches(client, [(None, task)], patient=False)
    ((_, result),) = [ended for step in batches for ended in step]
    if isinstance(result, Problem):
        raise result
    return result
