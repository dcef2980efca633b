"""`queue WHO`: someone else's queue, as far as the asker may see it."""

import pytest

from tests.fakes.slack import ALICE, BOB, CAROL, GUEST
from tests.slack.service import PEOPLE, shown, subscription


@pytest.mark.parametrize(
    ("who", "numbers", "title"),
    [
        (f"@{BOB}", [1, 2], "Waiting on bob: 2 reviews"),
        ("for @Bob, please", [1, 2], "Waiting on bob: 2 reviews"),
        ("frank", [3], "Waiting on frank: 1 review"),
        ("@Acme/Core", [2], "Waiting on acme/core: 1 review"),
        ("core", [2], "Waiting on acme/core: 1 review"),
        ("me", [4], "Waiting on you: 1 review"),
        ("carol", [4], "Waiting on you: 1 review"),
    ],
)
def test_it_takes_a_person_a_login_or_a_team(service, github, repo, who, numbers, title):
    github.team("acme/core", ["bob"])
    for reviewer in ("bob", "acme/core", "frank", "carol"):
        repo.pull(author="dave").request_review(reviewer)
    service.start(PEOPLE, subscription())

    queue = service.command(f"queue {who}", CAROL)
    assert [pull.number for pull in shown([queue], repo.threads)] == numbers
    assert queue.text.startswith(title)


def test_neither_ones_choices_nor_private_work_leave_a_trace(service, github, repo):
    for _ in range(2):
        repo.pull(author="dave").request_review("bob")
    repo.pull(author="dave")
    vault = github.repo("acme/vault", private=True)
    service.start(PEOPLE, subscription(), subscription("#secret", "acme/vault"))
    asked = ("queue bob", "queue spy", "queue spi")
    before = [service.command(typed, CAROL).text for typed in asked]

    for user in (BOB, CAROL):
        for typed in ("mute 1", "snooze 2", "follow 3"):
            service.command(typed, user)
    secret = vault.pull(author="spy").request_review("bob")
    service.poll()

    assert [service.command(typed, CAROL).text for typed in asked] == before
    assert secret.url in service.command("queue bob", ALICE).links


def test_a_name_that_leads_nowhere_is_explained(service, repo):
    repo.pull(author="dave").request_review("frank")
    service.start(PEOPLE, subscription())

    assert 'Did you mean "frank"?' in service.command("queue frnak").text
    assert "linked no GitHub login" in service.command(f"queue @{GUEST}").text
    assert '"bob carol" is not one person or team' in service.command("queue bob carol").text
    assert "stands for no GitHub team" in service.command("queue !subteam^S0X1").text
