"""What a thread's description adds to its title."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.events import Event
from bot.model.readings import Passage, Reading
from bot.model.summaries import Summary
from bot.model.threads import Thread
from bot.summary.worth.comment_traits import thread_traits
from bot.summary.worth.scorers import Scorer, Traits
from bot.summary.worth.words import stems, title_traits

_FEWEST_NEW_STEMS = 3
"""A passage that adds fewer words than this to the title only repeats it."""


def with_gist(
    summary: Summary, thread: Thread, events: Sequence[Event], context: Scorer
) -> Summary:
    """A summary with what the description tells. That of a dependency update tells nothing."""
    description = next((event.reading for event in events if event.kind == "opened"), Reading())
    summary = replace(summary, gist="", gist_worth=None, description_words=description.words)
    best = _best_gist(thread, description.gists, context)
    if not best or summary.chore == "dependencies":
        return summary
    if best.is_cut:
        return replace(summary, gist=best.text)
    return replace(summary, gist=best.text, gist_worth=round(best.worth, 2))


def _best_gist(thread: Thread, gists: Sequence[Passage], context: Scorer) -> Passage | None:
    """The best of a description's passages, with its worth under this title."""
    scored = [
        replace(gist, worth=gist.worth + context.score(gist_traits(gist.text, thread)))
        for gist in gists
        if not _repeats(gist.text, thread.title)
    ]
    return max(scored, key=lambda gist: gist.worth, default=None)


def gist_traits(text: str, thread: Thread) -> Traits:
    """What can be told of a description's passage from its thread."""
    return thread_traits(thread) | title_traits(text, thread.title)


def _repeats(text: str, title: str) -> bool:
    if title.endswith("…") and text.startswith(title[:-1]):
        return True  # GitHub cut a commit's subject to make the title
    return len(stems(text) - stems(title)) < _FEWEST_NEW_STEMS
