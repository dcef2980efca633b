"""Each reviewer's standing position."""

from collections.abc import Sequence

from bot.model import PUSHES, TALK, Event, Thread
from bot.summary.bots import is_bot
from bot.summary.shapes import Policy, Stance, Verdict

NO_TIE = frozenset({"NONE", "FIRST_TIMER", "FIRST_TIME_CONTRIBUTOR", "MANNEQUIN"})
_BY_BUTTON: dict[str, Stance] = {"APPROVED": "approved", "CHANGES_REQUESTED": "changes_requested"}


def stance_of(event: Event) -> Stance | None:
    if event.kind not in TALK or event.state == "DISMISSED":
        return None
    return _BY_BUTTON.get(event.state) or event.reading.stance


def standing_verdicts(
    thread: Thread, events: Sequence[Event], policy: Policy
) -> tuple[Verdict, ...]:
    if not thread.is_pull:
        return ()
    pushed = max((event.at for event in events if event.kind in PUSHES), default=0)
    standing: dict[str, Verdict] = {}
    for event in events:
        stance = stance_of(event)
        if stance and event.actor != thread.author and not is_bot(event.actor, policy):
            sha = event.reading.commit or event.sha
            current = thread.head_sha.startswith(sha) if sha else event.at >= pushed
            standing[event.actor.lower()] = Verdict(
                event.actor, stance, event.at, event.url, current, event.association in NO_TIE
            )
    return tuple(standing.values())
