"""What the stages of a sync share: a token, the store, and what has gone wrong."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from bot.github.batches import Batches
from bot.github.client import Client
from bot.github.tasks import Task
from bot.store.database import Store
from bot.summary.shapes import Policy

Step = tuple[Callable[[Any], None], Task[Any]]
"""What to do with a task's result or Problem, and the task."""


@dataclass
class Work:
    store: Store
    client: Client
    policy: Policy
    routine: bool
    problems: dict[str, str] = field(default_factory=dict)
    """By repository or pattern."""

    @property
    def now(self) -> int:
        return self.client.meter.now

    def perform(self, *steps: Iterable[Step]) -> None:
        """What one request brings is stored in one transaction."""
        for ended in Batches(self.client, chain(*steps), spare_quota=self.routine):
            with self.store.transaction():
                for finish, result in ended:
                    finish(result)

    def complain(self, name: str, problem: object) -> None:
        self.problems.setdefault(name, str(problem))
