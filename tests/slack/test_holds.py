"""A hold says who holds the pull request, and why."""

import pytest

from bot.times import DAY
from tests.slack.service import PEOPLE, subscription

WHY = "Please do not merge this yet, the last customer moves on Thursday."


@pytest.fixture
def held(service, repo):
    service.start(PEOPLE, subscription())
    pull = repo.pull("Remove the import scripts")
    pull.approve("carol")
    pull.comment("bob", WHY)
    service.poll()
    return pull


def test_the_card_gives_the_reason_once(service, held):
    card = service.command(str(held.number)).text
    assert f"on hold by bob: “{WHY}”" in card
    assert card.count(WHY) == 1


def test_a_digest_gives_the_reason_once_on_its_day_and_later(service, held):
    assert service.command("digest").text.count(WHY) == 1
    service.poll(after=2 * DAY)
    held.comment("alice", "Rebased onto the latest main, with no other change.")
    service.poll(after=200)
    assert f"on hold by bob: “{WHY}”" in service.command("digest").text


def test_a_deleted_hold_leaves_no_reason_in_the_summary(service, repo):
    service.start(PEOPLE, subscription())
    pull = repo.pull("Remove the import scripts")
    hold = pull.comment("bob", WHY)
    service.poll()
    hold.delete()
    service.poll(after=200)
    assert not any(WHY in text for text in service.bot.store.column("SELECT summary FROM threads"))
