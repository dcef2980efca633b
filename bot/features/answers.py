"""The comment that is chosen as a discussion's answer."""

from dataclasses import replace

from bot.model.news import Story
from bot.model.summaries import Quote
from bot.model.threads import Thread
from bot.render.comments import own_words
from bot.store import events
from bot.store.database import Store
from bot.text import QUOTE_WIDTH

_WITHOUT_WORDS = "gave the answer"
"""For one that is only code, or only quotes others."""


def chosen_answer(store: Store, thread: Thread) -> Quote | None:
    """How the answer begins, if there is one."""
    if not thread.answer:
        return None
    answer = events.get(store, thread.id, thread.answer)
    if answer is None:
        return None
    words = own_words(answer, QUOTE_WIDTH)
    return Quote(answer.actor, words or _WITHOUT_WORDS, answer.url, answer.at, verbatim=bool(words))


def with_answer(store: Store, story: Story) -> Story:
    """A story that quotes the answer, if that was chosen in its window and still stands."""
    if "answered" not in story.kinds:
        return story
    answer = chosen_answer(store, story.item.thread)
    if answer is None:
        return story
    others = [quote for quote in story.quotes if quote.url != answer.url]
    return replace(story, quote=answer, quotes=(answer, *others))
