"""The few words under a thread's title in a digest."""

from collections.abc import Collection
from dataclasses import replace

from bot.model.events import Event
from bot.model.news import Story
from bot.model.summaries import Blocker, TurnReasonKind
from bot.model.threads import GHOST, Item, Thread
from bot.render import blockers, calls, phrases, relations, turns
from bot.render.digest.entries import Section
from bot.render.document import Part, Span, joined
from bot.render.phrases import count, names
from bot.times import DAY

LONG_LIVED = 14 * DAY
"""When a pull request older than this ends, its age is told."""
MOST_FIXED_ISSUES = 3

_ISSUE_ENDINGS = {"NOT_PLANNED": "closed as not planned", "DUPLICATE": "duplicate"}
"""The reasons for closing an issue that are worth more words than "closed"."""
_CALLED_BACK: dict[TurnReasonKind, str] = {
    "replied_to_comments": "{author} replied",
    "pushed_after_comments": "{author} pushed",
    "asked_after_comments": "{author} asked again",
    "stale_approval": "{author} pushed since the approval",
}
"""Reasons without the reviewers' names, for under a line that begins with those."""


def facts(story: Story, section: Section, beside: Collection[str] = ()) -> list[Part]:
    """What there is to say of a thread that its heading has not said, most important first.

    `beside` holds the ids of the threads in the same entry.
    """
    thread = story.item.thread
    if thread.kind != "pull":
        found = _issue_facts(story, section)
    elif thread.is_open:
        found = _open_facts(story, section, beside)
    elif story.item.state == "merged":
        found = _merged_facts(story, section)
    else:
        found = [_closing(story, section)]
    return [fact for fact in found if fact]


def _open_facts(story: Story, section: Section, beside: Collection[str]) -> list[Part]:
    item = story.item
    above = [child for child in item.summary.children if child.id not in beside]
    return [
        _reason(story),
        *map(blockers.worded_finding, blockers.serious_findings(item)[:1]),
        *_blockers(story, beside),
        _verdicts(story),
        relations.reverts(item),
        relations.holds_up(above),
        _agent(item),
        _arrival(story, section),
        _fixes(item.thread),
    ]


def _reason(story: Story) -> str:
    item = story.item
    why = item.summary.turn.reason
    if why is None or (why.kind == "serious_finding" and blockers.serious_findings(item)):
        return ""
    if why.kind == "no_review" and "opened" in story.kinds:
        return ""
    if calls.is_unfinished(item) and item.thread.state == "draft":
        return "draft"
    if why.kind in _CALLED_BACK and set(why.logins) <= set(calls.called(item)):
        return _CALLED_BACK[why.kind].format(author=names([item.thread.author]))
    return blockers.own_reason(item)


def _blockers(story: Story, beside: Collection[str]) -> list[Part]:
    """Its blockers, without a parent that stands above it, or checks that are not yet awaited."""
    item = story.item
    parent = item.summary.parent
    awaits_checks = item.summary.turn.role in ("checks", "queue")
    found = []
    for blocker in blockers.told(item):
        if blocker.kind == "parent" and parent and parent.id in beside:
            continue
        if awaits_checks or blocker.kind not in blockers.PASSING:
            found.append(blockers.worded(_unquoted(blocker, story), item))
    return found


def _unquoted(blocker: Blocker, story: Story) -> Blocker:
    """A hold without its reason, where that comment is quoted below anyway."""
    if blocker.kind == "hold" and story.quote and story.quote.url == blocker.url:
        return replace(blocker, detail="")
    return blocker


def _verdicts(story: Story) -> Part:
    """The new verdicts of those whom the reason does not name."""
    named: Collection[str] = ()
    if _reason(story):
        named = turns.named_in_reason(story.item)
    others = [each for each in story.new_verdicts if each.current and each.login not in named]
    return phrases.verdicts(others)


def _agent(item: Item) -> str:
    """Who wrote it, where its line calls on the person whom that coding agent works for."""
    owner = item.summary.owner
    if owner != item.thread.author and owner in calls.called(item):
        return f"by {names([item.thread.author])}"
    return ""


def _arrival(story: Story, section: Section) -> str:
    """How an open pull request came up for review in the window, if it did."""
    if "opened" in story.kinds:
        return _newness(story.item, section)
    if "reopened" in story.kinds:
        return "reopened"
    if "ready_for_review" in story.kinds and story.item.thread.state == "open":
        return "no longer a draft"
    return ""


def _newness(item: Item, section: Section) -> str:
    if section is Section.NEW:
        return ""
    if calls.called(item) and item.summary.turn.role == "reviewers" and not _agent(item):
        return f"new, by {relations.byline(item)}"
    return "new"


def _merged_facts(story: Story, section: Section) -> list[Part]:
    item = story.item
    ending = joined([relations.unusual_destination(item), _lifetime(story)], " ")
    if ending or section is not Section.MERGED:
        ending = joined(["merged", ending], " ")
    return [ending, relations.reverts(item), _fixes(item.thread)]


def _closing(story: Story, section: Section) -> str:
    closing = _last_closing(story)
    if closing is None:
        return "closed"
    if closing.actor == story.item.thread.author != GHOST:
        words = "withdrawn"
    elif closing.actor == GHOST:
        words = "closed"
    elif section is Section.CLOSED:
        words = f"closed by {names([closing.actor])}"
    else:
        words = f"closed unmerged by {names([closing.actor])}"
    return f"{words} {_lifetime(story)}".strip()


def _lifetime(story: Story) -> str:
    """How long it was open, such as "after 3 months", if that was long and has just ended."""
    thread = story.item.thread
    if thread.closed_at is None or not story.kinds & {"merged", "closed"}:
        return ""
    seconds = thread.closed_at - thread.created_at
    if seconds <= LONG_LIVED:
        return ""
    return f"after {phrases.duration(seconds)}"


def _fixes(thread: Thread) -> Part:
    """The issues of its own repository that a pull request closes."""
    issues = [link for link in thread.closes if link.repo_id == thread.repo_id]
    if not issues:
        return None
    links = [Span(f"#{issue.number}", issue.url) for issue in issues[:MOST_FIXED_ISSUES]]
    return ["fixes ", joined(links, ", ")]


def _issue_facts(story: Story, section: Section) -> list[Part]:
    found: list[Part] = [joined([_issue_arrival(story, section), _issue_state(story)], ", ")]
    is_all_quoted = len(story.talk) == 1 and story.quote is not None
    if story.talk and not is_all_quoted:
        found.append(count(len(story.talk), "comment"))
    return found


def _issue_arrival(story: Story, section: Section) -> str:
    if "opened" in story.kinds:
        if section in (Section.ISSUES, Section.DISCUSSIONS):
            return "new"
        return f"new {story.item.thread.kind}"
    if "reopened" in story.kinds and story.item.thread.is_open:
        return "reopened"
    return ""


def _issue_state(story: Story) -> str:
    thread = story.item.thread
    if thread.answer:
        return "answered"
    if not thread.is_open:
        closing = _last_closing(story)
        if closing and closing.state in _ISSUE_ENDINGS:
            return _ISSUE_ENDINGS[closing.state]
        return "closed"
    if "assigned" in story.kinds and thread.assignees:
        return f"assigned to {names(thread.assignees)}"
    return ""


def _last_closing(story: Story) -> Event | None:
    return next((event for event in reversed(story.events) if event.kind == "closed"), None)
