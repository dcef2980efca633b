"""A digest, a board and a shipped report side by side: each comes once, and loses nothing."""

from itertools import count

import pytest

from bot.outbox.retries import RARE_TRIES
from bot.store import backups, removal, repos, subscriptions
from bot.times import DAY, HOUR, MINUTE
from tests.fakes.slack import BOB, CAROL, DEV
from tests.slack.service import PEOPLE, Crash, crash_before_write, shown, subscription, text

BOARD = subscription(board="daily 10:00")
REPORT = subscription(shipped="daily 16:00")


def told(slack, *repositories):
    """The numbers in each post, with its replies."""
    threads = [thread for repo in repositories for thread in repo.threads]
    whole = ([post, *slack.replies(post)] for post in slack.posts(DEV))
    return [[thread.number for thread in shown(each, threads)] for each in whole]


def merged(repo, **more):
    pull = repo.pull(**more)
    pull.merge()
    return pull


def test_three_schedules_of_one_minute_each_come_once(service, slack, repo):
    repo.pull("Only on the board")
    service.wait(3 * DAY)
    service.start(subscription(digest="daily 13:00", board="daily 13:00", shipped="fri 13:00"))
    merged(repo)
    repo.issue()
    service.poll()
    assert not slack.messages(DEV)

    service.poll_at("2025-03-07 13:00Z")
    service.start()
    assert told(slack, repo) == [[2, 3], [1], [2]]


def test_a_schedule_that_is_typed_does_not_post_at_once(service, slack, repo):
    repo.pull()
    merged(repo)
    service.start("")
    service.command('subscribe acme/api digest:off board:"daily 11:00" shipped:"daily 11:00"')
    service.poll()
    assert not slack.messages(DEV)

    service.poll(after=DAY)
    assert told(slack, repo) == [[1], [2]]


def test_after_downtime_one_board_and_one_report_come(service, slack, repo):
    service.start(subscription(board="daily 10:00", shipped="daily 16:00"))
    repo.pull()
    for _ in range(4):
        merged(repo)
        service.wait(DAY)
    service.start()
    service.start()

    assert told(slack, repo) == [[1], [2, 3, 4, 5]]


def test_a_crash_between_any_two_steps_loses_and_repeats_nothing(service, slack, repo):
    service.start(subscription(board="daily 10:00", shipped="daily 10:00"))
    repo.pull()
    for step in count():
        pull = merged(repo)
        service.wait(DAY)
        service.sync_in_terminal("acme/api")
        try:
            with crash_before_write(step):
                service.jobs.queue_due()
                service.send()
            break
        except Crash:
            service.start()
            service.retry()
        finally:
            assert sorted(told(slack, repo)[2 * step :]) == [[1], [pull.number]]


