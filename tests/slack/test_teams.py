"""Alerts for teams, from GitHub's member lists and from Slack's user groups."""

from tests.fakes.slack import ALICE, BOB, CAROL, DEV
from tests.slack.service import PEOPLE, links, shown, subscription

GROUP = '[teams]\n"acme/core" = "S0CORE"'


def test_a_review_asked_of_a_team_reaches_its_members(service, slack, github, repo):
    github.team("acme/core", ["Bob", "carol", "unlinked"])
    service.start(PEOPLE, subscription())
    pull = repo.pull().request_review("acme/core")
    service.poll()

    for user in (BOB, CAROL):
        [dm] = slack.messages(user)
        assert pull.url in dm.links
        assert "acme/core" in dm.text


def test_an_author_is_not_asked_to_review_their_own_through_a_team(service, slack, github, repo):
    github.team("acme/core", ["alice", "bob"])
    service.start(PEOPLE, subscription())
    repo.pull(author="alice").request_review("acme/core", by="assigner[bot]")
    service.poll()

    assert slack.messages(BOB)
    assert not slack.messages(ALICE)


def test_a_team_of_more_than_eight_is_not_alerted(service, slack, github, repo):
    github.team("acme/eight", ["bob", *"abcdefg"])
    github.team("acme/nine", ["carol", *"abcdefgh"])
    service.start(PEOPLE, subscription())
    repo.issue(body="For @acme/eight and @acme/nine")
    service.poll()

    assert len(slack.messages(BOB)) == 1
    assert not slack.messages(CAROL)


def test_a_package_or_an_unknown_team_holds_up_no_alert(service, slack, github, repo):
    github.team("babel/core", ["carol"])
    service.start(PEOPLE, subscription())
    repo.issue(body="@bob this is in @babel/core and @acme/widgets")
    service.poll()

    assert slack.messages(BOB)
    assert not slack.messages(CAROL)


def test_a_user_group_stands_in_for_its_team_without_any_link(service, slack, github, repo):
    github.team("acme/core", ["bob"])
    slack.groups["S0CORE"] = [CAROL]
    service.start(GROUP, subscription())
    pull = repo.pull().request_review("acme/core")
    service.poll()

    assert pull.url in links(slack.messages(CAROL))
    assert not slack.messages(BOB)


def test_an_alert_waits_while_its_team_cannot_be_read(service, slack, repo):
    slack.groups["S0CORE"] = [CAROL]
    service.start(GROUP, subscription())
    slack.fail("usergroups.list", 500, times=None)
    repo.pull().request_review("acme/core")
    service.poll()
    slack.heal()
    service.poll()

    assert len(slack.messages(CAROL)) == 1


def test_a_group_that_may_never_be_read_holds_up_nobody_else(service, slack, repo, caplog):
    slack.scopes.remove("usergroups:read")
    service.start(GROUP, PEOPLE, subscription())
    repo.pull().request_review("acme/core").request_review("bob")
    service.poll()

    assert slack.messages(BOB)
    assert "usergroups:read" in caplog.text


def test_a_team_filter_knows_the_authors_in_a_user_group(service, slack, repo):
    slack.groups["S0CORE"] = [BOB]
    service.start(GROUP, PEOPLE, subscription(live="pulls", filters="+team:core"))
    pulls = [repo.pull(author="bob"), repo.pull(author="carol")]
    service.poll()

    assert shown(slack.messages(DEV), pulls) == pulls[:1]
