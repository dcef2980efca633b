"""The lines of a card that tell what is in a pull request's way, and what is in its favour."""

from bot.model.readings import AGAINST
from bot.model.summaries import TurnReasonKind, Verdict
from bot.model.threads import Item
from bot.render import blockers, phrases
from bot.render.document import Line, Part, Span, joined, line
from bot.text import clip

MOST_FINDINGS = 3
IN_THE_WAY = "✗ "
UNDECIDED = "○ "
IN_FAVOUR = "✓ "

_TOLD_ELSEWHERE: frozenset[TurnReasonKind] = frozenset({
    "draft", "approved", "changes_requested", "objected", "partly_approved", "stale_approval",
    "serious_finding", "queued",
})  # fmt: skip
"""The reasons for a turn that the card's state, verdicts or findings give already."""


def checklist(item: Item) -> list[Line]:
    """One line for each thing, the bad news first. Of a closed thread, only its verdicts."""
    rows = _verdict_rows(item)
    if item.thread.is_open:
        rows = [*_reason_rows(item), *rows, *_blocker_rows(item), *_other_rows(item)]
    lines = []
    for mark in (IN_THE_WAY, UNDECIDED, IN_FAVOUR):
        lines += [line(mark, words) for own, words in rows if own == mark]
    return lines


def _reason_rows(item: Item) -> list[tuple[str, Part]]:
    turn = item.summary.turn
    reason = blockers.own_reason(item)
    if not reason or (turn.reason and turn.reason.kind in _TOLD_ELSEWHERE):
        return []
    mark = IN_THE_WAY if turn.role in ("author", "blocked") else UNDECIDED
    return [(mark, reason)]


def _verdict_rows(item: Item) -> list[tuple[str, Part]]:
    groups: dict[tuple[str, str], list[Verdict]] = {}
    for verdict in item.summary.verdicts:
        key = _mark_of(verdict), phrases.verdict_wording(verdict)
        groups.setdefault(key, []).append(verdict)
    return [(mark, phrases.verdicts(alike)) for (mark, _), alike in groups.items()]


def _mark_of(verdict: Verdict) -> str:
    if verdict.stance in AGAINST:
        return IN_THE_WAY
    if verdict.stance == "approved" and verdict.current and not verdict.outsider:
        return IN_FAVOUR
    return UNDECIDED


def _blocker_rows(item: Item) -> list[tuple[str, Part]]:
    rows = []
    for blocker in blockers.told(item):
        mark = UNDECIDED if blocker.kind in blockers.PASSING else IN_THE_WAY
        rows.append((mark, blockers.worded(blocker, item)))
    for finding in blockers.serious_findings(item)[:MOST_FINDINGS]:
        rows.append((IN_THE_WAY, blockers.worded_finding(finding)))
    return rows


def _other_rows(item: Item) -> list[tuple[str, Part]]:
    """Reviews that are asked for besides the turn, and checks that block nothing."""
    thread = item.thread
    rows: list[tuple[str, Part]] = []
    if asked := [name for name in thread.requested if name not in item.summary.turn.logins]:
        rows.append((UNDECIDED, f"review asked of {phrases.names(asked)}"))
    if optional := _optional_failures(item):
        rows.append((UNDECIDED, [joined(optional, ", "), " failed, but not required"]))
    if thread.checks == "passing" and not (
        _blocking_checks(item) or item.summary.blocker("dequeued")
    ):
        rows.append((IN_FAVOUR, "checks passed"))
    return rows


def _optional_failures(item: Item) -> list[Span]:
    blocking = _blocking_checks(item)
    links = []
    for check in item.thread.check_runs:
        if check.state == "failing" and check.name not in blocking:
            links.append(Span(clip(check.name, blockers.NAME_WIDTH), check.url))
    return links[: blockers.MOST_CHECKS]


def _blocking_checks(item: Item) -> set[str]:
    found: set[str] = set()
    for blocker in item.summary.blockers:
        if blocker.kind in ("checks_failing", "checks_running"):
            found.update(blocker.names)
    return found
