"""What shipped, as it is pasted elsewhere."""

import gzip

import pytest
from markdown_it import MarkdownIt

from bot.features.scope import Scope
from bot.features.shipped.gathering import shipped_between
from bot.render.report_data import shipped_data
from bot.store import repos
from bot.times import DAY
from tests.store.test_format_1 import FIXTURE, in_format_1


@pytest.fixture
def notes(github, pullbrief):
    """Merges a pull request of each title, and gives the Markdown."""
    github.now -= DAY
    repo = github.repo()

    def notes(*titles, **more):
        for title in titles:
            repo.pull(title, **more).merge()
            github.advance(60)
        return pullbrief("shipped", "acme/api", "--format", "markdown").out

    return notes


def test_titles_stay_whole_and_stay_text(notes):
    titles = [
        "a](https://evil.example) ![b](c) <img src=x> `d` **e** ~~f~~ &amp; @all \\",
        "Say all of it " * 17 + "to the end",
    ]

    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(notes(*titles, labels=["<b>*x*"]))

    inline = [child for token in tokens for child in token.children or ()]
    assert {each.type for each in inline} == {"text", "link_open", "link_close"}
    assert {*titles, "<b>*x*"} <= {each.content for each in inline}


@pytest.mark.parametrize(
    "label",
    ["CI failed", "help wanted", "good first issue", "Guix build requested", "P-high", "rollup"],
)
def test_how_a_merge_was_handled_is_no_heading(notes, label):
    assert "## Wallet" in notes("Round up", labels=[label, "wallet"])


@pytest.mark.parametrize(
    "title",
    [
        "Cut DAP-01",
        "Deploy to EU-WEST-12",
        "Use AES-GCM-256",
        "Warn about MODE-1 packets",
        "COVID-19 banner",
        "Close Q1-2025",
        "Follow up on PR-123",
    ],
)
def test_a_name_with_a_number_is_no_ticket(notes, title):
    assert "Tickets" not in notes(title)


@pytest.mark.parametrize("title", ["PAY-1: Round up", "Round up (PAY-1)", "Fix PAY-12 at last"])
def test_a_ticket_is_found_wherever_people_put_it(notes, title):
    assert "## Tickets" in notes(title)


def test_what_was_reverted_and_brought_back_has_shipped(notes):
    notes("feat: Cache rates")
    notes("Revert the cache", body="Reverts acme/api#1")
    shown = notes("Reapply the cache", body="Reverts acme/api#2")

    assert "## Features\n\n- [feat: Cache rates]" in shown and shown.count("**reverted**") == 1


def test_the_first_releases_database_gives_its_merges(tmp_path, make_bot):
    path = tmp_path / "pullbrief.db"
    path.write_bytes(gzip.decompress(FIXTURE.read_bytes()))
    merged = "json_set(thread, '$.state', 'merged', '$.closed_at', updated_at)"
    pulls = "json_extract(thread, '$.url') LIKE '%/pull/%'"
    sql = f"UPDATE threads SET is_open = 0, thread = {merged} WHERE {pulls} RETURNING id"
    merges = in_format_1(path, sql)
    bot = make_bot()

    report = shipped_between(bot, Scope(repos.synced(bot.store), ()), 0, 2**32)

    assert len(shipped_data(report, ())["items"]) == len(merges) > 0
