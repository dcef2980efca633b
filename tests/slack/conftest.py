import pytest

from tests.fakes.slack import FakeSlack
from tests.slack.service import stepped


@pytest.fixture
def slack():
    with FakeSlack() as fake:
        yield fake


@pytest.fixture
def service(github, slack, make_bot, caplog):
    """Not yet started. The service logs a bug and goes on, so a logged traceback fails the test."""
    with stepped(github, slack, make_bot) as made:
        yield made
    ours = (r for r in caplog.get_records("call") if r.name.startswith(("bot", "handlers")))
    assert not [record.exc_info[1] for record in ours if record.exc_info]


@pytest.fixture
def repo(github, service):
    return github.repo("acme/api")
