"""Spells, runs, deployments and branches, with what one audience may be told beside them."""

from dataclasses import dataclass

from bot.model.landings import Landing
from bot.model.pipelines import BranchEvent, Deployment, Gate, Run
from bot.model.spells import Spell
from bot.model.threads import Item, Repo


@dataclass(frozen=True)
class Changes:
    """Some merges and pushes, oldest first."""

    shown: tuple[Landing, ...] = ()
    has_others: bool = False
    """Some are left out: filtered, hidden or not stored."""

    @property
    def is_empty(self) -> bool:
        """Whether nothing changed at all."""
        return not (self.shown or self.has_others)


@dataclass(frozen=True)
class ToldSpell:
    """A red default branch."""

    repo: Repo
    spell: Spell
    since_green: Changes | None = None
    """None where that is unknown."""
    is_theirs: bool = False
    """Its reader merged the first red commit."""

    @property
    def id(self) -> str:
        """The spell's."""
        return self.spell.id

    @property
    def is_pressing(self) -> bool:
        """Whether it needs someone."""
        return self.spell.ended_at is None


@dataclass(frozen=True)
class ToldRun:
    """A run, with the pull requests that it is for."""

    repo: Repo
    run: Run
    pulls: tuple[Item, ...] = ()
    asked_for: tuple[str, ...] = ()
    """The environments for which its reader's approval was asked."""

    @property
    def id(self) -> str:
        """The run's."""
        return self.run.id

    @property
    def awaited(self) -> list[Gate]:
        """Where it waits for an approval; in a DM, for its reader's."""
        gates = [gate for gate in self.run.gates if gate.reviewers]
        return [gate for gate in gates if not self.asked_for or gate.environment in self.asked_for]

    @property
    def is_pressing(self) -> bool:
        """Whether it needs someone."""
        return bool(self.awaited) or self.run.state == "failed"


@dataclass(frozen=True)
class ToldDeployment:
    """A deployment, with what it changes where that is known."""

    repo: Repo
    deployment: Deployment
    brings: Changes | None = None
    takes_back: Changes | None = None
    waiting_run: Run | None = None
    """The run that makes it, while that waits."""

    @property
    def awaited(self) -> list[Gate]:
        """Where it waits for an approval."""
        if self.waiting_run is None:
            return []
        gates = [gate for gate in self.waiting_run.gates if gate.reviewers]
        return [gate for gate in gates if gate.environment == self.deployment.environment]

    @property
    def is_pressing(self) -> bool:
        """Whether it needs someone."""
        return self.deployment.state in ("waiting", "failed")


@dataclass(frozen=True)
class ToldBranch:
    """A branch's creation or deletion."""

    repo: Repo
    event: BranchEvent


Told = ToldSpell | ToldRun | ToldDeployment
