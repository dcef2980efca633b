"""shipped and stats in Slack."""

import pytest

from bot.times import DAY, HOUR
from tests.fakes.slack import ALICE, DEV, GUEST, RANDOM, SECRET
from tests.slack.service import shown, subscription, text


@pytest.fixture
def merges(service, repo):
    """One before, between and after two releases."""
    made = []
    for tag in ("v1.0", "stable", None):
        made.append(repo.pull().merge())
        service.wait(HOUR)
        if tag:
            repo.release(tag)
        service.wait(HOUR)
    service.start(subscription())
    return made


def test_spans_are_understood_as_people_type_them(service, merges):
    between = ("acme/api v1.0..stable", "API V1.0 … stable.", "`v1.0...stable`", "v1.0..stable pls")
    for typed in between:
        assert shown([service.command(f"shipped {typed}")], merges) == [merges[1]], typed
    for typed in ("acme/api stable..", "since stable", "api 3h", f"{merges[0].repo.url} stable.."):
        assert shown([service.command(f"shipped {typed}")], merges) == [merges[2]], typed


def test_an_unknown_tag_is_named_with_the_latest_releases(service, merges):
    said = service.command("shipped acme/api v0.9..v1.0").text

    assert 'no tag "v0.9"' in said and "stable, v1.0" in said


def test_a_private_repository_leaves_no_trace(service, github, repo):
    service.slack.channels[SECRET].members.discard(ALICE)
    vault = github.repo("acme/vault", private=True)
    service.start(subscription(), subscription("#secret", "acme/vault"))
    commands = ("shipped", "stats", "shipped acme/vault v1.0..", "stats vault")
    before = [service.command(typed, channel=RANDOM).text for typed in commands]
    vault.release("v1.0")
    pull = vault.pull()
    pull.approve("bob")
    pull.merge()
    service.poll()

    assert [service.command(typed, channel=RANDOM).text for typed in commands] == before
    unknown = service.command("shipped acme/other v1.0..", channel=RANDOM).text
    assert unknown.replace("other", "vault") == before[2]


@pytest.mark.parametrize(("user", "channel"), [(ALICE, DEV), (GUEST, RANDOM)])
def test_filters_hold_in_the_channel_and_for_its_guests_anywhere(
    service, slack, repo, user, channel
):
    repo.private = True
    slack.channels[DEV].members.add(GUEST)
    pulls = [repo.pull(labels=["partner"]), repo.pull()]
    pulls[1].approve("erin")
    for pull in pulls:
        pull.merge()
    service.start(subscription(filters=["+label:partner"]))

    assert shown([service.command("shipped", user, channel)], pulls) == pulls[:1]
    stats = service.command("stats", user, channel).text
    assert "1 merged, 1 opened" in stats and "erin" not in stats


def test_stats_compare_only_with_a_window_that_is_stored_whole(service, repo):
    service.start(subscription())
    repo.pull().merge()
    service.poll(after=6 * DAY)
    service.poll(after=2 * DAY)

    week, fortnight = service.command("stats 7d").text, service.command("stats 14d").text

    assert "before: 1 merged, 1 opened" in week and "backfill" not in week
    assert "before:" not in fortnight and "does not reach back" in fortnight
    assert "/pr backfill 29d" in fortnight


def test_share_posts_the_report_to_the_channel(service, slack, merges):
    slack.click(ALICE, service.command("shipped stable.."), "Share")
    service.send()

    assert shown(slack.messages(DEV), merges) == [merges[2]]
    assert "since stable" in text(slack.messages(DEV))


def test_a_scheduled_report_tells_each_merge_once(service, slack, repo):
    service.start(subscription(shipped="daily 16:00"))
    pulls = [repo.pull(), repo.pull("[Merged by Bors] - Add a cache"), repo.pull()]
    pulls[0].merge()
    pulls[1].close("bors[bot]")
    service.poll_at("2025-03-04 16:00:30Z")
    pulls[2].merge()
    service.poll_at("2025-03-05 16:00:30Z")
    service.poll_at("2025-03-06 16:00:30Z")

    assert [shown([each], pulls) for each in slack.messages(DEV)] == [pulls[:2], pulls[2:]]


def test_the_weekend_falls_in_the_subscriptions_zone(service, repo):
    service.start(subscription(timezone="Asia/Tokyo"))
    service.wait_until("2025-03-07 12:00Z")
    pull = repo.pull()
    service.wait_until("2025-03-08 12:00Z")
    pull.approve("bob")
    service.poll()

    assert "Time to first review: median 3 hours" in service.command("stats").text
