"""What the stages of a sync share: a token, the store, and what has gone wrong."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from bot.github.batches import Batches
from bot.github.client import Client
from bot.github.tasks import Task
from bot.store.database import Store
from bot.times import GitHubTime

Step = tuple[Callable[[Any], None], Task[Any]]
"""What to do with a task's result or Problem, and the task."""
Enough = Callable[[], bool]
"""Whether what can wait should now be left to a later poll."""


def never() -> bool:
    """The `Enough` of work that is done to its end."""
    return False


@dataclass
class Work:
    """One round's token and store, and the problems that it has met."""

    store: Store
    client: Client
    routine: bool
    problems: dict[str, str] = field(default_factory=dict)
    """By repository or pattern."""

    @property
    def now(self) -> GitHubTime:
        """GitHub's clock at its latest reply."""
        return self.client.meter.now

    def perform(self, *steps: Iterable[Step], enough: Enough = never) -> None:
        """Run steps, or start them until it is enough. Each reply is stored in one transaction."""
        for ended in Batches(self.client, chain(*steps), spare_quota=self.routine, enough=enough):
            with self.store.transaction():
                for finish, result in ended:
                    finish(result)

    def complain(self, name: str, problem: object) -> None:
        """Note the first problem of a repository or a pattern."""
        self.problems.setdefault(name, str(problem))
