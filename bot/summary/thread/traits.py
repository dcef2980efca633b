"""What is known about each comment that could be quoted: what it says and what came of it."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.model.events import PUSHES, TALK, Event
from bot.model.summaries import Policy
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.verdicts import NO_TIE
from bot.times import HOUR

Traits = dict[str, float]

_MAINTAINERS = frozenset({"OWNER", "MEMBER", "COLLABORATOR"})


def candidates(
    thread: Thread, events: Sequence[Event], policy: Policy
) -> list[tuple[Event, Traits]]:
    """The quotable comments, newest first. Walking backwards tells what followed each."""
    talk = [event for event in events if event.kind in TALK and not is_bot(event.actor, policy)]
    sizes: Counter[str] = Counter()
    for event in talk:
        sizes[event.root] += event.reading.words
    topics = _Topics(talk)
    reviews = {event.review for event in talk}
    total = sum(1 for event in talk if event.reading.quote)
    ending = next((e for e in reversed(events) if e.kind in ("closed", "convert_to_draft")), None)
    pushed_at = max((event.at for event in events if event.kind in PUSHES), default=0)
    later = _Later()
    found: list[tuple[Event, Traits]] = []
    for event in reversed(talk):
        if event.reading.quote and not later.withdrew(event):
            traits = _own_traits(event, thread) | later.traits(event, thread)
            traits["lateness"] = 1 - len(found) / total
            traits["shares the others' words"] = topics.shared(event)
            traits["before a push"] = event.at < pushed_at
            if event.root:
                traits["size of its review thread"] = math.log1p(sizes[event.root]) / 2 - 2
            elif event.id in reviews:
                traits["sums up a review"] = 1
            if ending and thread.state != "merged" and -60 <= ending.at - event.at <= HOUR:
                traits["before closing" if ending.actor != event.actor else "closes"] = 1
            found.append((event, traits))
        later.add(event, thread)
    return found


def _own_traits(event: Event, thread: Thread) -> Traits:
    reading = event.reading
    by_author = event.actor == thread.author
    traits: Traits = dict.fromkeys(reading.cues, 1)
    traits["length"] = math.log(min(reading.words, 120) + 2) - 3
    if event.kind == "review_comment":
        traits["inline"] = 1
        traits["inline reply"] = event.root != event.id
    elif thread.kind == "pull" and not by_author and (stance := event.stance):
        traits["objected" if stance == "changes_requested" else stance] = 1
        traits["verdict alone"] = reading.words < 5
    if by_author:
        traits["by the author" if thread.kind == "pull" else "by the reporter"] = 1
        traits["author reports a change"] = not event.root and "update" in reading.cues
    else:
        traits["by an outsider"] = event.association in NO_TIE
    if thread.kind != "pull" and "question" in reading.cues:
        traits["question on an issue"] = 1
    traits["by a maintainer"] = event.association in _MAINTAINERS
    traits["quotes another"] = reading.replies
    traits["suggests"] = reading.suggests
    return traits


class _Topics:
    """Which words more than one person used: what the discussion is about."""

    def __init__(self, talk: Sequence[Event]) -> None:
        by_person: dict[str, set[str]] = defaultdict(set)
        for event in talk:
            by_person[event.actor].update(event.reading.terms.split())
        seen: set[str] = set()
        self.common: set[str] = set()
        for terms in by_person.values():
            self.common |= seen & terms
            seen |= terms

    def shared(self, event: Event) -> float:
        terms = event.reading.terms.split()
        return len(self.common.intersection(terms)) / math.sqrt(len(terms) + 4)


class _Later:
    """What was said after the comment in hand."""

    def __init__(self) -> None:
        self.speakers: set[str] = set()
        self.roots: set[str] = set()
        self.fixed: set[str] = set()
        self.taken_back: set[tuple[str, str]] = set()
        self.approved_at: dict[str, int] = {}
        self.retracted: set[str] = set()

    def add(self, event: Event, thread: Thread) -> None:
        cues = event.reading.cues
        if event.reading.quote and not event.root:
            self.speakers.add(event.actor)
        self.roots.add(event.root)
        if event.root and event.actor == thread.author and "update" in cues:
            self.fixed.add(event.root)
        if event.root and "withdrawal" in cues:
            self.taken_back.add((event.root, event.actor))
        if "retraction" in cues:
            self.retracted.add(event.actor)
        if event.stance == "approved":
            self.approved_at.setdefault(event.actor, event.at)

    def withdrew(self, event: Event) -> bool:
        """Its writer took it back, or objected and then approved."""
        if (event.root, event.actor) in self.taken_back or event.state == "DISMISSED":
            return True
        stance = event.stance
        if stance in ("objected", "changes_requested"):
            return event.actor in self.approved_at or event.actor in self.retracted
        return stance is not None and event.actor in self.retracted

    def traits(self, event: Event, thread: Thread) -> Traits:
        traits: Traits = {"writer approved later": self.approved_at.get(event.actor, 0) > event.at}
        if event.root:
            traits["ends its review thread"] = event.root not in self.roots
            traits["since fixed"] = event.root in self.fixed
        else:
            traits["writer's last word"] = event.actor not in self.speakers
            traits["last in the main discussion"] = not self.speakers
        return traits
