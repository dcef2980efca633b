"""Whether a pull request has the approvals that it needs, and whose verdicts count."""

from collections.abc import Iterable, Sequence

from bot.model.events import NO_TIE
from bot.model.readings import AGAINST
from bot.model.summaries import Verdict
from bot.summary.thread.marks import is_reviewers_label
from bot.summary.thread.obstacle import Pull
from bot.summary.thread.talk import revokes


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
    """Whether it has the approvals that the config asks for.

    A label that still asks for a review wants a second one. After that, it was only left on.
    """
    needed = max(pull.policy.approvals, 1)
    if any(map(is_reviewers_label, pull.thread.labels)):
        needed = max(needed, 2)
    return len(approvals(pull.verdicts)) >= needed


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
    """Whether the only approval names a commit ("ACK 1a2b3c4") while others are reviewing.

    Projects that sign off in this way wait for those others.
    """
    given = approvals(pull.verdicts)
    if len(given) != 1 or not given[0].commit:
        return False
    if pull.exchange.heard[given[0].login].reading.by_tool:
        return False  # "r+ 1a2b3c4" is an order to merge
    pushed_at = pull.pushed_at
    reviewing = {verdict.login for verdict in pull.verdicts if not verdict.outsider}
    for event in pull.exchange.heard.values():
        if event.at >= pushed_at and event.association not in NO_TIE:
            reviewing.add(event.actor)
    return len(reviewing) > 1
