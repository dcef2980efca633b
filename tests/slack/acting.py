"""A service in which bob has signed in, and what GitHub was made to do."""

import pytest

from bot.features.acting.attempts import SETTLE_SECONDS
from bot.features.acting.performing import perform
from bot.features.acting.resuming import finish_interrupted
from bot.features.lookup.allowance import Allowance
from handlers.slack.acting import performing
from handlers.slack.request import Request, Shared
from tests.fakes.slack import BOB, DEV
from tests.slack.service import PEOPLE, subscription
from tests.slack.signed_in import ACTING, sign_in


@pytest.fixture
def pull(service, repo):
    """alice's #1, stored before bob acts."""
    repo.roles = {"alice": "WRITE", "bob": "WRITE", "carol": "WRITE"}
    repo.labels = ["bug", "good first issue", "🐛 Crash"]
    made = repo.pull()
    service.start(PEOPLE, subscription(), **ACTING)
    sign_in(service, BOB, "bob")
    return made


def typed(service, words, user=BOB):
    return service.command(words, user)


def written(service):
    """The names of the writes, all of which must be bob's."""
    writes = service.github.world.writes
    assert {login for login, _, _ in writes} <= {"bob"}
    return [name for _, name, _ in writes]


def do(service, action, key="key"):
    return said(perform(service.bot, BOB, action, key).page)


def press(service, shown, label, key="key"):
    """What the handler of a button answers."""
    shared = Shared(service.bot, Allowance(), lambda: None, lambda: None, lambda: None)
    answer = performing.pressed(Request(shared, BOB, DEV), shown.buttons[label]["value"], key)
    return said(answer.pages[0])


def said(page):
    return "\n".join(each.text for each in page.lines)


def resume(service, after=SETTLE_SECONDS):
    service.wait(after)
    finish_interrupted(service.bot)
    service.send()
