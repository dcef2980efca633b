"""What a window of events amounts to, thread by thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.model import DAY, PUSHES, TALK, Event, Item, Repo
from bot.summary.bots import is_bot
from bot.summary.quotes import pick_quotes
from bot.summary.shapes import Policy, Quote
from bot.summary.sweeps import find_sweeps

_ENDS_AND_BEGINNINGS = frozenset({"opened", "closed", "merged"})
_CALLS = frozenset({"reopened", "ready_for_review", "review_requested", "assigned"})


@dataclass(frozen=True)
class Story:
    item: Item
    events: Sequence[Event]
    talk: Sequence[Event]
    """What people said, apart from sweeps."""
    quotes: tuple[Quote, ...]
    kinds: frozenset[str]
    swept: bool = False
    came_to_match: bool = False
    """A label brought it into the channel's filters."""

    @property
    def is_listed(self) -> bool:
        """Opened, closed or merged by anyone, or discussed by a person."""
        return bool(self.talk or self.swept or self.kinds & _ENDS_AND_BEGINNINGS)

    @property
    def is_told(self) -> bool:
        """Worth a line of its own."""
        if self.talk or self.came_to_match or self.kinds & _ENDS_AND_BEGINNINGS:
            return True
        turn = self.item.summary.turn
        handed_back = turn.role == "reviewers" and turn.logins and self.kinds & PUSHES
        fresh = handed_back and turn.since >= self.events[0].at
        return self.item.thread.is_open and bool(fresh or self.kinds & _CALLS)


@dataclass(frozen=True)
class Sweep:
    comments: Sequence[Event]
    items: Sequence[Item]


@dataclass(frozen=True)
class Gap:
    """Where a digest may be missing something."""

    name: str
    problem: str
    synced_at: int | None = None


@dataclass(frozen=True)
class News:
    repos: Sequence[Repo]
    since: int
    until: int
    stories: Sequence[Story] = ()
    sweeps: Sequence[Sweep] = ()
    bot_comments: Sequence[tuple[Item, Event]] = ()
    shipped: Sequence[tuple[Repo, Event]] = ()
    """Releases and pushes."""
    overdue: Sequence[Item] = ()
    reminders: Sequence[Item] = ()
    """The overdue ones whose time to be named has come."""
    gaps: Sequence[Gap] = ()
    prose: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        told = any(story.is_told for story in self.stories)
        return not (told or self.sweeps or self.shipped or self.reminders or self.gaps)


def condense(
    happened: Sequence[tuple[Item, Sequence[Event]]], policy: Policy, newcomers: frozenset[str]
) -> tuple[list[Story], list[Sweep], list[tuple[Item, Event]]]:
    """The stories, the sweeps and the bots' comments among each thread's events."""
    items = {item.thread.id: item for item, _ in happened}
    said = [
        (item.thread.id, event)
        for item, events in happened
        for event in events
        if event.kind in TALK and not event.is_wrapper
    ]
    by_people = [(id, event) for id, event in said if not is_bot(event.actor, policy)]
    groups = find_sweeps(by_people)
    swept = {(id, event.id) for group in groups for id, event in group}
    swept_threads = {id for id, _ in swept}
    talk: dict[str, list[Event]] = {}
    for id, event in by_people:
        if (id, event.id) not in swept:
            talk.setdefault(id, []).append(event)
    stories = []
    for item, events in happened:
        id = item.thread.id
        own = [event for event in events if (id, event.id) not in swept]
        quotable = own if id in talk else events
        quotes = (
            pick_quotes(item.thread, quotable, policy) if id in talk or id in swept_threads else ()
        )
        kinds = frozenset(event.kind for event in events)
        stories.append(
            Story(
                item, events, talk.get(id, ()), quotes, kinds, id in swept_threads, id in newcomers
            )
        )
    sweeps = [
        Sweep([event for _, event in group], [items[id] for id in dict(group)]) for group in groups
    ]
    return stories, sweeps, [(items[id], e) for id, e in said if is_bot(e.actor, policy)]


def is_reminder_due(item: Item, since: int, until: int, overdue_seconds: int) -> bool:
    """An overdue review is named when it becomes so, and then weekly.

    Successive digests' windows meet, so each of those moments falls into exactly one.
    """
    first = item.summary.turn.since + overdue_seconds
    latest = first + (until - 1 - first) // (7 * DAY) * (7 * DAY)
    return first < until and latest >= since
