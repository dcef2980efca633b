"""Who will see an answer or a message."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Operator:
    """Whoever runs a terminal command. They can read the database file anyway."""


@dataclass(frozen=True, slots=True)
class Person:
    """One person in Slack: in a DM, on Home, or in an answer that only they see."""

    id: str


@dataclass(frozen=True, slots=True)
class Channel:
    """Everyone who can read a Slack channel."""

    id: str


Audience = Operator | Person | Channel


def slack_audience(slack_id: str) -> Person | Channel:
    """The person or the channel that one of Slack's ids stands for."""
    if slack_id.startswith(("U", "W")):
        return Person(slack_id)
    return Channel(slack_id)
