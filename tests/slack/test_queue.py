"""A person's queue: as a command, in Home, and as a morning DM."""

from bot.times import DAY
from tests.fakes.slack import ALICE, BOB, CAROL, GUEST
from tests.slack.service import PEOPLE, shown, subscription


def test_the_queue_and_home_show_what_waits_on_me_and_my_own(service, slack, repo):
    waiting, own = repo.pull().request_review("bob"), repo.pull(author="bob")
    repo.pull().request_review("carol")
    repo.pull().request_review("bob").merge()
    service.start(PEOPLE, subscription())

    for view in (service.command("", BOB), slack.open_home(BOB)):
        assert shown([view], repo.threads) == [waiting, own]


def test_a_teams_request_is_cleared_when_a_teammate_reviews(service, github, repo):
    github.team("acme/core", ["bob", "carol"])
    pull = repo.pull().request_review("acme/core")
    service.start(PEOPLE, subscription())
    assert pull.url in service.command("", BOB).links

    service.poll()
    pull.review("carol", body="Reads fine to me so far.")  # GitHub may leave the request standing
    service.poll()
    assert pull.url not in service.command("", BOB).links

    pull.request_review("acme/core")
    service.poll()
    assert pull.url in service.command("", BOB).links


def test_what_has_been_idle_for_14_days_is_folded_to_a_link(service, repo):
    idle = repo.pull("Forgotten work").request_review("bob")
    service.wait(15 * DAY)
    repo.pull("Fresh work").request_review("bob")
    service.start(PEOPLE, subscription())

    queue = service.command("", BOB)
    assert "Fresh work" in queue.text
    assert "Forgotten work" not in queue.text
    assert idle.url in queue.links


def test_a_long_queue_fits_every_surface(service, slack, repo):
    for number in range(30):
        repo.pull(f"{number} {'long title ' * 20}").request_review("bob")
        repo.pull(f"{number} {'long title ' * 20}", author="bob")
    service.start(PEOPLE, subscription())

    for view in (service.command("", BOB), slack.open_home(BOB)):
        assert "30" in view.text
        assert len(shown([view], repo.threads)) >= 12


def test_someone_without_a_link_is_told_how_to_make_one(service, slack, repo):
    service.start(subscription())

    assert "/pr link" in service.command("", GUEST).text
    assert "/pr link" in slack.open_home(GUEST).text


def test_the_morning_dm_comes_once_on_weekdays_in_ones_own_zone(service, slack, repo):
    slack.people[BOB]["tz"] = "Europe/Berlin"
    pull = repo.pull(author="dave").request_review("bob")
    service.wait_until("2025-03-06 10:00+01:00")
    service.start(PEOPLE, subscription())
    for user in (BOB, CAROL):
        service.command("settings morning 8:30", user)
    for moment, count in (("06 10:05", 0), ("07 08:29", 0), ("07 08:30", 1), ("08 08:30", 1)):
        service.poll_at(f"2025-03-{moment}+01:00")
        service.start()
        assert len(slack.messages(BOB)) == count

    assert pull.url in slack.messages(BOB)[0].links
    assert not slack.messages(CAROL), "an empty queue is not sent"
    assert not slack.messages(ALICE)
