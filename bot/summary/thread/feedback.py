"""What reviewers have said that stands in the way, and what the author has promised them."""

from collections.abc import Sequence

from bot.model.events import Event
from bot.model.readings import AGAINST
from bot.model.summaries import Blocker, TurnReason
from bot.summary.thread.approval import is_approved
from bot.summary.thread.findings import serious_findings
from bot.summary.thread.obstacle import Obstacle, Pull
from bot.summary.thread.talk import actors
from bot.times import GitHubTime


def unanswered(pull: Pull) -> Obstacle | None:
    """The feedback that awaits an answer. Once it is approved, only what presses for one does."""
    feedback = pull.exchange.feedback
    if is_approved(pull):
        feedback = pull.exchange.pressing
    return _owed(pull, feedback)


def raised_since(pull: Pull, since: GitHubTime) -> Obstacle | None:
    """The requests and objections that have come up since some moment, and await an answer."""
    later = [event for event in pull.exchange.feedback if event.at > since]
    return _owed(pull, list(filter(_wants_a_change, later)))


def _wants_a_change(event: Event) -> bool:
    return event.stance in AGAINST or "request" in event.reading.cues


def _owed(pull: Pull, feedback: Sequence[Event]) -> Obstacle | None:
    if not feedback:
        return None
    turn = pull.owners_turn(feedback[0].at, _reason(feedback))
    if pull.is_agents and actors(feedback) == (pull.owner,):
        turn = pull.authors_turn(feedback[0].at, _reason(feedback))
    if against := [event for event in feedback if event.stance in AGAINST]:
        return Obstacle(Blocker("changes_requested", actors(against), against[0].url), turn)
    return Obstacle(Blocker("threads", actors(feedback), feedback[0].url), turn)


def promised(pull: Pull) -> Obstacle | None:
    """The author's word that a change is coming."""
    promise = pull.exchange.promise
    if promise is None:
        return None
    turn = pull.owners_turn(promise.at, TurnReason("promise"))
    return Obstacle(Blocker("threads", (promise.actor,), promise.url), turn)


def serious(pull: Pull) -> Obstacle | None:
    """A reviewing tool's serious findings."""
    found = serious_findings(pull.thread, pull.events, pull.policy)
    if not found:
        return None
    turn = pull.owners_turn(found[0].at, TurnReason("serious_finding", actors(found)))
    return Obstacle(Blocker("threads", actors(found), found[0].url), turn)


def unresolved(pull: Pull) -> Obstacle | None:
    """Every open review thread, where the branch wants them all resolved."""
    if not pull.thread.needs_resolved_threads:
        return None
    roots = {each.root for each in pull.thread.conversations if not each.resolved}
    if not roots:
        return None
    openers = [event for event in pull.events if event.id in roots]
    since = min((event.at for event in openers), default=pull.pushed_at)
    url = next((event.url for event in openers), "")
    turn = pull.owners_turn(since, TurnReason("unresolved_threads"))
    return Obstacle(Blocker("threads", actors(openers), url), turn)


def _reason(feedback: Sequence[Event]) -> TurnReason:
    """The weightiest thing in some unanswered feedback."""
    if blocking := [event for event in feedback if event.stance == "changes_requested"]:
        return TurnReason("changes_requested", actors(blocking))
    if objections := [event for event in feedback if event.stance == "objected"]:
        return TurnReason("objected", actors(objections))
    if len(feedback) > 1:
        return TurnReason("unanswered_comments", actors(feedback), count=len(feedback))
    if "question" in feedback[0].reading.cues:
        return TurnReason("question", actors(feedback))
    return TurnReason("comment", actors(feedback))
