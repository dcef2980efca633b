import json

import pytest
from typer.testing import CliRunner

from bot.demo.day import play_the_day
from handlers.terminal.main import app


def test_the_demos_day_is_as_noisy_as_a_real_one(tmp_path):
    stories = play_the_day(tmp_path / "demo.db").news.stories
    events = [event for story in stories for event in story.events]
    assert len(stories) >= 18
    assert len(events) >= 70
    assert any(event.edited_at for event in events)


@pytest.mark.parametrize("output_format", ["text", "markdown", "slack", "json"])
def test_the_demo_says_that_it_is_fiction_and_shows_all_three(output_format):
    result = CliRunner().invoke(app, ["demo", "--format", output_format])
    assert result.exit_code == 0
    for shown in ("fiction", "overbooked", "almond milk", "mentioned you"):
        assert shown in result.stdout


def test_text_in_a_pipe_gives_each_threads_address():
    rows = CliRunner().invoke(app, ["demo"]).stdout.splitlines()
    (row,) = (row for row in rows if "route planner" in row)
    assert row.endswith("  https://github.example/marrowby/groceries/issues/405")


def test_the_demos_lookup_is_summarized_from_its_events():
    lookup = json.loads(CliRunner().invoke(app, ["demo", "--format", "json"]).stdout)["lookup"]
    assert lookup["waiting_on"]["logins"] == ["mara"]
    assert (lookup["changes_requested_by"], lookup["unresolved_threads"]) == (["oskar"], 4)


def test_the_demo_shows_what_a_companys_day_holds():
    shown = CliRunner().invoke(app, ["demo"]).stdout
    for words in (
        "main is red since 17:24 · tests / checkout, after #424",
        "3 deployments to production",
        "undoes #416",
        "reverted by #421",
        "↳ Let customers refuse a substitute",
        "on hold by noor",
        "tests / android failed",
        "pavel to review · Accept postcodes",
        "hana to merge",
        "Driver app 3.8",
        "swap it for a similar one",
        "Dependency updates (2 merged, 1 open)",
    ):
        assert words in shown


def test_the_demos_digest_fits_one_slack_message_with_its_note_on_fiction():
    digest = json.loads(CliRunner().invoke(app, ["demo", "--format", "slack"]).stdout)[0]
    assert "This day is fiction" in json.dumps(digest["blocks"][-1])
