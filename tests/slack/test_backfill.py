"""`/pr backfill`."""

import pytest

from bot.store import backfills, removal, repos
from bot.times import DAY, HOUR
from tests.fakes.slack import ALICE, BOB, DEV, RANDOM
from tests.slack.service import PEOPLE, shown, subscription, text

ADMIN = f'admins = ["{ALICE}"]'
LIVE = subscription(live=["pulls", "issues", "comments", "releases"], digest="daily 09:00")


@pytest.fixture
def old(service, repo):
    """Forty-five merged pull requests, a day apart, the last of them 100 days ago."""
    pulls = []
    for _ in range(45):
        service.wait(DAY)
        pull = repo.pull().request_review("bob")
        pull.comment("carol", "@bob we decided on minor units.")
        pull.merge()
        pulls.append(pull)
    service.wait(100 * DAY)
    return pulls


@pytest.fixture
def step_by_step(monkeypatch):
    """Polls leave no time, so that each is followed by one step."""
    monkeypatch.setattr("handlers.service.timetable.PULSING_SHARE", 0)


def stored(service):
    return service.bot.store.value("SELECT count(*) FROM threads")


def poll_until_stored(service):
    for _ in range(10):
        if not stored(service):
            service.poll()


def progress(slack):
    (message,) = slack.messages(ALICE)
    return message.text


def test_it_finds_an_old_decision_and_tells_only_the_asker(service, slack, repo, old):
    service.start(ADMIN, PEOPLE, LIVE)
    nothing = service.command("search minor units")
    assert "back to 13 Jul 2025" in nothing.text and "/pr backfill 1y" in nothing.text

    service.command("backfill 1y")
    service.poll()
    service.poll(after=DAY)

    assert len(shown([service.command("search minor units")], old)) == 10
    assert "back to 27 Jul 2024" in service.command("search zebra").text
    assert "Backfill done" in progress(slack) and "45 older threads stored" in progress(slack)
    assert not slack.messages(BOB) and not slack.messages(DEV)


def test_the_reach_follows_what_is_stored_through_a_restart(service, slack, old, step_by_step):
    service.start(ADMIN, subscription())
    service.command("backfill 1y")
    assert "already under way" in service.command("backfill 1y").text
    poll_until_stored(service)
    (reach,) = backfills.reach(service.bot.store, [old[0].repo.id]).values()
    within = service.bot.store.value("SELECT count(*) FROM threads WHERE updated_at >= ?", reach)
    assert stored(service) == 20 and within <= 20 and reach > service.github.now - 120 * DAY
    assert "20 older threads stored · 25 more found" in progress(slack)

    service.boot()
    for _ in range(8):
        service.poll()
    assert stored(service) == 45 and "45 older threads stored" in progress(slack)
    assert "already reaches" in service.command("backfill 6mo").text


def test_alerts_go_out_while_it_reads(service, slack, repo, old, step_by_step):
    service.start(ADMIN, PEOPLE, subscription())
    service.command("backfill 1y")
    service.poll()
    new = repo.pull().request_review("bob")
    service.poll()
    assert shown(slack.messages(BOB), repo.threads) == [new] and stored(service) < 45


def test_it_waits_for_spare_quota(service, slack, old, monkeypatch):
    service.start(ADMIN, subscription())
    service.command("backfill 1y")
    with monkeypatch.context() as short:
        short.setattr("bot.sync.reaching_back.KEPT_QUOTA", 1)
        service.poll()
    assert stored(service) == 0 and "quota to spare" in progress(slack)
    service.poll()
    assert stored(service) == 45


def test_a_failure_is_said_and_moves_no_reach(service, slack, github, repo, old):
    service.start(ADMIN, subscription())
    before = backfills.reach(service.bot.store, [repo.id])
    service.command("backfill 1y")
    github.token = "another"
    service.poll()
    assert "will be tried again" in text(slack.messages(ALICE))
    for _ in range(6):
        service.poll(after=HOUR)
    assert "Backfill stopped short" in text(slack.messages(ALICE))
    assert backfills.reach(service.bot.store, [repo.id]) == before


def test_it_stays_within_retention_which_later_removes_its_record(service, slack, old):
    service.start("retention_days = 110", ADMIN, subscription())
    assert "backfill 110d" in service.command("search zebra").text
    assert "retention_days" in service.command("backfill 1y").text
    service.poll()
    assert stored(service) == 10 and "backfill" not in service.command("search zebra").text
    service.poll(after=120 * DAY)
    service.jobs.prune()
    assert not service.bot.store.value("SELECT count(*) FROM backfills")


def test_it_covers_the_channels_repositories_until_they_are_forgotten(service, github, repo):
    github.repo("acme/web")
    service.start(ADMIN, subscription(), subscription("#random", "acme/web"))
    assert "acme/api" not in service.command("backfill 1y", channel=RANDOM).text
    store = service.bot.store
    web = repos.named(store, "acme/web")
    assert [each.repo_id for each in backfills.unfinished(store)] == [web.id]
    removal.forget(store, web)
    assert not backfills.unfinished(store)


def test_what_it_refuses(service, repo):
    service.start(ADMIN, subscription())
    assert "Only an admin" in service.command("backfill 1y", user=BOB).text
    assert "An admin can" in service.command("search zebra", user=BOB).text
    causes = {"": "How far", "11y": "10 years", "soon": "not a time", "1y acme/x": "acme/x"}
    for typed, cause in causes.items():
        assert cause in service.command(f"backfill {typed}").text
    assert not backfills.unfinished(service.bot.store)
