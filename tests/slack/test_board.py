"""The board: every open pull request, under whoever it waits on."""

import json
import random

import pytest

from bot.features.board.gathering import scheduled_board
from bot.features.scope import channel_scope
from bot.model.audiences import Channel
from bot.render import block_kit
from bot.store import subscriptions
from bot.times import DAY, HOUR
from tests.fakes.slack import ALICE, BOB, CAROL, DEV, GUEST, RANDOM
from tests.fakes.slack.messages import Shown
from tests.slack.service import PEOPLE, links, shown, subscription, text


def scheduled(service, *, ping):
    bot = service.bot
    scope = channel_scope(bot, DEV, subscriptions.of_channel(bot.store, DEV), Channel(DEV))
    pages = scheduled_board(bot, scope, bot.context(), ping=ping)
    return [Shown(block_kit.message(page)) for page in pages]


def pinged(messages):
    return {user for message in messages for user in message.mentions}


def test_each_stands_once_under_whoever_it_waits_on_oldest_first(service, repo):
    repo.pull("Sketch", "bob", draft=True)
    repo.pull("Oldest", "alice").request_review("bob")
    service.wait(HOUR)
    rejected = repo.pull("Rejected", "erin")
    service.wait(HOUR)
    rejected.review("frank", "CHANGES_REQUESTED", "This drops a token.")
    repo.pull("Unasked", "alice").comment("frank", "Interesting.")
    service.wait(HOUR)
    repo.pull("Shared", "alice").request_review("bob").request_review("carol")
    repo.pull("Merged").merge()
    repo.issue()
    service.start(PEOPLE, subscription())

    board = service.command("board")
    starts = ["bob · 3", "Oldest", "Shared", "also for carol", "Draft · Sketch", "erin · 1"]
    found = [board.text.index(each) for each in [*starts, "Rejected", "Unasked"]]
    assert found == sorted(found)
    assert board.text.startswith("acme/api · 5 open pull requests")
    assert [board.links.count(thread.url) for thread in repo.threads] == [1] * 5 + [0] * 2
    assert not board.mentions


def test_what_was_idle_before_the_first_sync_is_folded_and_can_be_unfolded(service, slack, repo):
    old = repo.pull("Forgotten", "alice").request_review("bob")
    service.wait(100 * DAY)
    for _ in range(110):
        repo.pull().close()
    service.start(PEOPLE, subscription())

    board = service.command("board")
    assert "Forgotten" not in board.text and old.url in board.links
    assert "Review, 3 months, overdue · Forgotten" in text(slack.click(ALICE, board, "Idle"))


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("overdue", [1]),
        ("`Overdue`, please", [1]),
        ("unanswered", [1, 4]),
        ("first-time", [3]),
        ("First time contributors.", [3]),
        ("overdue reviews", [1]),
        ("first-time unanswered", []),
        ("+label:“needs docs”", [3]),
        ("-author:dependabot label: bug", [1]),
        ("API overdue", [1]),
        ("https://github.com/acme/api overdue", [1]),
    ],
)
def test_words_narrow_it(service, repo, typed, numbers):
    repo.pull(author="alice", labels=["bug"]).request_review("bob")
    repo.pull("Bump a from 1 to 2", "dependabot[bot]", labels=["bug"]).request_review("bob")
    service.wait(7 * DAY)
    newcomer = repo.pull(author="nia", association="FIRST_TIME_CONTRIBUTOR", labels=["needs docs"])
    newcomer.comment("bob", "Welcome!")
    repo.pull(author="omar", association="NONE").from_fork = True
    repo.pull(author="member", association="NONE", draft=True)
    service.start(PEOPLE, subscription())

    board = service.command(f"board {typed}")
    assert [pull.number for pull in shown([board], repo.threads)] == numbers


def test_an_unknown_word_is_named_and_a_private_name_is_as_unknown(service, github, repo):
    github.repo("acme/vault", private=True).pull()
    service.start(subscription(), subscription("#secret", "acme/vault"))

    assert 'Did you mean "overdue"?' in service.command("board overdu").text
    assert '"colour:red" is not a filter' in service.command("board colour:red").text
    private, absent = (service.command(f"board {n}", BOB, RANDOM) for n in ("vault", "zebra"))
    assert private.text.replace("vault", "zebra") == absent.text


def test_the_channels_filters_hold_and_bind_a_guest_elsewhere(service, slack, github):
    vault = github.repo("acme/vault", private=True)
    partners = vault.pull(labels=["partner"])
    vault.pull("Internal")
    service.start(subscription(repos="acme/vault", filters=["+label:partner"]))

    for user, channel in ((ALICE, DEV), (GUEST, RANDOM)):
        board = service.command("board", user, channel)
        assert shown([board], vault.threads) == [partners]
        assert "1 open pull request\n" in board.text


