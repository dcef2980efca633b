"""The few words that follow a thread's title in a digest."""

from typing import assert_never

from bot.model.events import Event
from bot.model.news import Story
from bot.model.threads import GHOST, Item, Thread
from bot.render import phrases, turns
from bot.render.digest.entries import Section
from bot.render.document import Part, Span, joined
from bot.render.phrases import count, names
from bot.times import DAY

LONG_LIVED = 14 * DAY
"""When a pull request older than this ends, its age is told."""
MOST_FIXED_ISSUES = 3

_ISSUE_ENDINGS = {"NOT_PLANNED": "closed as not planned", "DUPLICATE": "duplicate"}
"""The reasons for closing an issue that are worth more words than "closed"."""


def facts(story: Story, section: Section) -> list[Part]:
    """What there is to say of a thread that its section's heading has not said."""
    thread = story.item.thread
    match section:
        case Section.ISSUES:
            return _issue_facts(story)
        case Section.MERGED:
            return [names([thread.author]) + _lifetime(thread), _fixes(thread)]
        case Section.CLOSED:
            return _closed_facts(story)
        case Section.NEW:
            return [names([thread.author]), _state_of_new(story.item), _fixes(thread)]
        case Section.AFTERWARDS:
            return [thread.state, _fixes(thread)]
        case Section.READY | Section.AUTHOR | Section.REVIEW:
            return [*_arrival(story), *_turn_facts(story), _fixes(thread)]
        case Section.RELEASED | Section.OVERDUE | Section.ROUTINE:
            raise ValueError(f"No story belongs under {section.value}.")
        case _:
            assert_never(section)


def _arrival(story: Story) -> list[str]:
    """How an open pull request came up for review in the window, if it did."""
    found = []
    if "opened" in story.kinds:
        found.append("new")
    elif "reopened" in story.kinds:
        found.append("reopened")
    if "ready_for_review" in story.kinds and story.item.thread.state == "open":
        found.append("no longer a draft")
    return found


def _turn_facts(story: Story) -> list[Part]:
    """Whose turn it is and why, and the new verdicts of those whom the reason does not name."""
    item = story.item
    turn = item.summary.turn
    if turn.role == "merge":
        return [turns.reason(item)]  # which tells of the approvals
    named = turns.named_in_reason(item)
    others = [each for each in story.new_verdicts if each.current and each.login not in named]
    if not turn.logins:  # "waiting for review" would repeat the heading
        return [turns.reason(item), phrases.verdicts(others)]
    return [turns.turn_with_reason(item), phrases.verdicts(others)]


def _state_of_new(item: Item) -> str:
    thread = item.thread
    turn = item.summary.turn
    if not thread.is_open:
        return f"since {thread.state}"
    if thread.state == "draft":
        return "draft"
    if turn.role == "author":
        return turns.short_reason(item)
    if turn.logins:
        return turns.whose_turn(item)
    return ""


def _closed_facts(story: Story) -> list[Part]:
    thread = story.item.thread
    author = names([thread.author])
    lifetime = _lifetime(thread)
    closing = _last_closing(story)
    closer = closing.actor if closing else thread.author
    if closer == GHOST:
        return [f"{author}{lifetime}"]
    if closer == thread.author:
        return [f"withdrawn by {author}{lifetime}"]
    return [author, f"closed by {names([closer])}{lifetime}"]


def _lifetime(thread: Thread) -> str:
    """How long it was open, such as ", after 3 months", if that was long."""
    if thread.closed_at is None:
        return ""
    seconds = thread.closed_at - thread.created_at
    if seconds <= LONG_LIVED:
        return ""
    return f", after {phrases.duration(seconds)}"


def _fixes(thread: Thread) -> Part:
    """The issues of its own repository that a pull request closes."""
    issues = [link for link in thread.closes if link.repo_id == thread.repo_id]
    if not issues:
        return None
    links = [Span(f"#{issue.number}", issue.url) for issue in issues[:MOST_FIXED_ISSUES]]
    return ["fixes ", joined(links, ", ")]


def _issue_facts(story: Story) -> list[Part]:
    found: list[Part] = [_issue_arrival(story), _issue_state(story)]
    is_all_quoted = len(story.talk) == 1 and story.quote is not None
    if story.talk and not is_all_quoted:
        found.append(count(len(story.talk), "comment"))
    return found


def _issue_arrival(story: Story) -> str:
    thread = story.item.thread
    if "opened" in story.kinds:
        return f"new, by {names([thread.author])}"
    if "reopened" in story.kinds and thread.is_open:
        return "reopened"
    return ""


def _issue_state(story: Story) -> str:
    thread = story.item.thread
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
