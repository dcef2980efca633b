"""What has been said once, and is not to be said again."""

from typing import Literal

from bot.store.database import Store

Topic = Literal[
    "lacking",  # something that the GitHub token cannot read
    "expiring",  # the GitHub token
    "closed",  # a destination that takes no messages
    "paused",  # a subscription
    "dropped",  # repositories that have left owner/*
    "unroutable",  # a thread on whose news routing fails
    "withheld",  # a person's alerts from a private repository
    "suggested",  # a link for a person
]


def was_given(store: Store, topic: Topic, subject: str) -> bool:
    """Whether this notice stands."""
    row = store.row("SELECT 1 FROM notices WHERE topic = ? AND subject = ?", topic, subject)
    return row is not None


def subjects(store: Store, topic: Topic) -> set[str]:
    """All that this topic's notices stand for."""
    return set(store.column("SELECT subject FROM notices WHERE topic = ?", topic))


def first_time(store: Store, topic: Topic, subject: str) -> bool:
    """Record a notice. True only for whoever records it first."""
    if was_given(store, topic, subject):
        return False  # without taking the write lock
    return store.insert("notices", {"topic": topic, "subject": subject}, "ignore").rowcount == 1


def withdraw(store: Store, topic: Topic, subject: str) -> None:
    """Forget a notice, so that it is given again if its cause returns."""
    if was_given(store, topic, subject):
        store.run("DELETE FROM notices WHERE topic = ? AND subject = ?", topic, subject)