def test_a_board_that_is_behind_says_so(service, repo):
    repo.pull()
    service.start(subscription())
    service.wait(HOUR)

    assert "acme/api: not synced since" in service.command("board").text


def test_the_digests_count_of_overdue_reviews_opens_their_list(service, slack, repo):
    late = repo.pull(author="alice").request_review("bob")
    service.wait(7 * DAY)
    repo.pull(author="alice").request_review("bob")
    service.start(subscription())

    digest = service.command("digest")
    assert "1 review is overdue" in digest.text
    assert shown(slack.click(ALICE, digest, "Overdue reviews"), repo.threads) == [late]


@pytest.mark.parametrize(
    ("config", "zone", "waited"),
    [
        ("", "UTC", "Review, 15 hours ·"),
        ('workdays = "daily"', "UTC", "Review, 2 days, overdue ·"),
        ('workdays = "sun-thu"', "UTC", "Review, 33 hours, overdue ·"),
        ("", "Asia/Tokyo", "Review, 18 hours ·"),
    ],
)
def test_a_wait_counts_workdays_in_the_subscriptions_zone(service, repo, config, zone, waited):
    service.wait_until("2025-03-07 18:00Z")  # a Friday
    repo.pull(author="alice").request_review("bob")
    service.wait_until("2025-03-10 09:00Z")
    service.start("overdue_days = 1", config, PEOPLE, subscription(timezone=zone))

    assert waited in service.command("board").text
    length = waited.removesuffix(" ·").split(", ")[1]
    assert f"{length} so far" in service.command("", BOB).text
    assert ("overdue" in service.command("digest").text) == ("overdue" in waited)


def test_only_ping_mentions_and_only_those_who_are_waited_on(service, repo):
    repo.pull("Ask <@U0ALICE> and @channel", "alice").request_review("bob")
    repo.pull(author="carol", draft=True)
    repo.pull(author="alice").request_review("unlinked")
    service.start(PEOPLE, subscription())

    assert pinged(scheduled(service, ping=True)) == {BOB}
    assert not pinged(scheduled(service, ping=False))


def test_a_team_is_pinged_without_the_author_until_a_member_reviews(service, github, repo):
    github.team("acme/core", ["alice", "bob", "carol"])
    pull = repo.pull(author="alice").request_review("acme/core")
    service.start(PEOPLE, subscription())
    assert pinged(scheduled(service, ping=True)) == {BOB, CAROL}

    pull.review("carol", body="Reads fine to me so far.")
    service.poll()
    assert not pinged(scheduled(service, ping=True)) & {BOB, CAROL}


def test_someone_who_is_away_is_said_to_be_and_is_not_pinged(service, github, repo):
    github.team("acme/core", ["bob"])
    repo.pull("His", "alice").request_review("bob")
    repo.pull("Theirs", "alice").request_review("bob").request_review("carol")
    repo.pull("The team's", "alice").request_review("acme/core")
    service.start(PEOPLE, subscription())
    service.command("away", BOB)

    board = scheduled(service, ping=True)
    assert pinged(board) == {CAROL}
    assert "bob · 1 · away" in text(board) and "also for bob, bob is away" in text(board)


def test_no_board_is_scheduled_where_nothing_is_open(service, repo):
    repo.pull().merge()
    service.start(subscription())

    assert not scheduled(service, ping=True)
    assert "No open pull request" in service.command("board").text


@pytest.mark.parametrize(("seed", "reviewers"), [(1, 2), (2, 150)])
def test_a_crowded_board_fits_slack_and_links_or_counts_each_once(
    service, slack, repo, seed, reviewers
):
    chance = random.Random(seed)
    for number in range(260):
        pull = repo.pull("<&> " * chance.randrange(1, 40), "alice")
        pull.request_review(f"reviewer-{chance.randrange(reviewers)}")
        service.wait(20 * DAY * (number == 60))
    service.start(subscription())

    answer = slack.command(ALICE, DEV, "board")
    linked = [link for link in links(answer) if "/pull/" in link]
    assert len(linked) == len(set(linked)) > 100
    assert len(linked) == 260 or f"{260 - len(linked)} of these did not fit" in text(answer)
    part = answer
    while len(linked) < 260:
        part = slack.click(ALICE, part[-1], f"Show the other {260 - len(linked)}")
        linked += [link for link in links(part) if "/pull/" in link]
    assert sorted(linked) == sorted(pull.url for pull in repo.threads)
    slack.click(ALICE, answer[0], "Share")
    service.send()
    assert "rest is" not in json.dumps([each.body for each in answer + slack.messages(DEV)])
