"""manifest, backup and forget."""

from pathlib import Path

import pytest

from bot.outbox.prepared import queue_pages
from bot.render.document import line, page
from bot.store import repos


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
