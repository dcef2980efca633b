"""What a DM says of a pull request's state, while that lasts and afterwards."""

from bot.model.alerts import QuotedAlert, Reason
from bot.model.summaries import Blocker, BlockerKind
from bot.model.threads import Item, Thread
from bot.render import blockers
from bot.render.document import Line, Part, Span, line
from bot.text import clip, one_line

_DETAIL_WIDTH = 200

_OVERTAKEN: dict[Reason, str] = {
    "ready": "No longer ready to merge",
    "failing": "Checks failed earlier",
    "conflict": "It had conflicts earlier",
    "dequeued": "It was out of the merge queue earlier",
}
"""What each state's alert says once that state is over."""
_DETAILED: dict[Reason, BlockerKind] = {"failing": "checks_failing", "dequeued": "dequeued"}


def is_state(told: QuotedAlert) -> bool:
    """Whether an alert tells of a state rather than of someone's deed."""
    return told.alert.reason in _OVERTAKEN


def state_parts(item: Item, told: QuotedAlert, action: str) -> list[Part]:
    """A state in words, with the checks that fail. `action` is what it says while it stands."""
    if not told.stands:
        return [Span(_overtaken(item, told.alert.reason), item.thread.url)]
    parts: list[Part] = [Span(action, told.event.url if told.event else item.thread.url)]
    blocker = _blocker(item, told)
    if blocker and blocker.kind == "checks_failing" and blocker.names:
        parts += [": ", blockers.check_links(blocker, item)]
    return parts


def state_detail(item: Item, told: QuotedAlert) -> list[Line]:
    """The first failure's title, or why it left the queue, while that stands."""
    blocker = _blocker(item, told)
    if not (told.stands and blocker and blocker.detail):
        return []
    return [line(clip(one_line(blocker.detail), _DETAIL_WIDTH), kind="detail")]


def _overtaken(item: Item, reason: Reason) -> str:
    thread = item.thread
    if reason == "ready" and (not thread.is_open or item.summary.turn.role == "queue"):
        return "It was ready earlier"
    if reason == "failing" and _is_green(thread):
        return f"{_OVERTAKEN[reason]}, and pass now"
    return _OVERTAKEN[reason]


def _is_green(thread: Thread) -> bool:
    """Whether all checks pass. GitHub's one word for them may count a run that was superseded."""
    if not thread.check_runs:
        return thread.checks == "passing"
    return all(run.state in ("passing", "skipped") for run in thread.check_runs)


def _blocker(item: Item, told: QuotedAlert) -> Blocker | None:
    kind = _DETAILED.get(told.alert.reason)
    return item.summary.blocker(kind) if kind else None
