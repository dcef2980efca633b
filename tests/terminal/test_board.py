"""`pullbrief board`."""

import json
from math import inf

from bot.times import DAY


def test_each_format_shows_what_is_open(github, pull, pullbrief):
    text, markdown, slack, data = (
        pullbrief("board", "acme/api", "--format", output_format)
        for output_format in ("text", "markdown", "slack", "json")
    )
    assert {(ran.code, ran.err) for ran in (text, markdown, slack, data)} == {(0, "")}
    assert f"alice · 1\n🟠 Revise · Cache the sessions #1  {pull.url}\n" in text.out
    assert f"[Cache the sessions]({pull.url})" in markdown.out
    assert pull.url in json.dumps(slack.json[0]["blocks"])
    (item,) = data.json["items"]
    assert (item["waiting_on"]["logins"], item["flags"]) == (["alice"], [])


def test_overdue_narrows_it(github, pullbrief):
    repo = github.repo()
    repo.pull(author="alice").request_review("bob")
    github.advance(7 * DAY)
    repo.pull(author="alice").request_review("bob")

    (item,) = pullbrief("board", "acme/api", "--overdue", "--format", "json").json["items"]
    assert (item["number"], item["flags"]) == (1, ["overdue", "unanswered"])


def test_in_an_outage_what_is_stored_is_shown_with_a_warning(github, pull, pullbrief):
    pullbrief("sync", "acme/api")
    github.fail(503, inf)
    ran = pullbrief("board")
    assert ran.code == 1 and "not synced since" in ran.out and "Cache the sessions" in ran.out
