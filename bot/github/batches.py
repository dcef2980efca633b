"""Runs tasks in as few requests as will fit, and in smaller ones when those fail."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Generic, TypeVar

from bot.github import replies
from bot.github.client import Client, Unavailable
from bot.github.library import Operation, library
from bot.github.merging import merge
from bot.github.pacing import Pacer
from bot.github.tasks import Ask, Task
from config.errors import Problem

MOST_CONNECTIONS = 149
"""The most that still round to one point."""
MOST_STRIKES = 8
"""Enough for one question to get from pages of 100 down to pages of 1."""
HASTY_STRIKES = 3
"""How often a question may fail while someone is waiting."""

log = logging.getLogger(__name__)
K = TypeVar("K")
T = TypeVar("T")


@dataclass
class _Job:
    """A running task, and the answers that it has so far to its latest questions."""

    key: Any
    task: Task[Any]
    answers: list[Any] = field(default_factory=list)
    missing: int = 0
    failed: bool = False


@dataclass(eq=False)
class _Question:
    """One ask of a job. A strike is a try that failed."""

    job: _Job
    index: int
    ask: Ask
    strikes: int = 0

    @property
    def operation(self) -> Operation:
        return library().operations[self.ask.operation]


class Batches(Generic[K, T]):
    """A run of many tasks, each under a key of the caller's.

    Iterating yields, request by request, the tasks that ended: each with a result or a Problem.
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
        while True:
            batch = self._fill()
            if batch:
                self._send(batch)
            elif not self._ended:
                return
            ended = self._ended
            self._ended = []
            yield ended

    def _fill(self) -> list[_Question]:
        """Take as many questions as fit into one request, and at least one if any is left."""
        batch: list[_Question] = []
        connections = 0
        milliseconds = 0
        while question := self._peek():
            operation = question.operation
            connections += operation.connections
            milliseconds += operation.milliseconds
            is_too_much = connections > MOST_CONNECTIONS or milliseconds > self._meter.batch_ms
            if batch and is_too_much:
                break
            batch.append(self._queue.popleft())
        return batch

    def _peek(self) -> _Question | None:
        """The next question worth asking, which is left at the front of the queue."""
        while self._queue or self._start_next():
            if not self._queue[0].job.failed:
                return self._queue[0]
            self._queue.popleft()
        return None

    def _start_next(self) -> bool:
        """Start tasks until one has a question. False where none is left."""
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
            job.answers = [None] * len(asks)
            job.missing = len(asks)
            self._put_first([_Question(job, index, ask) for index, ask in enumerate(asks)])

    def _put_first(self, questions: list[_Question]) -> None:
        self._queue.extendleft(reversed(questions))

    def _fail(self, job: _Job, problem: Problem) -> None:
        if not job.failed:
            job.failed = True
            self._ended.append((job.key, problem))

    def _send(self, batch: list[_Question]) -> None:
        meter = self._meter
        asks = [question.ask for question in batch]
        request = merge(asks, meter.left_out, meter.largest_page)
        try:
            reply = self._pacer.post(request.query, request.variables)
            answers = replies.answers(reply, request.places, meter)
        except replies.AskAgain:
            self._put_first(batch)
        except Unavailable as problem:
            self._recover(batch, problem)
        else:
            self._accept(batch, answers)

    def _accept(self, batch: list[_Question], answers: list[Any]) -> None:
        self._pacer.succeeded()
        self._meter.ask_for_more()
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
            self._put_first(batch)

    def _shrink(self, batch: list[_Question]) -> None:
        if len(batch) == 1:
            self._meter.ask_for_smaller_pages()
        else:
            spent = sum(question.operation.milliseconds for question in batch)
            self._meter.batch_ms = spent / 2


def run_one(client: Client, task: Task[T]) -> T:
    """The result of one task, for someone who is waiting: it fails soon rather than late."""
    batches: Batches[None, T] = Batches(client, [(None, task)], patient=False)
    (ended,) = chain.from_iterable(batches)
    _, result = ended
    if isinstance(result, Problem):
        raise result
    return result
