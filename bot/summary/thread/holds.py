"""Holds: a label, a title or a comment says that a pull request is not to be merged yet."""

from collections.abc import Iterable, Sequence

from bot.model.events import NO_TIE, PUSHES, TALK, Event
from bot.model.summaries import Blocker, Turn, TurnReason
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread import marks
from bot.summary.thread.obstacle import Obstacle, Pull
from bot.summary.thread.talk import actors, dismissed_reviews, labelled_at, latest, resolved_roots
from bot.times import MINUTE

_AT_ONCE = 5 * MINUTE


def unfinished(pull: Pull) -> Obstacle | None:
    """A title or a label that calls it work in progress."""
    thread = pull.thread
    if marks.is_unfinished_title(thread.title):
        turn = pull.authors_turn(thread.created_at, TurnReason("work_in_progress"))
        return Obstacle(Blocker("hold"), turn)
    return _authors_label(pull, filter(marks.is_unfinished_label, thread.labels))


def left_to_author(pull: Pull) -> Obstacle | None:
    """A label that asks the author for something."""
    return _authors_label(pull, labels_for_author(pull.thread, pull.events))


def by_label(pull: Pull) -> Obstacle | None:
    """The labels that forbid a merge."""
    thread = pull.thread
    labels = tuple(label for label in thread.labels if marks.is_hold_label(label, pull.policy))
    if not labels:
        return None
    since = labelled_at(thread, pull.events, labels[0])
    reason = TurnReason("labelled", subject=labels[0])
    return Obstacle(Blocker("hold", labels), Turn("blocked", (), since, reason))


def by_title(pull: Pull) -> Obstacle | None:
    """A title that forbids a merge."""
    if not marks.is_hold_title(pull.thread.title):
        return None
    turn = Turn("blocked", (), pull.thread.created_at, TurnReason("held_by_title"))
    return Obstacle(Blocker("hold"), turn)


def by_comment(pull: Pull) -> Obstacle | None:
    """What people have said against a merge, and not taken back."""
    holds = _standing_holds(pull)
    if not holds:
        return None
    turn = Turn("blocked", (), holds[0].at, TurnReason("held", actors(holds)))
    return Obstacle(Blocker("hold", actors(holds), holds[0].url, holds[0].reading.quote), turn)


def labels_for_author(thread: Thread, events: Sequence[Event]) -> list[str]:
    """The labels that ask for something. They are often left on after the push that gave it."""
    standing = []
    for label in filter(marks.is_authors_label, thread.labels):
        since = labelled_at(thread, events, label)
        if not latest(thread, events, *PUSHES) > since > thread.created_at:
            standing.append(label)
    return standing


def _authors_label(pull: Pull, labels: Iterable[str]) -> Obstacle | None:
    names = tuple(labels)
    if not names:
        return None
    since = labelled_at(pull.thread, pull.events, names[0])
    turn = pull.owners_turn(since, TurnReason("labelled", subject=names[0]))
    return Obstacle(Blocker("hold", names), turn)


def _standing_holds(pull: Pull) -> list[Event]:
    settled = dismissed_reviews(pull.events) | resolved_roots(pull.thread)
    holds: list[Event] = []
    for event in pull.events:
        if holds:
            holds = [hold for hold in holds if not _lifts(pull, event, hold)]
        is_settled = event.id in settled or event.root in settled
        if "hold" in event.reading.signals and _has_a_say(pull, event) and not is_settled:
            holds.append(event)
    return holds


def _has_a_say(pull: Pull, event: Event) -> bool:
    if is_bot(event.actor, pull.policy):
        return False
    return event.actor == pull.thread.author or event.association not in NO_TIE


def _stood_for(pull: Pull, removal: Event, hold: Event) -> bool:
    """Whether a label that is taken off had been put on for a hold, by a bot or by hand."""
    return any(
        event.kind == "labeled"
        and event.subject == removal.subject
        and abs(event.at - hold.at) <= _AT_ONCE
        for event in pull.events
    )


def _lifts(pull: Pull, event: Event, hold: Event) -> bool:
    """Whether an event ends a hold. A command ends anyone's, and words only their writer's own."""
    if event.kind == "unlabeled":
        return marks.is_hold_label(event.subject, pull.policy) and _stood_for(pull, event, hold)
    if "unhold" in event.reading.signals and event.kind in TALK:
        return event.actor == hold.actor or (_is_command(event) and _has_a_say(pull, event))
    if event.actor != hold.actor or _is_command(hold):
        return False
    return event.stance == "approved" or event.kind == "ready_for_review"


def _is_command(event: Event) -> bool:
    return "commanded" in event.reading.signals
