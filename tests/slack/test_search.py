"""`/pr search`: qualifiers, filters, and the line that stands for a thread."""

import pytest

from bot.features.search.terms import parse_search
from bot.store.search import Query
from bot.times import DAY
from config.errors import Mistake
from tests.fakes.slack import ALICE, RANDOM
from tests.slack.service import shown, subscription


def test_qualifiers_narrow_with_or_without_words(service, repo):
    bug = repo.pull("Retry uploads", labels=["Bug", "needs review"])
    merged = repo.pull("Retry downloads", base="release/1.0")
    merged.merge()
    landed = repo.pull("Trim the logs", author="bob", labels=["Merged"])
    landed.close(by="bors[bot]")
    repo.pull("Retry forever").close()
    issue = repo.issue("Crash in std::vector", labels=["Bug"])
    service.start(subscription())
    cases = {
        "retry label:bug": [bug],
        "Label: BUG.": [bug, issue],
        "label:bug label:“needs review”": [bug],
        "label:merged,bug is:pr": [bug, landed],
        "base:release/1.0": [merged],
        "is:merged": [merged, landed],
        "retry is:merged": [merged],
        "is:merged author:bob": [landed],
        "is:open is:issue": [issue],
        "is:open is:merged": [],
        "std::vector": [issue],
    }
    for typed, threads in cases.items():
        assert shown([service.command(f"search {typed}")], repo.threads) == threads, typed


@pytest.mark.parametrize(
    "word",
    [
        "std::vector",
        "label::new",
        "https://x.io/a:b",
        "note:",
        "09:30",
        "localhost:8080",
        "a.py:12",
    ],
)
def test_a_colon_does_not_make_a_qualifier(word):
    assert parse_search(f"{word} foo") == Query([word, "foo"])


@pytest.mark.parametrize("word", ["colour:red", 'milestone:"v 2"', "created:>2024", "-label:bug"])
def test_an_unknown_qualifier_is_named_unless_it_is_quoted(word):
    key = word.partition(":")[0]
    with pytest.raises(Mistake, match=f"^{key}: is not a qualifier"):
        parse_search(f"retry {word}")
    assert parse_search(f'"{key}:x"') == Query([f"{key}:x"])


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("author:ada author:bob", "only one author:"),
        ("is:open is:closed", "only one of is:open and is:closed"),
        ("is:pr is:issue", "only one kind"),
        ("retry Label:", "label: needs a value"),
        ("author:@me", "Write yours"),
    ],
)
def test_no_qualifier_is_silently_dropped_or_searched_for(typed, named):
    with pytest.raises(Mistake, match=named):
        parse_search(typed)


def test_filters_hold_however_many_newer_matches_they_exclude(service, repo, monkeypatch):
    monkeypatch.setattr("bot.store.finding.MOST_RANKED", 2)
    wanted = repo.pull("Retry uploads", labels=["bug"])
    service.start(subscription(filters=["+label:bug"]))
    others = [repo.pull("Retry") for _ in range(5)]
    service.poll()
    for typed in ("search retry", "search is:open"):
        assert shown([service.command(typed)], repo.threads) == [wanted]
        assert shown([service.command(typed, channel=RANDOM)], others) == others


@pytest.mark.parametrize(
    ("last_word", "is_shown"),
    [
        ("Thanks all.\n\nWe decided on integer minor units.", True),
        ("We'll use integer minor units.", True),
        ("We have not yet decided on minor units.", False),
        ("Have we decided on minor units?", False),
        ("> We decided on minor units.\n\nWho wrote that", False),
    ],
)
def test_a_decision_stands_in_place_of_the_proposal(service, repo, last_word, is_shown):
    issue = repo.issue("The ledger's types")
    proposal = issue.comment("bob", "I propose floats for money.")
    service.wait(60)
    last = issue.comment("carol", last_word)
    service.start(subscription())
    found = service.command("search floats")
    assert (last.url in found.links, proposal.url in found.links) == (is_shown, not is_shown)
    assert ("minor units" in found.text) == is_shown
    assert proposal.url in service.command("search floats author:bob").links


def test_an_old_discussion_is_backfilled_and_shown_by_its_answer(service, repo):
    talk = repo.discussion("Should we drop Adyen?")
    talk.comment("bob", "Brazil only works through Adyen.")
    talk.choose(talk.comment("alice", "Stripe only from March."))
    service.wait(30 * DAY)
    repo.issue("Adyen times out")
    service.start(f'admins = ["{ALICE}"]', subscription())
    service.command("backfill 6mo")
    service.poll()
    for typed in ("brazil", "adyen is:discussion", "is:discussion"):
        found = service.command(f"search {typed}")
        assert "Stripe only from March." in found.text and "times out" not in found.text


def test_the_button_under_nothing_starts_a_backfill(service, slack, repo):
    old = repo.issue("Zebra")
    service.wait(30 * DAY)
    service.start(f'admins = ["{ALICE}"]', subscription())
    slack.click(ALICE, service.command("search zebra repo:api"), "Backfill 1y")
    service.poll()
    assert old.url in service.command("search zebra").links


def test_a_store_that_is_behind_is_said_to_be(service, repo):
    service.start(subscription())
    assert "not synced" not in service.command("search zebra").text
    service.wait(DAY)
    assert "acme/api: not synced since 4 Mar" in service.command("search zebra").text
