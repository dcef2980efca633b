"""What a merge would do, and what stands in its way."""

from collections.abc import Sequence

from bot.model.actions import Action, MergeOptions, Target
from bot.model.summaries import Blocker
from bot.model.threads import Item, Thread
from bot.render import blockers, phrases
from bot.render.acting.buttons import action_button
from bot.render.acting.results import subject
from bot.render.checklist import IN_FAVOUR, IN_THE_WAY, UNDECIDED
from bot.render.document import Line, Page, Part, bold, code, joined, line, notice, page
from bot.render.phrases import short_sha
from bot.text import clip

CHANGED = line(IN_THE_WAY, "Not merged: it has changed since I asked you.")

_METHODS = {"merge": "with a merge commit", "squash": "squashed", "rebase": "rebased"}
_WHEN = {
    "merge": "at once",
    "enqueue": "through the merge queue",
    "auto_merge": "by auto-merge, once the branch's rules are met",
}
_REVIEWS = {"changes_requested": "changes asked for", "review": "a review is missing"}


def without_a_button(item: Item) -> Page | None:
    """Why there is nothing to confirm, if so."""
    thread = item.thread
    reasons = {
        "is already merged": item.state == "merged",
        "is closed": not thread.is_open,
        "is already in the merge queue": thread.in_merge_queue,
        "is a draft, which GitHub does not merge": thread.state == "draft",
        "has conflicts, so GitHub cannot merge it": thread.conflicts,
    }
    for reason, holds in reasons.items():
        if holds:
            return notice(_subject(item), f" {reason}.")
    return None


def confirmation_page(
    item: Item, offer: Action, options: MergeOptions, news: Sequence[Line]
) -> Page:
    """The question, each blocker, and the button."""
    standing = [_blocker_line(each, item, offer) for each in item.summary.blockers]
    return page(
        *news,
        line(bold("Merge "), _subject(item), "?", kind="entry"),
        line(_how(item.thread, offer), kind="detail"),
        *(standing or [line(IN_FAVOUR, "nothing stands in the way")]),
        _later_changes(offer),
        _other_methods(offer, options),
        buttons=[action_button(_label(item, offer), offer)],
    )


def _subject(item: Item) -> Part:
    return subject(Action("merge"), Target(item.repo, item))


def _how(thread: Thread, offer: Action) -> Part:
    into: Part = [code(short_sha(offer.sha)), f" into {clip(thread.base, blockers.NAME_WIDTH)}"]
    return joined([into, _METHODS.get(offer.method), _WHEN[offer.verb]])


def _blocker_line(blocker: Blocker, item: Item, offer: Action) -> Line:
    mark = IN_THE_WAY
    if blocker.kind in blockers.PASSING:
        mark = UNDECIDED
    warning: Part = None
    if offer.verb == "auto_merge" and not _is_enforced(blocker, item.thread):
        warning = [" · ", bold("auto-merge may not wait for this")]
    return line(mark, _worded(blocker, item), warning)


def _worded(blocker: Blocker, item: Item) -> Part:
    if blocker.kind in blockers.WORDING:
        return blockers.worded(blocker, item)
    words = _REVIEWS.get(blocker.kind, "not finished")
    return joined([words, phrases.names(blocker.names)], ": ")


def _is_enforced(blocker: Blocker, thread: Thread) -> bool:
    """Whether GitHub itself is known to hold the merge back for it."""
    required = {*thread.required_checks, *(run.name for run in thread.check_runs if run.required)}
    is_required = bool(blocker.names) and required.issuperset(blocker.names)
    enforced = {
        "checks_failing": is_required,
        "checks_running": is_required,
        "review": thread.review_decision == "REVIEW_REQUIRED",
        "changes_requested": thread.review_decision == "CHANGES_REQUESTED",
        "behind": thread.merge_state == "behind",
    }
    return enforced.get(blocker.kind, False)


def _label(item: Item, offer: Action) -> str:
    if offer.verb == "auto_merge":
        return "Merge when GitHub allows"
    if item.summary.blockers:
        return "Merge anyway"
    return "Merge"


def _later_changes(offer: Action) -> Line | None:
    if offer.verb != "auto_merge":
        return None
    return line("Auto-merge stays on through later pushes and holds.", kind="note")


def _other_methods(offer: Action, options: MergeOptions) -> Line | None:
    others = [method for method in options.methods if method != offer.method]
    if options.has_queue or not others:
        return None
    return line(f"For another method, add {' or '.join(others)} to the merge command.", kind="note")
