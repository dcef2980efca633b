"""What a reviewer's remark asks of the author, and how hard it presses."""

from collections.abc import Collection

from bot.model.events import MAINTAINERS, Event
from bot.model.readings import IN_FAVOUR

_DEMANDING = frozenset({"request", "objection", "failure"})
"""Cues that no later approval by someone else makes up for."""
_ASKING = _DEMANDING | {"question", "proposal", "advice"}
"""Cues that make a reviewer's comment feedback."""
_BINDING = frozenset({"before_merge", "condition"})
"""Signals by which something is to be done before a merge."""
_INSISTING = _BINDING | {"refusal", "unreadable"}
"""Signals that always call for an answer. What cannot be read may be an objection."""
_SETTLING = frozenset({"assent", "thanks", "withdrawal"})
"""Cues by which a reviewer lets a point rest."""
_IN_PASSING = _SETTLING | {"aside", "answer", "update", "solved", "tested", "decision", "promise"}
"""Cues of a maintainer's short remark that asks nothing of the author."""
_SENTENCE = 4
"""Words. Fewer, such as "Nice work!", ask for nothing."""
LONG_COMMENT = 25
"""Words. Nobody writes this much to an author without expecting an answer."""
_WHOLE_REVIEW = 60
"""Words. A comment this long is about more than the one nit or person that it mentions."""


def asks(event: Event, *, by_approver: bool) -> bool:
    """Whether a remark to the author expects an answer."""
    reading = event.reading
    if "withdrawal" in reading.cues or _is_optional(event) or _is_aside(event, by_approver):
        return False
    if _ASKING.intersection(reading.cues) or reading.suggests:
        return True
    if event.kind == "review_comment":
        return opens_review_thread(event) or not settles(event)
    if event.stance or "assent" in reading.cues:
        return False
    return reading.words >= LONG_COMMENT or _is_instruction(event)


def is_for_others(event: Event, author: str, reviewers: Collection[str]) -> bool:
    """Whether it addresses someone else. A whole review that names a bystander does not."""
    mentions = event.reading.mentions
    if not mentions or author.lower() in mentions:
        return False
    names_reviewer = any(login.lower() in mentions for login in reviewers)
    return names_reviewer or event.reading.words < _WHOLE_REVIEW or not presses(event)


def presses(event: Event) -> bool:
    """Whether its words ask for an answer, whoever has approved."""
    return demands(event) or "question" in event.reading.cues


def demands(event: Event) -> bool:
    """Whether it requests, objects or reports a failure, rather than only wonders."""
    return insists(event) or not _DEMANDING.isdisjoint(event.reading.cues)


def insists(event: Event) -> bool:
    """Whether it calls for an answer, whatever else it says and whomever it names."""
    return not _INSISTING.isdisjoint(event.reading.signals)


def binds(event: Event) -> bool:
    """Whether it wants something done before a merge."""
    return not _BINDING.isdisjoint(event.reading.signals)


def sets_terms(event: Event) -> bool:
    """Whether it approves, but wants something done first."""
    return binds(event) and (event.stance in IN_FAVOUR or event.state == "APPROVED")


def asks_too(approval: Event) -> bool:
    """Whether an approval asks for something too, as "LGTM, but please add a test" does."""
    reading = approval.reading
    is_asking = "request" in reading.cues or "question" in reading.cues
    return binds(approval) or (is_asking and "nit" not in reading.cues and not reading.mentions)


def opens_review_thread(event: Event) -> bool:
    """Whether it is an inline comment that replies to none."""
    return event.kind == "review_comment" and event.root in ("", event.id)


def settles(event: Event) -> bool:
    """Whether it lets a point rest."""
    return not _SETTLING.isdisjoint(event.reading.cues)


def _is_optional(event: Event) -> bool:
    """Whether its writer says that the author may pass over it."""
    reading = event.reading
    return "optional" in reading.signals and reading.words < _WHOLE_REVIEW and not demands(event)


def _is_aside(event: Event, by_approver: bool) -> bool:
    """Whether it is a nit, news of a fix or an approver's afterthought, and presses for nothing."""
    reading = event.reading
    if opens_review_thread(event) or presses(event):
        return False
    if "nit" in reading.cues and reading.words < _WHOLE_REVIEW:
        return True
    return (by_approver or "solved" in reading.cues) and not reading.suggests


def _is_instruction(event: Event) -> bool:
    """Whether it is a maintainer's sentence that is no aside, as "Eight is the limit" is."""
    reading = event.reading
    if event.association not in MAINTAINERS or "done" in reading.signals:
        return False
    return reading.words >= _SENTENCE and _IN_PASSING.isdisjoint(reading.cues)
