"""`subscribe`, `unsubscribe` and `list`."""

import pytest

from bot.store import subscriptions
from bot.times import DAY
from config.selection import LIVE_KINDS, UNSUPPORTED_KINDS
from tests.fakes.slack import ALICE, BOB, BOT, DEV, GUEST, LOCKED, RANDOM, STRANGER
from tests.slack.service import links, subscription


@pytest.fixture(autouse=True)
def _started(service, repo):
    service.start("")


def stored(service):
    return subscriptions.every(service.bot.store)


def test_subscribing_answers_at_once_and_a_first_digest_follows_the_sync(service, slack, repo):
    pull = repo.pull()
    answer = service.command("subscribe acme/api")
    assert "acme/api" in answer.text
    assert answer.only_for == ALICE
    assert not slack.messages(DEV)

    service.poll()
    service.poll()
    [digest] = slack.messages(DEV)
    assert pull.url in digest.links


def test_a_subscription_made_during_a_poll_does_not_wait_for_the_next(service, slack, github):
    pull = github.repo("acme/web").pull()
    service.command("subscribe acme/api")
    service.command("subscribe acme/web")
    late = stored(service)[1]
    subscriptions.remove(service.bot.store, [late])
    github.meanwhile(lambda: subscriptions.save(service.bot.store, late))
    service.poll()

    assert pull.url in links(slack.messages(DEV))


def test_the_schedule_is_in_the_subscribers_time_zone(service, slack, repo):
    slack.people[ALICE]["tz"] = "Asia/Tokyo"
    service.command("subscribe acme/api")
    service.poll()
    repo.pull()
    service.poll_at("2025-03-05 08:59+09:00")
    assert not slack.messages(DEV)

    service.poll_at("2025-03-05 09:00+09:00")
    assert slack.messages(DEV)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("https://github.com/Acme/API/pulls?q=1&r=2", {"pattern": "acme/api"}),
        ("ACME/*", {"pattern": "acme/*"}),
        ("acme/api live", {"live": LIVE_KINDS}),
        ("acme/api Pulls, releases", {"live": ("pulls", "releases")}),
        ("acme/api reviews,comments", {"live": ("reviews", "comments")}),
        ("acme/api commits:Release/*", {"live": ("commits:Release/*",)}),
        ("acme/api digest:“mon,thu 9am”", {"digest": "mon,thu 09:00"}),
        ("acme/api digest:daily 5.30pm pulls", {"digest": "daily 17:30", "live": ("pulls",)}),
        ("acme/api digest mon-fri at 8 am", {"digest": "weekdays 08:00"}),
        ("acme/api digest:off", {"digest": "off"}),
        ("acme/api tz:europe/berlin", {"timezone": "Europe/Berlin"}),
        ("acme/api +label:“R&D, misc”", {"filter_words": ('+label:"R&D, misc"',)}),
        ("acme/api\u00a0–drafts path:src/**", {"filter_words": ("-drafts", "+path:src/**")}),
    ],
)
def test_words_are_taken_as_people_type_them(service, typed, expected):
    service.command(f"subscribe {typed}")

    [made] = stored(service)
    assert {name: getattr(made, name) for name in expected} == expected


def test_a_mistake_is_named_and_nothing_is_saved(service):
    named = {
        "": "owner/name",
        "acme": "acme/*",
        "acme/api acme/apo": "acme/apo",
        "nobody/*": "nobody",
        "acme/api reveiws": "reviews",
        "acme/api +lable:bug": "label",
        'acme/api digest:"funday 9"': "funday",
        'acme/api -label:"wip': "quotation",
        **{f"acme/api {word}": f"not relay {word}" for word in UNSUPPORTED_KINDS},
    }
    for typed, word in named.items():
        assert word in service.command(f"subscribe {typed}").text

    assert stored(service) == []


