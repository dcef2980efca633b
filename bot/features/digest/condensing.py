"""What a window of events amounts to, thread by thread."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.features.digest.judging import judged
from bot.features.digest.sweeps import Comment, find_sweeps
from bot.model.events import TALK, Event
from bot.model.news import Story, Sweep
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.summary.bots import is_bot
from bot.summary.thread.quotes import pick_quotes


class Condensed(NamedTuple):
    """The three things that a digest makes of threads' events."""

    stories: list[Story]
    sweeps: list[Sweep]
    bot_comments: list[tuple[Item, Event]]


@dataclass(frozen=True)
class _Talk:
    """A window's comments, by who wrote them."""

    by_people: list[Comment]
    by_bots: list[Comment]


def condense(
    happened: Sequence[tuple[Item, Sequence[Event]]], policy: Policy, newcomers: Collection[str]
) -> Condensed:
    """Sort each thread's events. `newcomers` are the threads that came to pass the filters."""
    items = {item.thread.id: item for item, _ in happened}
    talk = _talk_in(happened, policy)
    groups = find_sweeps(talk.by_people)
    swept: set[tuple[str, str]] = set()
    for group in groups:
        swept.update((thread_id, event.id) for thread_id, event in group)
    return Condensed(
        stories=[_story(item, events, swept, newcomers, policy) for item, events in happened],
        sweeps=[_sweep(group, items) for group in groups],
        bot_comments=[(items[thread_id], event) for thread_id, event in talk.by_bots],
    )


def _is_comment(event: Event) -> bool:
    return event.kind in TALK and not event.is_wrapper


def _talk_in(happened: Sequence[tuple[Item, Sequence[Event]]], policy: Policy) -> _Talk:
    talk = _Talk([], [])
    for item, events in happened:
        for event in filter(_is_comment, events):
            if is_bot(event.actor, policy):
                talk.by_bots.append((item.thread.id, event))
            else:
                talk.by_people.append((item.thread.id, event))
    return talk


def _story(
    item: Item,
    events: Sequence[Event],
    swept: set[tuple[str, str]],
    newcomers: Collection[str],
    policy: Policy,
) -> Story:
    thread = item.thread
    unswept = [event for event in events if (thread.id, event.id) not in swept]
    was_swept = len(unswept) < len(events)
    talk = [event for event in filter(_is_comment, unswept) if not is_bot(event.actor, policy)]
    kinds = frozenset(event.kind for event in events)
    story = judged(Story(item, events, talk, (), kinds, was_swept, thread.id in newcomers))
    if story.quotes or not (talk or was_swept):
        return story
    return replace(story, quotes=pick_quotes(thread, events, policy))  # a sweep's, or a suggestion


def _sweep(group: Sequence[Comment], items: dict[str, Item]) -> Sweep:
    thread_ids = dict.fromkeys(thread_id for thread_id, _ in group)
    return Sweep([event for _, event in group], [items[thread_id] for thread_id in thread_ids])
