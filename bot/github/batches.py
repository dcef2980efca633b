"""Runs tasks in as few requests as will fit, and in smaller ones when those fail."""

import logging
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from math import inf
from typing import Any, Generic, TypeVar

from bot.github import replies
from bot.github.client import Client, Unavailable
from bot.github.merging import merge
from bot.github.pacing import Pacer
from bot.github.packing import MOST_CONNECTIONS, Packing
from bot.github.sizing import FULL_BATCH_MS
from bot.github.tasks import ODD_SHAPES, PAGE, Ask, Task, unexpected
from config.errors import Problem

__all__ = ["MOST_CONNECTIONS", "Batches", "run_one"]

LARGE_BATCH = 10
"""From this many questions on, a request may have failed for its size."""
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
    flaw: Problem | None = None
    """Why one of its answers lacked a part."""


@dataclass(eq=False)
class _Question:
    """One ask of a job. A strike is a try that failed."""

    job: _Job
    index: int
    ask: Ask
    strikes: int = 0
    can_wait: bool = False
    """A large request failed with it, so it is asked again only until it is enough."""

    def is_wanted(self, had_enough: bool) -> bool:
        return not (self.job.failed or (self.can_wait and had_enough))


class Batches(Generic[K, T]):
    """A run of many tasks, each under a key of the caller's.

    Iterating yields, request by request, the tasks that ended: each with a result or a Problem.
    A task that had to do without a part of an answer is yielded with its result, and then with
    the Problem. It raises a Problem where GitHub as a whole cannot be used.

    Tasks start only when a request has room for them, so memory does not grow with their number.
    Once `enough` is true after a request, no more are started, and the rest of a large one that
    failed is not retried.
    """

    def __init__(
        self,
        client: Client,
        tasks: Iterable[tuple[K, Task[T]]],
        *,
        spare_quota: bool = False,
        patient: bool = True,
        enough: Callable[[], bool] = lambda: False,
    ) -> None:
        self._meter = client.meter
        self._pacer = Pacer(client, spare_quota=spare_quota, patient=patient)
        self._unstarted = iter(tasks)
        self._patient = patient
        self._enough = enough
        self._had_enough = False
        self._most_strikes = MOST_STRIKES if patient else HASTY_STRIKES
        self._most_questions = inf
        self._queue: deque[_Question] = deque()
        self._suspects: deque[_Question] = deque()
        """The questions that failed a request of their own. They wait until the rest is done."""
        self._ended: list[tuple[K, T | Problem]] = []
        if spare_quota:  # the service, which runs long enough to gain by learning
            self._meter.sizing.start_small()

    def __iter__(self) -> Iterator[list[tuple[K, T | Problem]]]:
        while True:
            batch, load = self._fill()
            if not batch and not self._ended:
                return
            try:
                self._send(batch, load)
            except Unavailable as outage:
                yield self._end_suspects(outage)
                raise
            yield self._take_ended()
            self._had_enough = self._enough()

    def _take_ended(self) -> list[tuple[K, T | Problem]]:
        ended = self._ended
        self._ended = []
        return ended

    def _end_suspects(self, outage: Problem) -> list[tuple[K, T | Problem]]:
        """Fail them, so that the caller can put them last the next time."""
        for question in self._suspects:
            self._fail(question.job, outage)
        return self._take_ended()

    def _fill(self) -> tuple[list[_Question], Counter[str]]:
        """Take as many questions as fit into one request, or else a suspect. Gives their load."""
        packing = Packing(self._meter)
        batch: list[_Question] = []
        while len(batch) < self._most_questions and (question := self._peek()):
            if not packing.take(question.ask):
                break
            batch.append(self._queue.popleft())
        return batch or self._next_suspect(), packing.load

    def _next_suspect(self) -> list[_Question]:
        while self._suspects:
            question = self._suspects.popleft()
            if not question.job.failed:
                return [question]
        return []

    def _peek(self) -> _Question | None:
        """The next question worth asking, which is left at the front of the queue."""
        while self._queue or self._start_next():
            if self._queue[0].is_wanted(self._had_enough):
                return self._queue[0]
            self._queue.popleft()
        return None

    def _start_next(self) -> bool:
        """Start tasks until one has a question. False where none is left."""
        if self._had_enough:
            return False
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
            if job.flaw:
                self._fail(job, job.flaw)
        except Problem as problem:
            self._fail(job, problem)
        except ODD_SHAPES as error:
            log.debug("Unexpected answer", exc_info=True)
            self._fail(job, unexpected(error))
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

    def _send(self, batch: list[_Question], load: Counter[str]) -> None:
        if not batch:
            return
        meter = self._meter
        asks = [meter.refusals.heeded(question.ask) for question in batch]
        request = merge(asks, meter.left_out, meter.largest_page)
        started = meter.clock
        try:
            reply = self._pacer.post(request.query, request.variables)
            answers = replies.answers(reply, asks, request.places, meter)
        except replies.AskAgain:
            self._put_first(batch)
        except Unavailable as problem:
            self._recover(batch, load, problem, meter.milliseconds_since(started))
        else:
            meter.sizing.note_time(load, meter.milliseconds_since(started), meter.clock)
            meter.sizing.note_success(_count_asks(batch), meter.clock)
            self._accept(batch, answers)

    def _accept(self, batch: list[_Question], answers: list[Any]) -> None:
        self._pacer.succeeded()
        self._meter.ask_for_larger_pages()
        self._most_questions = self._most_questions * 1.5
        for question, answer in zip(batch, answers, strict=True):
            self._deliver(question, replies.for_ask(question.ask, answer))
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
            self._give_up(question, problem)

    def _give_up(self, question: _Question, problem: Problem) -> None:
        """The fault is this question's own: neither GitHub as a whole nor the page size has it."""
        self._pacer.succeeded()
        self._meter.largest_page = PAGE
        self._most_questions = inf
        if isinstance(problem, replies.Incomplete) and self._patient:
            question.job.flaw = problem
            self._deliver(question, problem.rest)
        else:
            self._fail(question.job, problem)

    def _recover(
        self, batch: list[_Question], load: Counter[str], problem: Unavailable, milliseconds: float
    ) -> None:
        log.debug("Retrying with less: %s", problem)
        self._pacer.failed(problem)
        self._shrink(batch)
        if len(batch) == 1:
            self._suspect(batch[0], problem)
            return
        self._learn_from_failure(load, _count_asks(batch), milliseconds)
        for question in batch:
            question.can_wait |= len(batch) >= LARGE_BATCH
        self._put_first(batch)

    def _learn_from_failure(
        self, load: Counter[str], asks: Counter[str], milliseconds: float
    ) -> None:
        meter = self._meter
        if milliseconds > FULL_BATCH_MS:  # it was cut off, so it would have taken longer still
            meter.sizing.note_time(load, 2 * milliseconds, meter.clock)
        elif asks.total() >= LARGE_BATCH:
            meter.sizing.note_failure(load, asks, meter.clock)

    def _suspect(self, question: _Question, problem: Problem) -> None:
        question.strikes += 1
        if question.strikes >= self._most_strikes:
            self._give_up(question, problem)
        elif question.strikes == 1:
            self._suspects.append(question)
        else:
            self._suspects.appendleft(question)

    def _shrink(self, batch: list[_Question]) -> None:
        self._most_questions = max(1, len(batch) // 2)
        if len(batch) == 1:
            self._meter.ask_for_smaller_pages()


def _count_asks(batch: list[_Question]) -> Counter[str]:
    return Counter(question.ask.operation for question in batch)


def run_one(client: Client, task: Task[T]) -> T:
    """The result of one task, for someone who is waiting: it fails soon rather than late."""
    batches: Batches[None, T] = Batches(client, [(None, task)], patient=False)
    (ended,) = chain.from_iterable(batches)
    _, result = ended
    if isinstance(result, Problem):
        raise result
    return result
