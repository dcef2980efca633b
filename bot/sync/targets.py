"""What a sync is asked for, and the repositories that this stands for."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.store import repos
from bot.store.database import Store
from config.names import owner_in, wildcard_owner


@dataclass(frozen=True)
class Target:
    """A repository or `owner/*`, with what to read of it."""

    pattern: str
    private_too: bool = True
    """Whether `owner/*` takes in private repositories."""
    branches: frozenset[str] = frozenset()
    """Those whose pushes are wanted, beside the default one."""

    @property
    def owner(self) -> str:
        """The owner of its repositories."""
        return owner_in(self.pattern)


def expand(store: Store, targets: Iterable[Target]) -> dict[str, set[str]]:
    """Names in lower case, each with its wanted branches. `owner/*` goes by the last listing."""
    branches: dict[str, set[str]] = {}
    for target in targets:
        for name in _names(store, target):
            branches.setdefault(name, set()).update(target.branches)
    return branches


def _names(store: Store, target: Target) -> list[str]:
    if not wildcard_owner(target.pattern):
        return [target.pattern]
    owned = repos.listed(store, target.owner)
    return [repo.name.lower() for repo in owned if target.private_too or not repo.private]
