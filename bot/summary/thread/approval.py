"""Whether a pull request has the approvals that it needs, and whose verdicts count."""

from collections.abc import Iterable, Sequence

from bot.model.events import NO_TIE
from bot.model.readings import AGAINST
from bot.model.summaries import Verdict
from bot.summary.thread.marks import is_reviewers_label
from bot.summary.thread.obstacle import Pull
from bot.summary.thread.talk import revokes

_FEWEST_MERGES = 5
_NEARLY_ALL = 0.9


def is_approved(pull: Pull) -> bool:
    """Whether it has its approvals, by the branch's rules or else by ours, and nobody objects."""
    return not objectors(pull.verdicts) and not lacks_review(pull)


def lacks_review(pull: Pull) -> bool:
    """Whether it needs a further approval, whatever is objected to it."""
    if _is_revoked(pull):
        return True
    if pull.thread.review_decision is not None:
        return pull.thread.review_decision != "APPROVED"
    return not has_enough_approvals(pull) or _is_lone_ack(pull)


def has_enough_approvals(pull: Pull) -> bool:
    """Whether it has the approvals that the config asks for, or else that are the habit.

    A label that still asks for a review wants a second one. After that, it was only left on.
    """
    needed = pull.policy.approvals or 1
    if usually_needs_two(pull) or any(map(is_reviewers_label, pull.thread.labels)):
        needed = max(needed, 2)
    return len(approvals(pull.verdicts)) >= needed


def usually_needs_two(pull: Pull) -> bool:
    """Whether only its repository's habit says how many approvals it needs, and says two."""
    return pull.policy.approvals is None and pull.surroundings.usual_approvals == 2


def habit_in(counts: Sequence[int]) -> int | None:
    """How many approvals are usual, by those of some merges: two in nearly all, or one in most.

    A merge without any says nothing of how many a review takes.
    """
    approved = sum(count >= 1 for count in counts)
    twice = sum(count >= 2 for count in counts)
    if approved < _FEWEST_MERGES:
        return None
    if twice >= _NEARLY_ALL * approved:
        return 2
    if 2 * twice < approved:
        return 1
    return None


def approvals(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The approvals that count: from the project, and of the latest commit."""
    return [verdict for verdict in _project_approvals(verdicts) if verdict.current]


def stale_approvers(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    """Those in the project who approved an earlier commit."""
    return logins(verdict for verdict in _project_approvals(verdicts) if not verdict.current)


def objectors(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    """Those whose objection holds.

    A passer-by's lapses with the next push; a colleague's stands until withdrawn.
    """
    against = (verdict for verdict in verdicts if verdict.stance in AGAINST)
    return logins(verdict for verdict in against if verdict.current or not verdict.outsider)


def logins(verdicts: Iterable[Verdict]) -> tuple[str, ...]:
    """Who gave these verdicts."""
    return tuple(verdict.login for verdict in verdicts)


def _project_approvals(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [each for each in verdicts if each.stance == "approved" and not each.outsider]


def _is_revoked(pull: Pull) -> bool:
    """Whether an `r-` took back every approval, though GitHub still counts them."""
    if _project_approvals(pull.verdicts):
        return False
    return any(revokes(event, pull.thread.author) for event in pull.events)


def _is_lone_ack(pull: Pull) -> bool:
    """Whether just one person has signed off on the commit ("ACK 1a2b3c4"), and more should.

    Projects that sign off in this way collect several, unless they are known to go by one.
    """
    given = approvals(pull.verdicts)
    signed = [verdict for verdict in pull.verdicts if verdict.current and verdict.commit]
    if len(given) != 1 or given != signed:
        return False
    if pull.exchange.heard[given[0].login].reading.by_tool:
        return False  # "r+ 1a2b3c4" is an order to merge
    goes_by_one = 1 in (pull.policy.approvals, pull.surroundings.usual_approvals)
    return not goes_by_one or len(_reviewing(pull)) > 1


def _reviewing(pull: Pull) -> set[str]:
    """Those in the project who have given a verdict, or have spoken since the last push."""
    pushed_at = pull.pushed_at
    reviewing = {verdict.login for verdict in pull.verdicts if not verdict.outsider}
    for event in pull.exchange.heard.values():
        if event.at >= pushed_at and event.association not in NO_TIE:
            reviewing.add(event.actor)
    return reviewing
