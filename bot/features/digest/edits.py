"""Puts what a language model has stored in place of a digest's defaults. It never asks one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.model import sources
from bot.model.edits import Overview, Picks, TopLine
from bot.model.news import News, Story
from bot.store import edits, prose
from bot.store.database import Store

TIE_BREAK = 0.1
"""The default weight's share in the result. It orders the stories that the model rates alike."""


def edited(store: Store, news: News) -> News:
    """The news with the picks, sentences and top lines that are stored for just these stories."""
    by_name = {picks_name(story): story for story in news.stories}
    for name, picks in edits.picks(store, by_name).items():
        by_name[name] = _with_picks(by_name[name], picks)
    return replace(
        news,
        stories=list(by_name.values()),
        prose=prose.current(store, [story.item.thread.id for story in news.stories]),
        top_lines=_top_lines(store, by_name),
    )


def picks_name(story: Story) -> str:
    """The name under which a story's picks are stored.

    It changes with the window's comments and with the thread's standing. So picks serve every
    digest that has the same story, and none in which they are outdated or out of the window.
    """
    thread = story.item.thread
    summary = story.item.summary
    is_ready = summary.turn.role in ("merge", "queue")
    standing = (thread.title, thread.state, is_ready, summary.open_threads)
    outcomes = sorted(story.kinds & {"opened", "reopened", "merged", "closed"})
    comments = [event.id for event in story.talk]
    return sources.picks(thread.id, repr((standing, outcomes, comments)))


def _with_picks(story: Story, picks: Picks) -> Story:
    weight = picks.weight + TIE_BREAK * (story.weight - picks.weight)
    return replace(story, weight=weight, quote=picks.quote, gist=picks.gist)


def _top_lines(store: Store, stories: Mapping[str, Story]) -> Sequence[TopLine]:
    """The lines of the overview that covers most of this digest, and nothing beyond it.

    The stories have passed the reader's filters and privacy, so all that the model read has too.
    """
    weights = {story.item.thread.id: story.weight for story in stories.values()}
    best: Sequence[TopLine] = ()
    best_weight = 0.0
    for name, overview in edits.overviews(store, weights).items():
        if not weights.keys() >= set(overview.thread_ids):
            continue
        weight = sum(weights[thread_id] for thread_id in sorted(overview.thread_ids))
        lines = _current_lines(name, overview, stories)
        if lines and weight >= best_weight:
            best, best_weight = lines, weight
    return best


def _current_lines(name: str, overview: Overview, stories: Mapping[str, Story]) -> list[TopLine]:
    """Those whose stories have not moved on."""
    return [
        TopLine(each.text, tuple(stories[story].item for story in each.about), name)
        for each in overview.lines
        if stories.keys() >= set(each.about)
    ]
