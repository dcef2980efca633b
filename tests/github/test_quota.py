"""What polling costs, and how it stays within GitHub's limits."""

from bot.features.lookup.fetching import fetch_repo
from bot.times import HOUR, MINUTE


def test_an_idle_poll_of_seventy_repositories_is_one_request_and_one_point(github, mirror):
    for number in range(70):
        mirror.subscribe(github.repo(f"acme/r{number}").name)
    mirror.poll()
    github.requests.clear()
    assert mirror.poll(after=MINUTE) == {}
    assert (len(github.requests), github.points) == (1, 1)


def test_sixteen_changed_pull_requests_cost_one_point_beside_the_probe(github, mirror):
    repo = github.repo()
    for _ in range(16):
        repo.pull()
    mirror.sync()
    assert [request.points for request in github.requests if request.ids] == [1]


def test_a_comment_on_a_long_thread_does_not_read_it_all_again(github, mirror):
    pull = github.repo().pull()
    for number in range(1000):
        pull.comment(body=f"Comment {number}")
    for number in range(40):
        pull.review(inline=[("a.py", number + 1, "Why?")])
    mirror.subscribe(began=github.now)
    mirror.settle()
    pull.comment(body="One more")
    mirror.poll()
    assert mirror.texts(pull, "comment")[-1] == "One more"
    assert (len(github.requests), github.points) == (2, 2)


def test_a_thread_closed_for_over_a_day_is_only_audited(github, mirror):
    github.repo().pull().close()
    github.advance(25 * HOUR)
    mirror.settle()
    github.advance(2 * HOUR)
    mirror.sync()
    assert not any(request.mentions("mergeable") for request in github.requests)


def test_a_secondary_limit_is_waited_out_as_long_as_it_asks(github, mirror):
    github.repo()
    github.fail("secondary")
    started = github.now
    mirror.sync()
    assert github.now - started == 2


def test_an_exhausted_quota_is_left_alone_until_it_resets(github, mirror):
    pull = github.repo().pull()
    mirror.subscribe(began=github.now)
    github.remaining = 0
    assert "rate limit" in mirror.poll()["acme/api"]
    github.requests.clear()
    assert mirror.poll(after=30 * MINUTE) and not github.requests
    assert mirror.poll(after=31 * MINUTE) == {} and mirror.thread(pull)


def test_polling_leaves_a_fifth_of_the_quota_to_lookups_and_other_users(github, mirror):
    repo = github.repo()
    mirror.subscribe()
    github.remaining = 1010
    for _ in range(20):
        repo.issue()
        problems = mirror.poll(after=MINUTE)
    assert github.remaining == 1000 and "a fifth" in problems["acme/api"]
    assert fetch_repo(mirror.bot, "acme/api")
    assert mirror.poll(after=HOUR) == {} and all(map(mirror.thread, repo.threads))


def test_polls_are_spread_out_once_half_of_the_quota_is_gone(github, mirror):
    github.repo()
    meter = mirror.bot.github.client("acme").meter
    mirror.sync()
    assert meter.pause(points=10) == 0
    github.remaining = 1101
    mirror.sync()
    assert meter.pause(points=10) == HOUR / 10  # ten such polls use up what is spare
