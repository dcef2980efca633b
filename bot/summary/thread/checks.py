"""The checks that stand in the way: those that the branch requires, or all if it requires none."""

from collections.abc import Sequence

from bot.model.summaries import Blocker, BlockerKind, Turn, TurnReason
from bot.model.threads import Check, Thread
from bot.summary.thread.obstacle import Obstacle, Pull

CONFLICT_TEST = "mergeability"
"""The name under which GitHub's own test for conflicts counts as a running check."""


def failing(pull: Pull) -> Obstacle | None:
    """The checks that have failed. A cancelled one has only if the branch requires it."""
    thread = pull.thread
    failed = [check for check in _counted(thread) if _has_failed(check, thread)]
    if not failed and not (thread.checks == "failing" and _rollup_decides(thread)):
        return None
    turn = pull.owners_turn(pull.pushed_at, TurnReason("checks_failing"))
    return Obstacle(_blocker("checks_failing", failed), turn)


def running(pull: Pull) -> Obstacle | None:
    """The checks that have yet to finish, or are required and have yet to start."""
    thread = pull.thread
    awaited = [check for check in _counted(thread) if check.state == "running"]
    awaited += [Check(name, "running") for name in _missing(thread)]
    if not awaited and not (thread.checks == "pending" and _rollup_decides(thread)):
        return None
    turn = Turn("checks", (), pull.pushed_at, TurnReason("checks_running"))
    return Obstacle(_blocker("checks_running", awaited), turn)


def unknown(pull: Pull) -> Obstacle | None:
    """Checks that cannot be read, and so may be failing. "Clean" is GitHub's word that none is."""
    if not pull.thread.checks_unknown or pull.thread.merge_state == "clean":
        return None
    turn = Turn("checks", (), pull.pushed_at, TurnReason("checks_unknown"))
    return Obstacle(Blocker("checks_unknown"), turn)


def conflicts_unknown(pull: Pull) -> Obstacle | None:
    """GitHub's test for conflicts, until it has a result."""
    if not pull.thread.conflicts_unknown or pull.thread.conflicts:
        return None
    turn = Turn("checks", (), pull.pushed_at, TurnReason("conflicts_unknown"))
    return Obstacle(Blocker("checks_running", (CONFLICT_TEST,)), turn)


def _blocker(kind: BlockerKind, checks: Sequence[Check]) -> Blocker:
    if not checks:
        return Blocker(kind)
    names = tuple(dict.fromkeys(check.name for check in checks))
    return Blocker(kind, names, checks[0].url, checks[0].title)


def _counted(thread: Thread) -> Sequence[Check]:
    required = [check for check in thread.check_runs if _is_required(check, thread)]
    if required or thread.required_checks:
        return required
    return thread.check_runs


def _is_required(check: Check, thread: Thread) -> bool:
    return check.required or check.name in thread.required_checks


def _has_failed(check: Check, thread: Thread) -> bool:
    return check.state == "failing" or (check.state == "cancelled" and _is_required(check, thread))


def _rollup_decides(thread: Thread) -> bool:
    """Whether there is only GitHub's one word to go by, which may be about optional checks."""
    if thread.check_runs:
        return False
    return not (thread.required_checks and thread.merge_state in ("clean", "unstable"))


def _missing(thread: Thread) -> list[str]:
    """The required checks that have not reported, as far as the runs are known."""
    if thread.checks_unknown or thread.merge_state in ("clean", "unstable"):
        return []
    if thread.checks is not None and not thread.check_runs:
        return []
    reported = {check.name for check in thread.check_runs}
    return [name for name in thread.required_checks if name not in reported]
