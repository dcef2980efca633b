"""Whose a pull request is, where it goes, and how it stands to others."""

from collections.abc import Sequence

from bot.model.summaries import Related
from bot.model.threads import Item
from bot.render.document import Part, Span, joined
from bot.render.phrases import and_more, names
from bot.text import clip

MOST_NUMBERS = 3
BRANCH_WIDTH = 60


def byline(item: Item) -> str:
    """Its author, and for a coding agent whom it works for, such as "copilot for ada"."""
    author = names([item.thread.author])
    owner = item.summary.owner
    if owner and owner != item.thread.author:
        return f"{author} for {owner}"
    return author


def destination(item: Item) -> Part:
    """Such as "into main", or for one of a stack "into ledger-table (#7)"."""
    if not item.thread.base:
        return None
    branch = f"into {clip(item.thread.base, BRANCH_WIDTH)}"
    if parent := item.summary.parent:
        return [branch, " (", _numbers([parent]), ")"]
    return branch


def unusual_destination(item: Item) -> Part:
    """Where it goes, if that is known not to be the default branch."""
    thread = item.thread
    if item.summary.parent or thread.default_branch not in ("", thread.base):
        return destination(item)
    return None


def reverts(item: Item) -> Part:
    """Such as "reverted by #9", or else "undoes #7"."""
    summary = item.summary
    if summary.reverted_by:
        return [Span("reverted", style="bold"), " by ", _numbers([summary.reverted_by])]
    if summary.reverts:
        return ["undoes ", _numbers(summary.reverts)]
    return None


def holds_up(children: Sequence[Related]) -> Part:
    """Such as "holds up #8, #9", of the pull requests that are stacked on one."""
    if not children:
        return None
    return ["holds up ", _numbers(children)]


def _numbers(others: Sequence[Related]) -> Part:
    links = [Span(f"#{other.number}", other.url) for other in others[:MOST_NUMBERS]]
    return [joined(links, ", "), and_more(len(others), len(links))]
