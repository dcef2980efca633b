"""A Slack workspace on 127.0.0.1, for the real slack_sdk and Bolt to talk to.

with FakeSlack() as slack:
    run_the_bot(env=slack.environment)
    assert "#7" in slack.posts(DEV)[0].text
"""

from tests.fakes.slack.messages import Message, View
from tests.fakes.slack.server import FakeSlack, eventually
from tests.fakes.slack.workspace import (
    ADMIN,
    ALICE,
    APP_TOKEN,
    ARCHIVED,
    BOB,
    BOT,
    BOT_TOKEN,
    CAROL,
    DEV,
    GUEST,
    LOCKED,
    RANDOM,
    SECRET,
    STRANGER,
)

__all__ = [
    "ADMIN", "ALICE", "APP_TOKEN", "ARCHIVED", "BOB", "BOT", "BOT_TOKEN", "CAROL", "DEV", "GUEST",
    "LOCKED", "RANDOM", "SECRET", "STRANGER", "FakeSlack", "Message", "View", "eventually",
]  # fmt: skip
