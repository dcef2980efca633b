"""Whatever is stored and asked, search and backfill agree with a plain reading of GitHub."""

import random

import pytest

from bot.store import backfills
from bot.times import DAY, HOUR
from tests.fakes.slack import ALICE, DEV
from tests.slack.service import PEOPLE, Crash, crash_before_write, links, shown, subscription

WORDS = ("ledger", "walrus", "quota")
LOGINS = ("alice", "bob", "erin")
LABELS = ("bug", "docs")
FILTERS = {
    "+label:bug": lambda pull: "bug" in pull.labels,
    "-author:erin": lambda pull: pull.author != "erin",
    "+base:main": lambda pull: pull.base == "main",
    "-drafts": lambda pull: not (pull.draft and pull.state == "OPEN"),
}
QUALIFIERS = {
    "label:docs": lambda pull: "docs" in pull.labels,
    "base:next": lambda pull: pull.base == "next",
    "is:merged": lambda pull: pull.state == "MERGED",
    "is:open": lambda pull: pull.state == "OPEN",
}


def some_pulls(service, repo, chance, count, pause):
    """Each pull request with who said which word in it, the latest last."""
    said = {}
    for _ in range(count):
        service.wait(pause)
        talk = [(chance.choice(LOGINS), chance.choice(WORDS)) for _ in range(chance.randint(1, 3))]
        (author, title), *comments = talk
        pull = repo.pull(title, author, labels=chance.sample(LABELS, chance.randrange(3)))
        pull.base = chance.choice(("main", "next"))
        for login, word in comments:
            pull.comment(login, f"@bob see the {word}.")
        chance.choice((pull.merge, pull.close, pull.to_draft, pull.touch))()
        said[pull] = talk
    return said


@pytest.mark.parametrize(("seed", "most_ranked"), [(1, 10_000), (2, 3), (3, 3), (4, 10_000)])
def test_a_search_finds_just_what_matches(service, repo, monkeypatch, seed, most_ranked):
    monkeypatch.setattr("bot.store.finding.MOST_RANKED", most_ranked)
    monkeypatch.setattr("bot.store.finding.FIRST_STRETCH", 2)
    chance = random.Random(seed)
    said = some_pulls(service, repo, chance, 24, HOUR)
    filters = chance.sample(sorted(FILTERS), 2)
    service.start(subscription(filters=filters))
    passing = [pull for pull in said if all(FILTERS[each](pull) for each in filters)]

    for _ in range(12):
        word, speakers = chance.choice(WORDS), chance.choice((LOGINS, ["bob"], ["erin"]))
        qualifiers = chance.sample(sorted(QUALIFIERS), chance.randrange(2))
        meant = [pull for pull in passing if all(QUALIFIERS[each](pull) for each in qualifiers)]
        meant = [pull for pull in meant if any((who, word) in said[pull] for who in speakers)]
        if len(speakers) == 1:
            qualifiers.append(f"author:{speakers[0]}")
        found = shown([service.command(" ".join(["search", word, *qualifiers]))], said)
        assert set(found) <= set(meant)
        assert len(found) == min(10, len(meant))


def test_a_common_word_shows_the_latest_threads_after_a_backfill(service, repo, monkeypatch):
    monkeypatch.setattr("bot.store.finding.MOST_RANKED", 3)
    monkeypatch.setattr("bot.store.finding.FIRST_STRETCH", 2)
    for _ in range(12):
        repo.issue("Walrus").close()
    service.wait(60 * DAY)
    latest = repo.issue("A walrus is in the ledger")
    service.start(f'admins = ["{ALICE}"]', subscription())
    service.command("backfill 1y")
    service.poll()

    found = [link for link in links([service.command("search walrus")]) if "/issues/" in link]
    assert latest.url in found[:2]
    assert len(found) == 10


@pytest.mark.parametrize("seed", range(4))
def test_a_backfill_claims_only_what_is_stored_and_tells_nobody_through_crashes(
    service, slack, repo, monkeypatch, seed
):
    monkeypatch.setattr("handlers.service.timetable.PULSING_SHARE", 0)
    monkeypatch.setattr("bot.sync.reaching_back.THREADS_IN_A_STEP", 4)
    chance = random.Random(seed)
    pulls = some_pulls(service, repo, chance, 16, chance.choice((1, DAY)))
    service.wait(60 * DAY)
    service.start(f'admins = ["{ALICE}"]', PEOPLE, subscription(live="live"))
    service.command("backfill 1y")

    for _ in range(8):
        try:
            with crash_before_write(chance.randrange(80)):
                service.poll()
        except Crash:
            service.boot()
        [reach] = backfills.reach(service.bot.store, [repo.id]).values()
        stored = set(service.bot.store.column("SELECT id FROM threads"))
        assert {pull.id for pull in pulls if pull.updated_at >= reach} <= stored
    for _ in range(20):
        service.poll()

    assert service.bot.store.value("SELECT count(*) FROM threads") == len(pulls)
    [progress] = [each for channel in slack.channels.values() for each in channel.messages]
    assert "Backfill done" in progress.text
    assert not slack.messages(DEV)
