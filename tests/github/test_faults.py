"""GitHub fails in every way it can. Nothing is lost, and nothing healthy waits."""

from math import inf

import pytest

from bot.store import saving_events
from bot.times import MINUTE
from tests.fakes.github.faults import KINDS, Reply, as_json


@pytest.fixture
def pulls(github):
    repo = github.repo()
    pulls = [repo.pull() for _ in range(8)]
    for pull in pulls:
        pull.comment(body="Kept")
    return pulls


def stored(mirror, pulls):
    return [pull for pull in pulls if mirror.texts(pull) == ["Kept"]]


@pytest.mark.parametrize("kind", KINDS)
def test_a_passing_fault_is_retried(github, pulls, mirror, monkeypatch, kind):
    if kind == "hang":
        monkeypatch.setattr("bot.github.client.TIMEOUT_SECONDS", 1)
    github.fail(kind, times=1 if kind == "hang" else 3, after=1)
    mirror.sync()
    assert stored(mirror, pulls) == pulls


@pytest.mark.parametrize(
    ("kind", "cause"),
    [(502, "HTTP 502"), ("drop", "Cannot reach"), ("cut", "cut off"), (429, "rate limit")],
)
def test_an_outage_ends_the_sync_with_its_cause_and_loses_nothing(
    github, pulls, mirror, kind, cause
):
    github.fail(kind, times=inf, after=2)
    assert cause in mirror.try_sync()["acme/api"]
    assert len(github.requests) < 15
    assert mirror.freshness(pulls[0].repo).synced_at is None
    github.heal()
    github.advance(60 * MINUTE)
    mirror.restart().sync()
    assert stored(mirror, pulls) == pulls


def test_a_github_that_answers_only_trivial_questions_is_given_up_on(github, mirror):
    repo = github.repo()
    for _ in range(50):
        repo.issue()
    github.fail(502, times=inf, when=lambda request: request.ids)
    assert "HTTP 502" in mirror.try_sync()["acme/api"]
    assert len(github.requests) < 100


def test_a_batch_that_times_out_is_halved_down_to_one_thread(github, pulls, mirror):
    github.fail(504, times=inf, when=lambda request: len(request.ids) > 1)
    mirror.sync()
    assert [len(request.ids) for request in github.requests if request.ids][:4] == [8, 4, 2, 1]
    assert stored(mirror, pulls) == pulls


def test_one_thread_that_times_out_is_read_in_smaller_pages(github, mirror):
    issue = github.repo().issue()
    for number in range(40):
        issue.comment(body=str(number))
    github.fail("timeout", inf, when=lambda r: r.mentions(issue.id) and r.page_size > 10)
    mirror.sync()
    assert len(mirror.texts(issue)) == 40


@pytest.mark.parametrize("spoils", ["itself", "the request"])
def test_one_bad_thread_holds_up_no_other(github, pulls, mirror, spoils):
    bad = pulls.pop(3)
    if spoils == "itself":
        github.broken.add(bad.id)
    else:
        github.fail(502, inf, when=lambda request: bad.id in request.ids)
    assert "could not be read" in mirror.try_sync()["acme/api"]
    assert stored(mirror, pulls) == pulls
    github.heal()
    mirror.sync()
    assert stored(mirror, [bad])


def test_a_thread_that_cannot_be_stored_holds_up_no_other(pulls, mirror, monkeypatch):
    def read(text, *more, read=saving_events.read, **named):
        return read(text, *more, **named) if text != "Poison" else 1 / 0

    monkeypatch.setattr(saving_events, "read", read)
    bad = pulls.pop(3)
    bad.comment(body="Poison")
    assert bad.url in mirror.try_sync()["acme/api"]
    assert stored(mirror, pulls) == pulls and mirror.events(bad) == []


@pytest.mark.parametrize("spoils", ["itself", "the request"])
def test_one_bad_repository_holds_up_no_other(github, pulls, mirror, spoils):
    bad = github.repo("acme/bad")
    if spoils == "itself":
        github.broken.add(bad.id)
    else:
        github.fail(502, inf, when=lambda request: request.mentions("bad"))
    assert mirror.try_sync("acme/bad", "acme/api").keys() == {"acme/bad"}
    assert stored(mirror, pulls) == pulls


def test_the_service_tries_a_bad_thread_only_every_five_minutes(github, pulls, mirror):
    mirror.subscribe()
    github.broken.add(pulls[0].id)
    mirror.poll()
    github.heal()
    assert mirror.poll(after=MINUTE) and not stored(mirror, pulls[:1])
    assert mirror.poll(after=4 * MINUTE) == {} and stored(mirror, pulls[:1])


@pytest.mark.parametrize("part", ["repository", "thread", "inline comment"])
def test_a_null_beside_an_error_is_never_a_deletion(github, mirror, part):
    pull = github.repo().pull()
    inline = pull.review(inline=[("a.py", 1, "Kept")]).inline[0]
    mirror.settle()
    pull.touch()
    github.broken.add({"repository": pull.repo, "thread": pull, "inline comment": inline}[part].id)
    assert mirror.try_sync()
    assert mirror.texts(pull) == ["Kept"] and not mirror.item(pull).repo.private


@pytest.mark.parametrize(
    "reply",
    [
        {"data": {"a0": [None]}},
        {"data": {"a0": None}},
        {"data": {"a0": [None]}, "errors": [{"type": "NOT_FOUND", "path": ["a0", 0, "comments"]}]},
    ],
)
def test_only_a_thread_that_is_itself_not_found_counts_as_deleted(github, mirror, reply):
    issue = github.repo().issue()
    mirror.sync()
    github.advance(60 * MINUTE)
    github.fail(lambda _: as_json(200, reply), inf, when=lambda r: r.mentions("timelineItems"))
    assert mirror.try_sync()
    assert mirror.thread(issue)


def test_a_refused_token_is_named_and_not_tried_again(github, pulls, mirror):
    mirror.sync()
    github.requests.clear()
    assert "GITHUB_TOKEN" in mirror.restart(github_token="expired").try_sync()["acme/api"]
    assert len(github.requests) == 1
    assert "GITHUB_TOKEN" in mirror.freshness(pulls[0].repo).problem


def test_an_address_that_redirects_to_https_is_named(github, mirror):
    moved = Reply(301, "", {"Location": github.url.replace("http:", "https:")})
    github.fail(lambda _: moved, inf)
    assert "Check GITHUB_API_URL" in mirror.try_sync()["acme/api"]


def test_an_address_with_no_api_is_named(github, mirror):
    mirror.restart(github_api_url=f"{github.url}/wiki")
    assert "Check GITHUB_API_URL" in mirror.try_sync()["acme/api"]
