"""Whose turn it is and why, in words."""

from bot.model.summaries import Role, TurnReason, TurnReasonKind
from bot.model.threads import GHOST, Item
from bot.render.phrases import capital, names

ROLES: dict[Role, str] = {
    "author": "author's turn",
    "reviewers": "waiting for review",
    "checks": "waiting for checks",
    "queue": "queued to merge",
    "blocked": "blocked",
    "merge": "ready to merge",
    "nobody": "",
}
"""For a turn that is no named person's."""
WORDING: dict[TurnReasonKind, str] = {
    "draft": "still a draft",
    "work_in_progress": "marked as work in progress",
    "conflicts": "conflicts with {branch}",
    "checks_failing": "checks are failing",
    "labelled": "labelled “{subject}”",
    "changes_requested": "{who} asked for changes",
    "objected": "{who} objected",
    "unanswered_comments": "{count} comments from {who} are unanswered",
    "question": "{who} asked a question",
    "comment": "{who} commented",
    "promise": "{author} promised to follow up",
    "serious_finding": "{who} found a serious problem",
    "unresolved_threads": "review threads must be resolved",
    "behind": "behind {branch}, and must be updated",
    "parent_gone": "its base is the branch of {subject}, which is no longer open",
    "dequeued": "removed from the merge queue{cause}",
    "agent_finished": "{author} asked for a review",
    "agent_stuck": "{author} needs an answer to go on",
    "held": "{who} asked not to merge it yet",
    "held_by_title": "its title says not to merge it",
    "parent": "stacked on {subject}",
    "branch_rules": "the rules of {branch} allow no merge yet",
    "checks_running": "approved, checks running",
    "checks_unknown": "approved, checks unknown",
    "conflicts_unknown": "approved, not yet tested for conflicts",
    "queued": "in the merge queue",
    "auto_merge": "auto-merge is on",
    "approved": "approved by {who}",
    "approved_by_rules": "approved",
    "objection_stands": "the objection from {who} stands",
    "replied_to_objection": "{author} replied since the objection from {who}",
    "pushed_after_objection": "{author} pushed since the objection from {who}",
    "asked_after_objection": "{author} asked for review since the objection from {who}",
    "replied_to_comments": "{author} replied to {who}",
    "pushed_after_comments": "{author} pushed after comments from {who}",
    "asked_after_comments": "{author} asked for review after comments from {who}",
    "partly_approved": "approved by {who} so far",
    "usually_two": "one approval so far, and two are usual here",
    "asked_after_approval": "{author} asked for review again since the approval by {who}",
    "stale_approval": "the approval by {who} predates the last push",
    "outside_approval": "no approval from the project yet",
    "no_approval": "no approval yet",
    "no_review": "no review yet",
    "review_dismissed": "the review by {who} was dismissed",
}

_SHORT_WORDING: dict[TurnReasonKind, str] = WORDING | {"promise": "promised to follow up"}
"""For after "ada's turn", where the author's name would stand twice."""
_MOST_NAMED = 2


def whose_turn(item: Item) -> str:
    """Whom a thread waits on, such as "ada's turn". Empty if it waits on nobody."""
    turn = item.summary.turn
    if turn.role == "author" and _is_a_persons(item):
        return f"{turn.logins[0]}'s turn"
    if turn.role == "reviewers" and turn.logins:
        return f"waiting on {names(turn.logins)}"
    return ROLES[turn.role]


def whose_turn_capitalized(item: Item) -> str:
    """`whose_turn` for the start of a line. A login keeps its own spelling."""
    if item.summary.turn.role == "author" and _is_a_persons(item):
        return whose_turn(item)
    return capital(whose_turn(item))


def reason(item: Item) -> str:
    """Why it is their turn, as a clause that can stand alone. Empty if it waits on nobody."""
    return _worded(item, WORDING)


def short_reason(item: Item) -> str:
    """Why it is their turn, for a line that has named the author already."""
    return _worded(item, _SHORT_WORDING)


def named_in_reason(item: Item) -> tuple[str, ...]:
    """The reviewers whom the reason calls by name, rather than counts among "2 others"."""
    why = item.summary.turn.reason
    if why is None:
        return ()
    return _named(why)


def _is_a_persons(item: Item) -> bool:
    """Whether the turn is that of neither a deleted account nor an app."""
    logins = item.summary.turn.logins
    return any(login != GHOST and not login.endswith("[bot]") for login in logins)


def _worded(item: Item, wording: dict[TurnReasonKind, str]) -> str:
    why = item.summary.turn.reason
    if why is None:
        return ""
    return wording[why.kind].format(
        author=names([item.thread.author]),
        who=_who(why),
        count=why.count,
        subject=why.subject,
        cause=why.subject and f", as {why.subject}",
        branch=why.subject or "its base",
    )


def _named(why: TurnReason) -> tuple[str, ...]:
    if len(why.logins) > _MOST_NAMED:
        return why.logins[:1]
    return why.logins


def _who(why: TurnReason) -> str:
    named = _named(why)
    who = " and ".join(named)
    if others := len(why.logins) - len(named):
        return f"{who} and {others} others"
    return who
