"""Who belongs to the project. To some tokens GitHub shows a private member as a stranger."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.events import MAINTAINERS, NO_TIE, Event
from bot.model.threads import GHOST


def with_ties(events: Sequence[Event], *, private: bool) -> list[Event]:
    """The events, where one that shows its author to be a maintainer speaks for their others.

    Whoever can write in a private repository was let in.
    """
    ties = {each.actor: each.association for each in events if each.association in MAINTAINERS}
    ties.pop(GHOST, None)
    if private:
        ties = {each.actor: "CONTRIBUTOR" for each in events} | ties
    return [_tied(event, ties) for event in events]


def _tied(event: Event, ties: dict[str, str]) -> Event:
    if event.association in NO_TIE and event.actor in ties:
        return replace(event, association=ties[event.actor])
    return event
