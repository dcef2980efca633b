from tests.fakes.slack import BOB
from tests.slack.service import PEOPLE, subscription


def test_the_morning_dm_comes_on_the_teams_workdays(service, slack, repo):
    repo.pull().request_review("bob")
    service.start('workdays = "sun-thu"', PEOPLE, subscription())
    service.command("settings morning 9am", BOB)

    service.poll_at("2025-03-07 09:00Z")
    assert not slack.messages(BOB)
    service.poll_at("2025-03-09 09:00Z")
    assert len(slack.messages(BOB)) == 1
