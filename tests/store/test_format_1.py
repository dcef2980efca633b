"""A database that the first release wrote opens whole, and its service carries on."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.scope import Scope
from bot.features.search.finding import find
from bot.model.summaries import Policy
from bot.store import (
    alerts,
    bookmarks,
    export,
    notices,
    people,
    prose,
    repos,
    subscriptions,
    watches,
)
from bot.store.database import Store
from bot.store.encoding import load
from tests.fakes.slack import ALICE, BOB, DEV, RANDOM, SECRET
from tests.slack.service import links, text
from tests.store.format_1 import CONFIG, play

FIXTURE = Path(__file__).parent / "format-1.sqlite.gz"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "pullbrief.db"
    path.write_bytes(gzip.decompress(FIXTURE.read_bytes()))
    return path


def in_format_1(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
        return connection.execute(sql).fetchall()


def test_every_event_and_choice_is_kept(path, make_bot):
    stored = in_format_1(path, "SELECT url FROM events ORDER BY seq")
    bot = make_bot()
    store = bot.store
    synced = repos.synced(store)
    lines = list(export.json_lines(store, [repo.id for repo in synced]))

    assert all(f'"url":"{url}"' in line for (url,), line in zip(stored, lines, strict=True))
    assert [hit.item.thread.kind for hit in find(bot, "walrus", Scope(synced, ())).hits] == [
        "issue"
    ]
    assert [each.pattern for each in subscriptions.of_channel(store, SECRET)] == ["acme/vault"]
    assert people.logins(store, BOB) == {"bob": "self"}
    assert people.preferences(store, BOB).quiet_until == "15:00"
    assert len(watches.thread_ids(store, BOB, "mute")) == 1
    assert [alert.reason for alert in alerts.held(store)[BOB]] == ["review"]


def test_each_kind_of_note_reaches_its_table(path):
    more = "('prose', '2025-03-04 7'), ('closed:C1', ''), ('restored', '')"
    in_format_1(path, f"INSERT INTO notes VALUES {more}")
    store = Store(path)

    policy = load(Policy, store.value("SELECT policy FROM summarizer"))
    assert policy == Policy(frozenset({"jenkins", "deploy[bot]"}), frozenset({"talbot"}), 2)
    assert people.user_with_address(store, "alice@acme.test") == ALICE
    assert store.column("SELECT owner FROM listings") == ["acme"]
    assert all(bookmarks.is_resumed(store, each) for each in subscriptions.every(store))
    assert alerts.end_quiet_hold(store, BOB)
    assert notices.was_given(store, "closed", "C1")
    assert [prose.spend(store, "2025-03-04", 8) for _ in range(2)] == [True, False]
    assert store.row("SELECT 1 FROM is_backup")


def test_what_was_queued_is_sent_and_nothing_is_told_again(path, service, github, slack):
    for _ in play(github):
        service.wait(10)
    service.wait_until("2025-03-04 15:00Z")
    service.boot(*CONFIG)
    service.send()
    service.retry()
    service.jobs.queue_due()
    service.send()

    relayed = text(slack.messages(DEV))
    assert relayed.count("released v2") == relayed.count("Fix a typo") == 1
    assert "released v1" not in relayed
    assert "Retry uploads" in text(slack.posts(RANDOM))
    assert "asked you for a review" in text(slack.messages(BOB))


def test_a_lead_can_ask_about_what_it_holds(path, service, slack):
    service.wait_until("2025-03-04 15:00Z")
    service.boot(*CONFIG)
    for typed in ("board", "queue bob", "stats 1y", "search is:pr"):
        assert "/pull/" in " ".join(links(slack.command(ALICE, DEV, typed))), typed
    for typed in ("shipped 1y", "catchup 1y"):
        assert "/releases/tag/v2" in " ".join(links(slack.command(ALICE, DEV, typed))), typed
