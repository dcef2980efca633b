"""The states that a pull request's owner hears of, and when it has come into one."""

from collections.abc import Iterator

from bot.model.alerts import STATES, Change, State
from bot.model.summaries import BlockerKind, Summary
from bot.model.threads import Item, Thread
from bot.times import GitHubTime

_BLOCKERS: dict[State, BlockerKind] = {"failing": "checks_failing", "conflict": "conflicts"}


def is_in(state: State, summary: Summary) -> bool:
    """Whether a thread with this summary is in a state."""
    if state == "ready":
        return summary.turn.role == "merge" and not summary.blockers
    return summary.blocker(_BLOCKERS[state]) is not None


def state_cause(state: State, thread: Thread) -> str:
    """The cause of a state's alert, which is the same for as long as the commit is."""
    return f"{state}:{thread.head_sha}"


def states_reached(
    before: Item | None, thread: Thread, summary: Summary, earliest: GitHubTime
) -> Iterator[Change]:
    """The states that a thread has come into since `earliest`, until which it stood as `before`."""
    for state in STATES:
        if not is_in(state, summary):
            continue
        if before is None:
            yield Change(thread.id, state, max(earliest, summary.turn.since))
        elif _is_new(state, before, thread):
            yield _dated(state, before.thread, summary, earliest)


def _is_new(state: State, before: Item, thread: Thread) -> bool:
    if _is_only_better_known(before.thread, thread):
        return False
    fails_anew = state == "failing" and before.thread.head_sha != thread.head_sha
    return fails_anew or not is_in(state, before.summary)


def _is_only_better_known(before: Thread, thread: Thread) -> bool:
    """Whether it has not changed, but its branch's rules have been read for the first time."""
    if before.default_branch or not thread.default_branch:
        return False
    facts = ("updated_at", "head_sha", "checks", "conflicts", "review_decision")
    return all(getattr(before, fact) == getattr(thread, fact) for fact in facts)


def _dated(state: State, before: Thread, summary: Summary, earliest: GitHubTime) -> Change:
    """A state's change. If only GitHub's word on it was lacking, it was so already."""
    since = summary.turn.since
    lacked_conflicts = before.conflicts_unknown and state != "failing"
    lacked_checks = before.checks_unknown and state != "conflict"
    has_an_event = state == "ready" and since >= earliest
    if lacked_conflicts or lacked_checks or has_an_event:
        return Change(before.id, state, since)
    return Change(before.id, state, earliest, undated=True)
