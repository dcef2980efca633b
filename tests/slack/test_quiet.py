"""How few messages and pings a person's alerts come in."""

import pytest

from bot.times import DAY, HOUR
from tests.fakes.slack import ALICE, BOB, CAROL
from tests.slack.service import PEOPLE, links, shown, subscription, text


@pytest.fixture
def pull(service, repo):
    made = repo.pull("Add a cache", author="alice")
    service.start(PEOPLE, subscription())
    return made


def test_a_days_news_of_a_thread_is_one_dm_edited_in_place(service, slack, pull):
    said = []
    for login in ("bob", "carol", "dave"):
        said.append(pull.comment(login).url)
        service.poll()
    pull.merge()
    service.poll()

    [dm] = slack.messages(ALICE)
    assert set(said) <= set(dm.links)
    assert dm.edits == 3


def test_a_new_day_begins_in_the_persons_own_zone(service, slack, pull):
    slack.people[ALICE]["tz"] = "Asia/Tokyo"
    for moment, count in (("14:00", 1), ("14:50", 1), ("15:10", 2)):
        pull.comment("bob")
        service.poll_at(f"2025-03-04 {moment}Z")
        assert len(slack.messages(ALICE)) == count


def test_a_mention_and_a_verdict_ping_again_but_once_a_poll(service, slack, pull):
    pull.comment("bob")
    service.poll()
    pull.comment("carol", "Still there, @alice?")
    pull.comment("dave", "Same question, @alice.")
    service.poll()
    verdict = pull.review("bob", "CHANGES_REQUESTED")
    service.poll()

    [dm] = slack.posts(ALICE)
    assert [ping.mentions for ping in slack.replies(dm)] == [[ALICE], [ALICE]]
    assert verdict.url in slack.replies(dm)[1].links


def test_edits_and_deletions_reach_the_dm(service, slack, pull):
    first = pull.comment("bob", "The password is hunter2 for now.")
    second = pull.comment("carol", "@alice the key is swordfish today.")
    service.poll()
    first.edit("The password is in the vault now.")
    second.delete()
    service.poll()

    said = text(slack.messages(ALICE))
    assert "vault" in said
    assert "hunter2" not in said
    assert "swordfish" not in said


@pytest.mark.parametrize(("threads", "messages"), [(10, 10), (11, 1)])
def test_more_than_ten_threads_at_once_are_one_message(
    service, slack, repo, pull, threads, messages
):
    pulls = [repo.pull(f"Part {n}").request_review("bob") for n in range(threads)]
    service.poll()

    assert len(slack.messages(BOB)) == messages
    assert shown(slack.messages(BOB), pulls) == pulls


def test_downtime_ends_in_one_catch_up_dm(service, slack, repo, pull):
    pulls = [repo.pull(f"Part {n}").request_review("bob") for n in range(3)]
    service.wait(2 * DAY)
    service.start()
    service.poll()

    assert len(slack.messages(BOB)) == 1
    assert shown(slack.messages(BOB), pulls) == pulls


def test_quiet_hours_hold_alerts_for_one_dm_afterwards(service, slack, repo, pull):
    slack.people[BOB]["tz"] = "America/New_York"
    service.command("settings quiet 10pm-8am", BOB)
    service.wait_until("2025-03-05 07:50-05:00")
    pulls = [repo.pull(f"Part {n}").request_review("bob") for n in range(2)]
    pull.request_review("carol")
    service.poll()
    assert not slack.messages(BOB)
    assert slack.messages(CAROL)

    service.start()
    service.poll_at("2025-03-05 08:00-05:00")
    assert len(slack.messages(BOB)) == 1
    assert shown(slack.messages(BOB), pulls) == pulls


def test_the_mute_button_silences_a_thread_until_it_is_unmuted(service, slack, pull):
    pull.comment("bob")
    service.poll()
    [dm] = slack.messages(ALICE)
    slack.click(ALICE, dm, "Mute")
    unheard = pull.comment("bob", "Hello, @alice?")
    service.poll()
    slack.click(ALICE, dm, "Unmute")
    heard = pull.comment("carol")
    service.poll()

    assert slack.messages(ALICE) == [dm]
    assert heard.url in dm.links
    assert unheard.url not in dm.links


def test_muting_also_silences_what_was_being_held(service, slack, pull):
    service.command("snooze 1")
    pull.comment("bob")
    service.poll()
    service.command("mute 1")
    service.poll(after=2 * DAY)

    assert not slack.messages(ALICE)


def test_a_follower_hears_of_a_thread_until_they_unfollow(service, slack, pull):
    slack.click(CAROL, service.command("1", CAROL), "Follow")
    heard = pull.comment("bob")
    service.poll()
    slack.click(CAROL, service.command("1", CAROL), "Unfollow")
    unheard = pull.comment("bob")
    service.poll()

    assert heard.url in links(slack.messages(CAROL))
    assert unheard.url not in links(slack.messages(CAROL))


def test_following_is_refused_where_no_news_would_come(service, github, pull):
    github.repo("other/tool").pull()

    assert "subscribe other/tool" in service.command("follow other/tool#1").text


def test_a_snoozed_thread_comes_back_next_morning_with_what_was_missed(service, slack, pull):
    pull.request_review("bob")
    service.poll()
    slack.click(BOB, slack.messages(BOB)[0], "Tomorrow")
    missed = pull.comment("alice", "Any news, @bob?")
    service.poll_at("2025-03-05 08:59Z")
    assert len(slack.messages(BOB)) == 1
    assert pull.url not in service.command("", BOB).links

    service.poll_at("2025-03-05 09:00Z")
    service.poll(after=HOUR)
    _, reminder = slack.messages(BOB)
    assert missed.url in reminder.links
    assert pull.url in service.command("", BOB).links
