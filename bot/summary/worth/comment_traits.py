"""What can be told of a comment from its thread: who wrote it, and what came of it."""

from collections.abc import Sequence
from math import log1p

from bot.model.events import MAINTAINERS, NO_TIE, PUSHES, Event
from bot.model.threads import Thread
from bot.summary.worth.scorers import Traits
from bot.times import DAY, HOUR, MINUTE

_TELLING_REPLIES = ("assent", "update", "objection", "thanks")
"""The cues of a reply that say what became of a comment."""


class Discussion:
    """A thread's events in some stretch of time, and what people said among them."""

    def __init__(self, thread: Thread, events: Sequence[Event], talk: Sequence[Event]) -> None:
        self._thread = thread
        self._talk = [event for event in talk if event.reading.words or event.stance]
        self._terms = [set(event.reading.terms.split()) for event in self._talk]
        self._places = {event.id: place for place, event in enumerate(self._talk)}
        self._pushed_at = max((event.at for event in events if event.kind in PUSHES), default=0)
        self._ending = _ending(thread, events)
        self._words = sum(event.reading.words for event in talk)
        self._shared = thread_traits(thread) | {
            "just opened": any(event.kind == "opened" for event in events),
            "comments": log1p(len(self._talk)),
            "voices": log1p(len({event.actor for event in self._talk})),
        }

    def traits(self, comment: Event) -> Traits:
        """The traits of one of the comments that have words."""
        place = self._places[comment.id]
        before, after = self._talk[:place], self._talk[place + 1 :]
        traits = self._shared | _own_traits(comment, self._thread) | self._outcome(comment)
        traits |= _from_before(comment, before) | _from_after(comment, after)
        traits |= _from_replies(comment, after, self._thread.author) | self._topic(place)
        traits["lateness"] = (place + 1) / len(self._talk)
        traits["share of the discussion"] = comment.reading.words / (self._words + 1)
        return traits

    def _outcome(self, comment: Event) -> Traits:
        thread = self._thread
        is_pushed_over = comment.at < self._pushed_at
        traits: Traits = {
            "before a push": is_pushed_over,
            "inline before a push": is_pushed_over and bool(comment.root),
            "after the end": not thread.is_open and comment.at > (thread.closed_at or 0),
        }
        ending = self._ending
        if ending and ending.at - HOUR <= comment.at <= ending.at + MINUTE:
            traits["closes"] = comment.actor == ending.actor
            traits["just before closing"] = comment.actor != ending.actor
        return traits

    def _topic(self, place: int) -> Traits:
        own = self._terms[place]
        return {
            "new words": log1p(len(own.difference(*self._terms[:place]))),
            "words taken up": log1p(len(own) - len(own.difference(*self._terms[place + 1 :]))),
        }


def thread_traits(thread: Thread) -> Traits:
    """What kind of thread it is, and how large."""
    return {
        _fitted_kind(thread): 1,
        thread.state: 1,
        "lines added": log1p(thread.additions),
    }


def _fitted_kind(thread: Thread) -> str:
    """The scorers have seen no discussions, which read most like issues."""
    if thread.kind == "pull":
        return "pull"
    return "issue"


def _ending(thread: Thread, events: Sequence[Event]) -> Event | None:
    """The latest event that closed an unmerged thread or made it a draft."""
    if thread.state == "merged":
        return None
    for event in reversed(events):
        if event.kind in ("closed", "convert_to_draft"):
            return event
    return None


def _own_traits(comment: Event, thread: Thread) -> Traits:
    by_author = comment.actor == thread.author
    asks = "question" in comment.reading.cues
    return {
        comment.kind: 1,
        f"verdict: {comment.stance}": 1,
        "inline reply": bool(comment.root) and comment.root != comment.id,
        "on documentation": comment.path.endswith((".md", ".rst", ".txt")),
        "on a test": "test" in comment.path,
        f"by the {_fitted_kind(thread)}'s author": by_author,
        "inline by the author": by_author and bool(comment.root),
        "by a maintainer": comment.association in MAINTAINERS,
        "by an outsider": not by_author and comment.association in NO_TIE,
        "mentions someone": bool(comment.reading.mentions),
        "question on an issue": asks and thread.kind != "pull",
        "question on what has ended": asks and not thread.is_open,
        "thread's age": log1p(max(comment.at - thread.created_at, 0) / DAY),
    }


def _from_before(comment: Event, before: Sequence[Event]) -> Traits:
    traits: Traits = {"writer's first word": all(each.actor != comment.actor for each in before)}
    if before and before[-1].root == comment.root and before[-1].actor != comment.actor:
        traits["answers a question"] = "question" in before[-1].reading.cues
    return traits


def _from_after(comment: Event, after: Sequence[Event]) -> Traits:
    own = [event for event in after if event.actor == comment.actor]
    login = comment.actor.lower()
    return {
        "writer's later comments": log1p(len(own)),
        "writer approved later": any(event.stance == "approved" for event in own),
        "approved later": any(event.stance == "approved" for event in after),
        "writer named later": any(login in event.reading.mentions for event in after),
    }


def _from_replies(comment: Event, after: Sequence[Event], author: str) -> Traits:
    """What followed in the comment's own review thread, or in the main discussion."""
    replies = [event for event in after if event.root == comment.root]
    if not replies:
        return {"last in its review thread" if comment.root else "last of all": 1}
    traits: Traits = {
        "replies": log1p(len(replies)),
        "words in reply": log1p(sum(reply.reading.words for reply in replies)),
        "quoted in reply": replies[0].reading.replies,
        "answered": "question" in comment.reading.cues,
        "writer's last word": all(reply.actor != comment.actor for reply in replies),
    }
    for reply in replies:
        if reply.actor != comment.actor:
            traits |= {
                f"met with {cue}": 1 for cue in _TELLING_REPLIES if cue in reply.reading.cues
            }
        if comment.root and reply.actor == author and "update" in reply.reading.cues:
            traits["since fixed"] = 1
    return traits
