"""Each reviewer's standing position."""

from collections.abc import Sequence

from bot.model.events import PUSHES, Event
from bot.model.summaries import Policy, Verdict
from bot.model.threads import Thread
from bot.summary.bots import is_bot

NO_TIE = frozenset({"NONE", "FIRST_TIMER", "FIRST_TIME_CONTRIBUTOR", "MANNEQUIN"})


def standing_verdicts(
    thread: Thread, events: Sequence[Event], policy: Policy
) -> tuple[Verdict, ...]:
    if thread.kind != "pull":
        return ()
    dismissed = {event.subject for event in events if event.kind == "review_dismissed"}
    standing: dict[str, Event] = {}
    for event in events:
        login, stance = event.actor.lower(), event.stance
        withdrawn = event.state == "DISMISSED" or event.id in dismissed
        if withdrawn or (not stance and "retraction" in event.reading.cues):
            standing.pop(login, None)
        elif stance and _replaces(event, standing.get(login)):
            standing[login] = event
    pushes = [event for event in events if event.kind in PUSHES]
    replaced = _replaced_commits(thread, pushes)
    pushed_at = pushes[-1].at if pushes else 0
    return tuple(
        Verdict(
            event.actor,
            stance,
            event.at,
            event.url,
            current=_is_current(event, thread, pushed_at, replaced),
            outsider=event.association in NO_TIE,
            commit=event.reading.commit,
        )
        for login, event in sorted(standing.items(), key=lambda entry: entry[1].at)
        if (stance := event.stance)
        and login != thread.author.lower()
        and not is_bot(event.actor, policy)
    )


def _replaces(new: Event, old: Event | None) -> bool:
    """Liking the idea neither cancels an approval nor lifts a request for changes."""
    if not old or new.stance != "concept" or new.state == "APPROVED":
        return True
    return old.stance in ("concept", "objected")


def _replaced_commits(thread: Thread, pushes: Sequence[Event]) -> set[str]:
    """A force push is listed after the commit it brought, so both may stand for the head."""
    latest = {push.kind: push.sha for push in pushes}
    return {push.sha[:6] for push in pushes} - {
        sha[:6] for sha in (thread.head_sha, latest.get("commit", ""))
    }


def _is_current(event: Event, thread: Thread, pushed_at: int, replaced: set[str]) -> bool:
    named = event.reading.commit
    if named and thread.head_sha.startswith(named):
        return True
    if named and named[:6] in replaced:
        return False
    if event.sha and thread.head_sha:
        return event.sha == thread.head_sha
    return event.at >= pushed_at
