"""manifest, backup and forget."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.polling import sync_patterns
from bot.outbox.prepared import queue_pages
from bot.render.discussion import discussion_page
from bot.render.document import line, page
from bot.store import events, repos, threads


def on_disk(text):
    return any(text in file.read_bytes().lower() for file in Path().glob("pullbrief.db*"))


def test_the_manifest_needs_no_token_and_names_the_configured_command(pullbrief, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    Path("pullbrief.toml").write_text('command = "review"')
    commands = pullbrief("manifest").json["features"]["slash_commands"]
    assert [each["command"] for each in commands] == ["/review"]
    assert not Path("pullbrief.db").exists()


def test_a_backup_serves_as_the_database(pull, pullbrief, monkeypatch):
    pullbrief("sync", "acme/api")
    exported = pullbrief("export").out
    assert pullbrief("backup", "copy.db").code == 0
    monkeypatch.setenv("PULLBRIEF_DB", "copy.db")
    assert pull.url in exported and pullbrief("export").out == exported


@pytest.mark.parametrize(("target", "code"), [("taken", 2), ("pullbrief.db", 2), ("no/copy", 1)])
def test_a_backup_overwrites_nothing_and_names_a_bad_place(pull, pullbrief, target, code):
    pullbrief("sync", "acme/api")
    Path("taken").write_text("Mine")
    ran = pullbrief("backup", target)
    assert ran.code == code and target in ran.err
    assert Path("taken").read_text() == "Mine"


def test_forget_leaves_no_word_of_a_repository_in_the_file(github, pull, pullbrief, make_bot):
    repo = github.repo("acme/zanzibar")
    secret = repo.pull("Zanzibar title", "zanzibar", "Zanzibar body", labels=["zanzibar"])
    comment = secret.comment(body="Zanzibar, before its edit")
    secret.review(inline=[("zanzibar.py", 1, "Zanzibar inline")])
    repo.release("v1", notes="Zanzibar notes")
    pullbrief("sync", "acme/*")
    comment.edit("Other words")
    pullbrief("sync", "acme/*")
    store = make_bot().store
    queue_pages(store, "digest", "C1", [page(line("Zanzibar title"))], [repos.get(store, repo.id)])
    assert on_disk(b"zanzibar")
    assert pullbrief("forget", "acme/zanzibar").code == 0
    assert not on_disk(b"zanzibar")
    assert pull.url in pullbrief("search", "evicts", "--offline", "--format", "json").out


def test_forget_takes_a_deleted_repository_along_with_its_namesake(github, pullbrief):
    first = github.repo()
    first.issue("Zanzibar")
    pullbrief("sync", "acme/api")
    first.delete()
    github.repo().issue()
    pullbrief("sync", "acme/api")
    assert pullbrief("forget", "acme/api").code == 0
    assert not on_disk(b"zanzibar")


def test_a_subscribed_repository_is_forgotten_only_once_it_is_gone(pull, pullbrief):
    Path("pullbrief.toml").write_text('[[subscriptions]]\nchannel = "dev"\nrepos = "acme/api"')
    pullbrief("sync")
    refused = pullbrief("forget", "acme/api")
    assert refused.code == 2 and "Unsubscribe it first" in refused.err
    pull.repo.delete()
    pullbrief("sync")
    assert pullbrief("forget", "acme/api").code == 0


def test_a_command_without_a_config_changes_no_summary(github, pullbrief):
    github.repo().pull().approve("bob")
    Path("pullbrief.toml").write_text("approvals = 2")
    pullbrief("sync", "acme/api")
    Path("pullbrief.toml").unlink()
    assert "ready to merge" not in pullbrief("pr", "1").out.lower()
    Path("pullbrief.toml").write_text("")
    assert "ready to merge" in pullbrief("pr", "1").out.lower()


@pytest.mark.parametrize("part", ["events", "events_by_time", "threads", "search_data"])
def test_a_damaged_database_is_not_backed_up_and_is_called_damaged(pull, pullbrief, part):
    pullbrief("sync", "acme/api")
    with closing(sqlite3.connect("pullbrief.db")) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        ((size,),) = db.execute("PRAGMA page_size")
        ((number,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [part])
    with Path("pullbrief.db").open("r+b") as file:
        file.seek((number - 1) * size)
        file.write(bytes(size))
    Path("backups").mkdir()
    ran = pullbrief("backup", "backups/copy.db")
    assert ran.code == 1 and "is damaged" in ran.err
    assert list(Path("backups").iterdir()) == []
    exported = pullbrief("export")
    assert exported.code == 0 or "is damaged" in exported.err


def test_a_row_that_cannot_be_read_fails_the_backup(pull, pullbrief, make_bot):
    pullbrief("sync", "acme/api")
    make_bot().store.run("UPDATE threads SET summary = substr(summary, 1, 20)")
    assert "is damaged" in pullbrief("backup", "copy.db").err and not Path("copy.db").exists()


@pytest.mark.parametrize("how", ["deleted", "edited"])
def test_a_backup_drops_what_is_gone_from_the_messages_that_quote_it(
    github, pull, pullbrief, make_bot, how
):
    comment = pull.comment("erin", "The password is zanzibar, so the deploy must wait.")
    pullbrief("sync", "acme/api")
    bot = make_bot()
    said = events.of_thread(bot.store, pull.id, texts=True)
    shown = discussion_page(threads.get(bot.store, pull.id), said, bot.policy, bot.context(), 0)
    queue_pages(bot.store, "answer", "C1", [shown])
    github.advance(60)
    if how == "deleted":
        comment.delete()
    else:
        comment.edit("The deploy must wait.")
    assert not sync_patterns(bot, ["acme/api"], None, lambda done, total: None)
    assert "zanzibar" in bot.store.value("SELECT page FROM outbox")
    assert pullbrief("backup", "copy.db").code == 0
    assert b"zanzibar" not in Path("copy.db").read_bytes()
