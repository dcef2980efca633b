"""How much a thread's day matters, and which of its words are worth their space."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.news import Story
from bot.model.summaries import Quote
from bot.summary.thread.quotes import Contender, contenders, quote_from, quotes_of
from bot.summary.thread.ties import with_ties
from bot.summary.worth.scorers import shipped
from bot.summary.worth.showing import claim_of_gist, quote_on_offer
from bot.summary.worth.weight import weight_of


def judged(story: Story) -> Story:
    """The story with its weight, its quotes, and the words that a digest shows."""
    scorers = shipped()
    talk = with_ties(story.talk, private=story.item.repo.private)
    remarks = [event for event in talk if event.is_remark]
    weight = weight_of(story.item, story.events, remarks, scorers.weight)
    ranked = contenders(story.item.thread, story.events, remarks, scorers.quote.context)
    return replace(
        story,
        weight=weight,
        quotes=quotes_of(ranked),
        quote=_shown_quote(story, ranked, weight),
        gist=_shown_gist(story, weight),
    )


def _shown_quote(story: Story, ranked: Sequence[Contender], weight: float) -> Quote | None:
    offered = quote_on_offer(story.item, story.events, ranked, weight)
    if offered and offered.worth >= shipped().quote.threshold:
        return quote_from(offered.comment)
    return None


def _shown_gist(story: Story, weight: float) -> str:
    claim = claim_of_gist(story.item, story.events, weight)
    if claim is not None and claim >= shipped().gist.threshold:
        return story.item.summary.gist
    return ""