def test_saying_it_again_adds_and_unsubscribing_a_word_removes_only_that(service):
    service.command("subscribe acme/api pulls -label:WIP -drafts digest:daily")
    service.command("subscribe acme/api reviews issues +label:wip digest")
    service.command("unsubscribe acme/api issues -drafts")

    [made] = stored(service)
    assert (made.live, made.filter_words) == (("pulls", "reviews"), ("+label:wip",))
    assert made.digest == "daily 09:00"

    service.command("unsubscribe acme/api live digest")
    assert [(each.live, each.digest) for each in stored(service)] == [((), "off")]


def test_nothing_more_is_posted_after_unsubscribing(service, slack, repo):
    service.command("subscribe acme/api live")
    service.poll()
    service.command("unsubscribe acme/api")
    repo.pull()
    service.poll(after=DAY)

    assert not slack.messages(DEV)
    assert "acme/api" not in service.command("list").text


@pytest.mark.parametrize(
    ("fate", "typed"), [("moved", "acme/api"), ("moved", "labs/core"), ("deleted", "acme/api")]
)
def test_a_moved_or_deleted_repository_can_be_unsubscribed(service, repo, fate, typed):
    service.command("subscribe acme/api")
    repo.rename("labs/core") if fate == "moved" else repo.delete()
    service.poll()
    service.command(f"unsubscribe {typed}")

    assert stored(service) == []


def test_the_files_subscriptions_are_listed_and_changed_only_there(service, github):
    github.repo("acme/web")
    service.command("subscribe acme/web -label:wip")
    service.start(subscription(digest="daily 17:30"))

    listed = service.command("subscribe list").text
    assert all(word in listed for word in ("acme/api", "17:30", "acme/web", "-label:wip"))
    for verb in ("subscribe acme/api live", "unsubscribe acme/api"):
        assert "pullbrief.toml" in service.command(verb).text
    service.start("")
    assert [each.pattern for each in stored(service)] == ["acme/web"]


def test_a_configured_channel_is_followed_through_a_rename(service, slack, repo):
    service.start(subscription(live="live"))
    slack.channels[DEV].name, slack.channels[RANDOM].name = "backend", "dev"
    service.start()
    repo.pull()
    service.poll()

    assert slack.messages(DEV)
    assert not slack.messages(RANDOM)


@pytest.mark.parametrize("user", [GUEST, STRANGER])
def test_guests_and_other_organisations_change_no_subscription(service, user):
    service.command("subscribe acme/api", BOB)
    before = stored(service)
    for typed in ("subscribe acme/api live", "subscribe acme/*", "unsubscribe acme/api"):
        service.command(typed, user)

    assert len(before) == 1
    assert stored(service) == before


@pytest.mark.parametrize(("channel", "advice"), [(LOCKED, "/invite"), ("D0ALICE", "channels")])
def test_where_the_bot_cannot_post_it_says_what_to_do(service, channel, advice):
    assert advice in service.command("subscribe acme/api", channel=channel).text
    assert stored(service) == []


def test_subscribing_brings_a_removed_bot_back(service, slack, repo):
    service.command("subscribe acme/api live digest:off")
    service.poll()
    repo.pull()
    service.poll()
    slack.channels[DEV].members.remove(BOT)
    service.command("subscribe acme/api")
    repo.pull()
    service.poll()

    assert len(slack.messages(DEV)) == 2


@pytest.mark.parametrize(
    ("words", "named"), [("timezone:UTC", "time zone"), ("+label:bgu", "+label:bug")]
)
def test_taking_out_what_a_subscription_cannot_lose_changes_nothing(service, words, named):
    service.command("subscribe acme/api +label:bug")
    before = stored(service)
    assert named in service.command(f"unsubscribe acme/api {words}").text
    assert stored(service) == before


def test_a_wildcard_that_matches_nothing_is_refused(service, github):
    github.repo("hooli/vault", private=True)
    assert service.command("subscribe hooli/*").text.startswith("hooli/* matches nothing")
    assert stored(service) == []
