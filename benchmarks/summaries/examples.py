"""Labelled days as examples to fit on."""

from collections.abc import Iterator

from benchmarks.summaries.histories import Day
from benchmarks.summaries.labels import grade_of_sentence
from benchmarks.summaries.learning import Example
from bot.model.events import Event
from bot.model.threads import Item
from bot.summary.comment.body import body_of
from bot.summary.comment.sentences import own_sentences
from bot.summary.worth.comment_traits import Discussion
from bot.summary.worth.gist import gist_traits
from bot.summary.worth.sentence_traits import Described, as_description, describe
from bot.summary.worth.weight import news_traits, title_words
from bot.summary.worth.words import title_traits


def quote_examples(day: Day) -> Iterator[Example]:
    """The labelled sentences of a day's comments."""
    discussion = Discussion(day.thread, day.window, day.talk)
    for comment in day.talk:
        if comment.reading.words:
            context = discussion.traits(comment)
            for (sentence, traits, words), grade in _graded(day, comment):
                titled = context | title_traits(sentence.text, day.thread.title)
                yield Example(day.history, grade, traits, words, titled)


def gist_examples(day: Day) -> Iterator[Example]:
    """The labelled sentences of a description."""
    for (sentence, traits, words), grade in _graded(day, day.events[0]):
        yield Example(day.history, grade, traits, words, gist_traits(sentence.text, day.thread))


def weight_example(day: Day, item: Item) -> Example:
    """A thread's day, with its weight."""
    traits = news_traits(item, day.window, day.talk)
    return Example(day.history, day.weight, traits, title_words(day.thread), {})


def _graded(day: Day, event: Event) -> Iterator[tuple[Described, int]]:
    graded = day.graded.get(event.id, [])
    if not graded:
        return
    for described in _described(event):
        grade = grade_of_sentence(described.sentence.text, graded)
        if grade is not None:
            yield described, grade


def _described(event: Event) -> list[Described]:
    blocks = body_of(event.body).remarks
    described = describe(blocks, own_sentences(blocks))
    if event.kind == "opened":
        return as_description(described, blocks)
    return described