@pytest.mark.parametrize("eve", ["2025-03-29", "2025-10-25"])
def test_summer_time_neither_skips_nor_doubles_a_board(service, slack, repo, eve):
    service.wait_until(f"{eve} 23:00Z")
    repo.pull()
    service.start(subscription(board="daily 02:30", timezone="Europe/Berlin"))
    for _ in range(8):
        service.poll(after=HOUR // 2)

    assert len(slack.posts(DEV)) == 1


def test_a_clock_that_is_set_back_repeats_no_board(service, slack, repo):
    repo.pull()
    service.start(BOARD)
    service.poll_at("2025-03-05 10:00Z")
    service.skew(-10 * MINUTE)
    service.poll()
    service.poll(after=HOUR)

    assert len(slack.posts(DEV)) == 1


def test_a_clock_that_was_days_ahead_uses_up_no_board(service, slack, repo):
    repo.pull()
    service.start(BOARD)
    service.skew(2 * DAY)
    service.poll()
    service.skew(-2 * DAY)
    service.poll()
    for day in ("05", "06"):
        service.poll_at(f"2025-03-{day} 10:00Z")

    assert len(slack.posts(DEV)) == 3


def test_a_clock_that_is_set_far_back_loses_no_merge(service, slack, repo):
    service.start(subscription(shipped="fri 16:00"))
    merged(repo)
    service.poll_at("2025-03-07 16:00Z")
    merged(repo)
    service.wait(5 * DAY)
    service.skew(-102 * DAY)
    service.poll()
    service.poll(after=7 * DAY)

    assert told(slack, repo) == [[1], [2]]


def test_a_board_that_could_not_be_delivered_is_made_up_as_things_stand(service, slack, repo):
    first = repo.pull()
    service.start(BOARD)
    slack.channels[DEV].archived = True
    for _ in range(3):
        service.poll(after=DAY)
    first.merge()
    repo.pull()
    slack.channels[DEV].archived = False
    service.poll(after=2 * RARE_TRIES)
    service.poll()
    service.poll()

    assert told(slack, repo) == [[2]]


def test_reports_that_could_not_be_delivered_are_made_up(service, slack, repo):
    service.start(REPORT)
    slack.channels[DEV].archived = True
    for _ in range(3):
        merged(repo)
        service.poll(after=DAY)
    slack.channels[DEV].archived = False
    service.poll(after=RARE_TRIES)
    service.poll()

    assert told(slack, repo) == [[1], [2, 3]]


@pytest.mark.parametrize(("ping", "pinged"), [("true", {BOB}), ("false", set())])
def test_only_ping_mentions_those_waited_on(service, slack, repo, ping, pinged):
    repo.pull().request_review("bob")
    service.start(PEOPLE, subscription(board="daily 10:00", ping=ping))
    service.poll(after=DAY)

    [board] = slack.messages(DEV)
    assert set(board.mentions) == pinged


def test_a_board_keeps_to_the_filters_of_its_own_subscription(service, slack, repo):
    repo.pull(labels=["api"])
    repo.pull()
    narrow = subscription(board="daily 10:00", filters=["+label:api"])
    service.start(narrow, subscription(digest="sun 09:00"))
    service.poll(after=DAY)

    assert told(slack, repo) == [[1]]


def test_the_first_report_covers_one_period(service, slack, repo):
    merged(repo)
    service.wait_until("2025-03-07 17:00Z")
    merged(repo)
    service.wait_until("2025-03-11 12:00Z")
    service.start(subscription(shipped="fri 16:00"))
    service.poll_at("2025-03-14 16:00Z")

    assert told(slack, repo) == [[2]]


def test_a_merge_that_is_synced_late_is_in_exactly_the_next_report(service, slack, repo):
    service.start(REPORT)
    merged(repo)
    service.poll()
    merged(repo)
    service.wait_until("2025-03-04 16:00Z")
    service.jobs.queue_due()
    service.send()
    for _ in range(2):
        service.poll(after=DAY)

    assert told(slack, repo) == [[1], [2]]


@pytest.mark.parametrize("was_read", [True, False])
@pytest.mark.parametrize("pattern", ["acme/api", "acme/*"])
def test_a_failing_repository_is_named_and_its_merges_come_later(
    service, slack, github, repo, pattern, was_read
):
    service.boot(subscription(repos=pattern, shipped="daily 16:00"))
    if was_read:
        service.poll()
    token, github.token = github.token, "another"
    for _ in range(2):
        merged(repo)
        service.poll(after=DAY)
    assert "GITHUB_TOKEN" in text(slack.posts(DEV)[-1:])

    github.token = token
    service.poll(after=DAY)
    assert told(slack, repo) == [[], [], [1, 2]]


def test_two_reports_of_a_channel_share_out_the_merges(service, slack, repo):
    service.start(REPORT, subscription(repos="acme/*", shipped="daily 18:00"))
    for moment in ("04 16:00", "04 18:00", "05 16:00"):
        merged(repo)
        service.poll_at(f"2025-03-{moment}Z")

    assert told(slack, repo) == [[1], [2], [3]]


def test_a_report_at_another_time_goes_on_from_the_last_one(service, slack, repo):
    service.start(subscription(shipped="tue 16:00"))
    merged(repo)
    service.poll_at("2025-03-04 16:00Z")
    merged(repo)
    service.wait(4 * DAY)
    service.start(REPORT)
    service.poll(after=DAY)

    assert told(slack, repo) == [[1], [2]]


@pytest.mark.parametrize(("days_off", "then"), [(0, [2, 3]), (20, [3])])
def test_reports_that_are_turned_on_again_repeat_and_owe_nothing(
    service, slack, repo, days_off, then
):
    service.start(REPORT)
    merged(repo)
    service.poll_at("2025-03-04 16:00Z")
    merged(repo)
    service.start(subscription())
    service.wait(days_off * DAY)
    service.start(subscription(shipped="fri 16:00"))
    merged(repo)
    service.poll(after=7 * DAY)

    assert told(slack, repo) == [[1], then]


@pytest.mark.parametrize("loss", ["wiped", "restored"])
def test_a_lost_database_repeats_no_board_and_no_merge(service, slack, repo, tmp_path, loss):
    repo.pull()
    service.start(subscription(board="daily 16:00", shipped="daily 16:00"))
    if loss == "restored":
        backups.backup(service.bot.store, tmp_path / "other.db")
    merged(repo)
    service.poll_at("2025-03-04 16:00Z")
    merged(repo)
    service.start(pullbrief_db=str(tmp_path / "other.db"))
    service.poll(after=DAY)

    assert told(slack, repo) == [[1], [2], [1], [3]]


@pytest.mark.parametrize("fate", ["private", "forgotten"])
def test_what_waits_is_made_again_without_what_may_no_longer_be_shown(
    service, slack, github, repo, fate
):
    other = github.repo("acme/web")
    service.start("")
    service.command('subscribe acme/* digest:off board:"daily 10" shipped:"daily 10" tz:utc')
    for each, number in ((repo, 1), (other, 11)):
        each.pull(number=number)
        merged(each, number=number + 1)
    service.wait_until("2025-03-05 10:00Z")
    service.jobs.poll()
    other.private = True
    service.sync_in_terminal("acme/web")
    if fate == "forgotten":
        removal.forget(service.bot.store, repos.named(service.bot.store, "acme/web"))
    service.send()
    service.poll()

    assert told(slack, repo, other) == [[1], [2]]
    assert "web" not in text(slack.messages(DEV))


def test_changing_one_schedule_does_not_disturb_the_others(service, slack, repo):
    slack.people[CAROL]["tz"] = "Asia/Tokyo"
    service.start("")
    service.command('subscribe acme/api digest:off board:"daily 10" shipped:"daily 10" tz:utc')
    repo.pull()
    merged(repo)
    service.wait_until("2025-03-05 10:00Z")
    service.command('subscribe acme/api board:"daily 11:00"', CAROL)
    service.poll()
    assert told(slack, repo) == [[2]]

    service.poll_at("2025-03-05 11:00Z")
    assert told(slack, repo) == [[2], [1]]


@pytest.mark.parametrize(
    ("typed", "board", "ping", "shipped"),
    [
        ("subscribe acme/api board:off", "off", False, "fri 16:00"),
        ("subscribe acme/api ping:off", "weekdays 10:00", False, "fri 16:00"),
        ("subscribe acme/api shipped mon 9am", "weekdays 10:00", True, "mon 09:00"),
        ("unsubscribe acme/api board", "off", False, "fri 16:00"),
        ("unsubscribe acme/api ping", "weekdays 10:00", False, "fri 16:00"),
        ("unsubscribe acme/api shipped", "weekdays 10:00", True, "off"),
    ],
)
def test_each_schedule_is_changed_by_its_own_word(service, repo, typed, board, ping, shipped):
    service.start("")
    service.command("subscribe acme/api board ping shipped tz:utc")
    listed = "digest weekdays 09:00 (UTC) · board weekdays 10:00 with ping · shipped fri 16:00"
    assert listed in service.command("list").text

    service.command(typed)
    [made] = subscriptions.every(service.bot.store)
    assert (made.board, made.ping, made.shipped) == (board, ping, shipped)
    assert (made.digest, made.timezone) == ("weekdays 09:00", "UTC")


def test_ping_without_a_board_is_refused(service, repo):
    service.start("")

    assert "Add board:" in service.command("subscribe acme/api ping").text
    assert subscriptions.every(service.bot.store) == []
