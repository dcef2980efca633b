"""sync, digest, pr, search and export."""

import json
import subprocess
import sys
from math import inf
from pathlib import Path

import pytest

from bot.times import DAY, iso

COMMANDS = [("digest", "acme/api"), ("pr", "acme/api#1"), ("search", "evicts")]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_format_shows_the_thread_and_offline_shows_the_same(github, pull, pullbrief, command):
    pullbrief("sync", "acme/api")
    text, markdown, slack, data = (
        pullbrief(*command, "--format", output_format)
        for output_format in ("text", "markdown", "slack", "json")
    )
    assert {(ran.code, ran.err) for ran in (text, markdown, slack, data)} == {(0, "")}
    assert "Cache the sessions" in text.out and "never evicts" in text.out
    assert f"]({pull.url}" in markdown.out
    assert pull.url in json.dumps(slack.json[0]["blocks"]) and "channel" not in slack.json[0]
    items = data.json.get("items", [data.json])
    assert [(item["repo"], item["number"]) for item in items] == [("acme/api", 1)]
    github.requests.clear()
    offline = pullbrief(*command, "--format", "json", "--offline").json
    assert offline.get("items", [offline]) == items and not github.requests


@pytest.mark.parametrize("command", COMMANDS)
def test_offline_needs_no_token(pull, pullbrief, monkeypatch, command):
    pullbrief("sync", "acme/api")
    monkeypatch.delenv("GITHUB_TOKEN")
    ran = pullbrief(*command, "--offline")
    assert ran.code == 0 and "Cache the sessions" in ran.out


@pytest.mark.parametrize("command", COMMANDS)
def test_in_an_outage_what_is_stored_is_shown_and_the_exit_is_1(github, pull, pullbrief, command):
    pullbrief("sync", "acme/api")
    github.fail(503, inf)
    ran = pullbrief(*command)
    assert ran.code == 1 and "HTTP 503" in ran.err and "Cache the sessions" in ran.out


def test_a_broken_token_is_never_a_quiet_day(pull, pullbrief, monkeypatch):
    pullbrief("sync", "acme/api")
    monkeypatch.setenv("GITHUB_TOKEN", "ghp_expired")
    ran = pullbrief("digest", "--since", "1m", "--format", "json")
    assert ran.code == 1 and ran.json["items"] == []
    assert "GITHUB_TOKEN" in ran.json["gaps"][0]["problem"]


def test_a_card_says_whose_turn_it_is_and_why(pull, pullbrief):
    card = pullbrief("pr", pull.url + "/files", "--format", "json").json
    assert (card["state"], card["changes_requested_by"]) == ("open", ["bob"])
    assert (card["waiting_on"]["role"], card["waiting_on"]["logins"]) == ("author", ["alice"])
    assert card["highlights"][0]["url"] == pull.reviews[0].url


@pytest.mark.parametrize("ref", ["1", "#1", "api#1", "ACME/Api#1"])
def test_a_short_reference_means_a_configured_repository(pull, pullbrief, ref):
    Path("pullbrief.toml").write_text('[[subscriptions]]\nchannel = "dev"\nrepos = "acme/api"')
    assert pullbrief("pr", ref, "--format", "json").json["url"] == pull.url


def test_a_number_in_two_repositories_shows_the_open_one_and_names_the_other(
    github, pull, pullbrief
):
    github.repo("acme/web").pull().close()
    pullbrief("sync", "acme/*")
    ran = pullbrief("pr", "1", "--format", "json")
    assert ran.json["url"] == pull.url and "acme/web#1" in ran.err


def test_a_lookup_stays_out_of_export(pull, pullbrief):
    assert pullbrief("pr", "acme/api#1").code == 0
    assert pullbrief("export").out == ""


def test_a_window_includes_its_start_and_excludes_its_end(github, pullbrief):
    github.now -= 30 * DAY
    repo, start = github.repo(), github.now + 1
    for _ in range(4):
        repo.issue()
        github.advance(1)
    github.advance(30 * DAY)
    window = ("--since", iso(start), "--until", iso(start + 2))
    digest = pullbrief("digest", "acme/api", *window, "--format", "json").json
    assert sorted(item["number"] for item in digest["items"]) == [2, 3]


def test_sync_takes_a_url_and_afterwards_needs_no_name(pull, pullbrief):
    first = pullbrief("sync", "https://github.com/ACME/api.git")
    assert (first.code, first.out, first.err) == (0, "", "Up to date: acme/api.\n")
    pull.comment(body="Later")
    assert pullbrief("sync").code == 0
    assert '"Later"' in pullbrief("export").out


def test_sync_names_what_failed_and_stores_the_rest(pull, pullbrief):
    ran = pullbrief("sync", "acme/typo", "acme/api")
    assert ran.code == 1 and ran.err.startswith("acme/typo: Not found.")
    assert pull.url in pullbrief("export").out


@pytest.mark.parametrize("body", ["Two\nlines\u2028é \x1b[2J\x9b 🎉", "Before\0after"])
def test_export_is_one_whole_line_per_event_and_never_syncs(github, pull, pullbrief, body):
    comment = pull.comment("carol", body)
    pullbrief("sync", "acme/api")
    github.requests.clear()
    out = pullbrief("export", "acme/api").out
    expected = {"repo": "acme/api", "number": 1, "kind": "comment", "actor": "carol"}
    expected |= {"at": iso(github.now), "url": comment.url, "body": body}
    assert [json.loads(row) for row in out.splitlines()][-1].items() >= expected.items()
    assert "\x1b" not in out and "\x9b" not in out and not github.requests


@pytest.mark.parametrize("output_format", ["text", "markdown", "slack", "json"])
def test_a_title_cannot_move_the_cursor(pull, pullbrief, output_format):
    pull.rename("Set<Id> \x1b[2J\x9b2J\r\u202e & co")
    out = pullbrief("pr", "acme/api#1", "--format", output_format).out
    assert "Set" in out and not set(out) & set("\x1b\x9b\r\u202e")


@pytest.mark.parametrize("command", [["export"], ["digest", "--offline"]])
def test_a_closed_pipe_ends_a_command_quietly(pull, pullbrief, monkeypatch, command):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    pullbrief("sync", "acme/api")
    program = [sys.executable, "-c", "from handlers.terminal.main import main; main()", *command]
    with subprocess.Popen(program, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
