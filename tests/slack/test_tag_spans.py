"""Spans of tags in Slack, where reading GitHub is on the asker's allowance."""

import pytest

from bot.features.lookup.allowance import FETCHES_AN_HOUR
from bot.features.shipped import by_commits
from bot.times import DAY
from tests.fakes.slack import ALICE, DEV, GUEST, RANDOM
from tests.slack.service import shown, subscription


@pytest.fixture
def old(service, github, repo, monkeypatch):
    """Three merges after two tags without releases, all older than the store."""
    monkeypatch.setattr(by_commits, "MOST_FETCHED", 2)
    github.now -= 100 * DAY
    repo.tag("nightly", repo.push())
    repo.tag("api/v1.0")
    pulls = [repo.pull(labels=[label]).merge() for label in ("partner", "own", "own")]
    github.now += 100 * DAY
    return pulls


@pytest.mark.parametrize("typed", ["nightly..", "api Nightly…", "api/v1.0..", "since api/v1.0"])
def test_old_merges_are_read_some_at_a_time_and_the_rest_counted(service, old, typed):
    service.start(subscription())

    assert (
        "1 of its pull requests could not be read yet" in service.command(f"shipped {typed}").text
    )
    whole = service.command(f"shipped {typed}")
    assert shown([whole], old) == old and "⚠️" not in whole.text


def test_old_merges_are_no_news(service, slack, old):
    service.start(subscription(live="live", shipped="daily 16:00"))
    service.command("shipped nightly..")
    service.poll_at("2025-03-04 16:00:30Z")

    assert not shown(slack.messages(DEV), old)


@pytest.mark.parametrize(("user", "channel"), [(ALICE, DEV), (GUEST, RANDOM)])
def test_what_a_filter_hides_is_neither_listed_nor_counted(
    service, slack, repo, old, user, channel
):
    repo.private = True
    slack.channels[DEV].members.add(GUEST)
    service.start(subscription(filters=["+label:partner"]))

    assert "Some of its" in service.command("shipped nightly..", user, channel).text
    assert shown([service.command("shipped nightly..", user, channel)], old) == old[:1]


def test_each_span_is_a_lookup_of_the_askers(service, old):
    service.start(subscription())
    for _ in range(FETCHES_AN_HOUR):
        service.command("shipped v0.1..")

    assert "lookups on GitHub in an hour" in service.command("shipped nightly..").text
