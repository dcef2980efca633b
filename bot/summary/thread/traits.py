"""What is known about each comment that could be quoted: what it says and what came of it."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.model.events import MAINTAINERS, NO_TIE, PUSHES, Event
from bot.model.readings import AGAINST, Stance
from bot.model.summaries import Policy
from bot.model.threads import Thread, ThreadKind
from bot.summary.thread.talk import human_talk
from bot.times import HOUR, MINUTE, GitHubTime

Traits = dict[str, float]
"""How much a comment has of each trait, by the names in `WEIGHTS`. True counts as 1."""

FEWEST_WORDS_OF_A_REASON = 5
"""A verdict in fewer words gives no reason."""
_MOST_WORDS_COUNTED = 120

_AUTHOR_TRAITS: dict[ThreadKind, str] = {"pull": "by the author", "issue": "by the reporter"}
_STANCE_TRAITS: dict[Stance, str] = {
    "approved": "approved",
    "concept": "concept",
    "objected": "objected",
    "changes_requested": "objected",
}


def candidates(
    thread: Thread, events: Sequence[Event], policy: Policy
) -> list[tuple[Event, Traits]]:
    """The quotable comments, newest first. Walking backwards tells what followed each."""
    talk = human_talk(events, policy)
    quotable = sum(1 for event in talk if event.reading.quote)
    discussion = _Discussion(thread, events, talk)
    later = _Later(thread.author)
    found: list[tuple[Event, Traits]] = []
    for event in reversed(talk):
        if event.reading.quote and not later.withdrew(event):
            traits = _own_traits(event, thread)
            traits |= later.traits(event)
            traits["lateness"] = 1 - len(found) / quotable
            traits |= discussion.traits(event)
            found.append((event, traits))
        later.add(event)
    return found


def _own_traits(event: Event, thread: Thread) -> Traits:
    """The traits that a comment has whatever else was said."""
    reading = event.reading
    traits: Traits = dict.fromkeys(reading.cues, 1)
    traits["length"] = math.log(min(reading.words, _MOST_WORDS_COUNTED) + 2) - 3
    if event.kind == "review_comment":
        traits["inline"] = 1
        traits["inline reply"] = event.root != event.id
    if event.actor == thread.author:
        traits[_AUTHOR_TRAITS[thread.kind]] = 1
        traits["author reports a change"] = not event.root and "update" in reading.cues
    else:
        traits |= _verdict_traits(event, thread)
        traits["by an outsider"] = event.association in NO_TIE
    if thread.kind == "issue" and "question" in reading.cues:
        traits["question on an issue"] = 1
    traits["by a maintainer"] = event.association in MAINTAINERS
    traits["quotes another"] = reading.replies
    traits["suggests"] = reading.suggests
    return traits


def _verdict_traits(event: Event, thread: Thread) -> Traits:
    stance = event.stance
    if thread.kind != "pull" or not stance:
        return {}
    return {
        _STANCE_TRAITS[stance]: 1,
        "verdict alone": event.reading.words < FEWEST_WORDS_OF_A_REASON,
    }


class _Discussion:
    """The discussion as a whole, in which each comment has its place."""

    def __init__(self, thread: Thread, events: Sequence[Event], talk: Sequence[Event]) -> None:
        self._shared_terms = _shared_terms(talk)
        self._reviews_with_comments = {event.review for event in talk}
        self._pushed_at = max((event.at for event in events if event.kind in PUSHES), default=0)
        self._ending = _ending(thread, events)
        self._words_by_root: Counter[str] = Counter()
        for event in talk:
            self._words_by_root[event.root] += event.reading.words

    def traits(self, event: Event) -> Traits:
        """The traits that a comment has from its place in the discussion."""
        traits: Traits = {
            "shares the others' words": self._share_of_terms(event),
            "before a push": event.at < self._pushed_at,
        }
        if event.root:
            words = self._words_by_root[event.root]
            traits["size of its review thread"] = math.log1p(words) / 2 - 2
        elif event.id in self._reviews_with_comments:
            traits["sums up a review"] = 1
        if self._ending and _leads_up_to(event, self._ending):
            trait = "closes" if event.actor == self._ending.actor else "before closing"
            traits[trait] = 1
        return traits

    def _share_of_terms(self, event: Event) -> float:
        terms = event.reading.terms.split()
        return len(self._shared_terms.intersection(terms)) / math.sqrt(len(terms) + 4)


def _shared_terms(talk: Sequence[Event]) -> set[str]:
    """The words that more than one person used: what the discussion is about."""
    by_person: dict[str, set[str]] = defaultdict(set)
    for event in talk:
        by_person[event.actor].update(event.reading.terms.split())
    seen: set[str] = set()
    shared: set[str] = set()
    for terms in by_person.values():
        shared |= seen & terms
        seen |= terms
    return shared


def _ending(thread: Thread, events: Sequence[Event]) -> Event | None:
    """The latest event that closed an unmerged thread or made it a draft."""
    if thread.state == "merged":
        return None
    for event in reversed(events):
        if event.kind in ("closed", "convert_to_draft"):
            return event
    return None


def _leads_up_to(comment: Event, ending: Event) -> bool:
    return ending.at - HOUR <= comment.at <= ending.at + MINUTE


class _Later:
    """What was said after the comment in hand."""

    def __init__(self, author: str) -> None:
        self._author = author
        self._main_speakers: set[str] = set()
        self._continued_roots: set[str] = set()
        self._fixed_roots: set[str] = set()
        self._withdrawals: set[tuple[str, str]] = set()
        """Each is a review thread's root, and a login that took back its words there."""
        self._approved_at: dict[str, GitHubTime] = {}
        self._retractors: set[str] = set()

    def add(self, event: Event) -> None:
        """Take in a comment, before going on to the one that precedes it."""
        if event.root:
            self._add_inline(event)
        elif event.reading.quote:
            self._main_speakers.add(event.actor)
        if "retraction" in event.reading.cues:
            self._retractors.add(event.actor)
        if event.stance == "approved":
            self._approved_at.setdefault(event.actor, event.at)

    def _add_inline(self, event: Event) -> None:
        cues = event.reading.cues
        self._continued_roots.add(event.root)
        if event.actor == self._author and "update" in cues:
            self._fixed_roots.add(event.root)
        if "withdrawal" in cues:
            self._withdrawals.add((event.root, event.actor))

    def withdrew(self, event: Event) -> bool:
        """Whether a comment was dismissed or taken back, or objects though its writer approved."""
        if event.state == "DISMISSED" or (event.root, event.actor) in self._withdrawals:
            return True
        stance = event.stance
        if stance in AGAINST and event.actor in self._approved_at:
            return True
        return stance is not None and event.actor in self._retractors

    def traits(self, event: Event) -> Traits:
        """The traits that a comment has from what followed it."""
        traits: Traits = {"writer approved later": self._approved_at.get(event.actor, 0) > event.at}
        if event.root:
            traits["ends its review thread"] = event.root not in self._continued_roots
            traits["since fixed"] = event.root in self._fixed_roots
        else:
            traits["writer's last word"] = event.actor not in self._main_speakers
            traits["last in the main discussion"] = not self._main_speakers
        return traits
