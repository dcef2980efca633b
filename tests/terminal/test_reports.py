"""shipped and stats in the terminal."""

import json

import pytest

from bot.times import DAY, HOUR, iso

FRIDAY_NOON = 1709294400
"""1 March 2024."""
AGENT = "copilot-swe-agent[bot]"


@pytest.fixture
def repo(github, pullbrief):
    github.now -= 2 * DAY
    return github.repo()


def numbers(ran):
    return [item["number"] for item in ran.json["items"]]


def merge_and_wait(github, pull):
    github.advance(60)
    pull.merge()
    github.advance(60)
    return pull


def test_markdown_is_a_list_under_a_heading_for_each_ticket_type_and_label(github, repo, pullbrief):
    pulls = [
        repo.pull("Bump left-pad from 1 to 2", "dependabot[bot]"),
        repo.pull("Read UTF-8 names", labels=["size/L", "parser"]),
        repo.pull("fix(api): Keep *stars*", base="release/1.0"),
        repo.pull("PAY-7 Add the ledger"),
        repo.pull("feat: Fill the ledger", AGENT, head="PAY-7-fill"),
        repo.pull("Stop a crash", labels=["type: bug"]),
        repo.pull("Tidy up", head="OPS-3"),
    ]
    pulls[4].assign("dana")
    for pull in pulls:
        merge_and_wait(github, pull)
    repo.pull("Never merged").close()
    github.advance(60)

    _, body = pullbrief("shipped", "acme/api", "--format", "markdown").out.split("\n\n", 1)

    assert body.replace(f"({repo.url}/pull/", "(").strip().split("\n\n") == [
        "7 merged",
        "## PAY-7",
        "- [PAY-7 Add the ledger](4) #4 · alice\n"
        "- [feat: Fill the ledger](5) #5 · copilot-swe-agent for dana",
        "## Tickets",
        "- [Tidy up](7) #7 · OPS-3 · alice",
        "## Fixes",
        "- [fix(api): Keep \\*stars\\*](3) #3 · alice · into release/1.0\n"
        "- [Stop a crash](6) #6 · alice",
        "## Parser",
        "- [Read UTF-8 names](2) #2 · alice",
        "## Dependencies",
        "- [Bump left-pad from 1 to 2](1) #1 · dependabot",
    ]


def test_what_was_undone_stands_with_its_revert(github, repo, pullbrief):
    merge_and_wait(github, repo.pull("feat: Cache rates"))
    merge_and_wait(github, repo.pull('Revert "feat: Cache rates"', body="Reverts acme/api#1"))

    shown = pullbrief("shipped", "acme/api").out

    assert "2 merged, 1 of them reverted" in shown and "Features" not in shown
    assert "#1 · alice · reverted by #2" in shown and "#2 · alice · undoes #1" in shown


def test_what_a_merge_bot_landed_is_merged(github, repo, pullbrief):
    repo.pull("[Merged by Bors] - Add a cache").close("bors[bot]")
    github.advance(60)

    assert numbers(pullbrief("shipped", "acme/api", "--format", "json")) == [1]
    assert pullbrief("stats", "acme/api", "--format", "json").json["merged"] == 1


@pytest.fixture
def released(github, repo):
    """A merge before, between and after two releases, which are older than a first sync reads."""
    github.now -= 100 * DAY
    for tag in ("v1.0", "api/v1.1"):
        repo.pull().merge()
        repo.release(tag, name="A name")
        github.advance(50 * DAY)
    merge_and_wait(github, repo.pull())


@pytest.mark.parametrize(
    ("tags", "due"),
    [("v1.0..api/v1.1", [2]), ("V1.0…api/v1.1", [2]), ("api/v1.1..", [3]), ("v1.0", [2, 3])],
)
def test_tags_older_than_the_store_are_read(released, pullbrief, tags, due):
    ran = pullbrief("shipped", "acme/api", "--tags", tags, "--format", "json")

    assert numbers(ran) == due
    assert not ran.json["gaps"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--tags", "v0.9..v1.0"], 'no tag "v0.9". Its latest releases: api/v1.1, v1.0.'),
        (["--tags", "v1.0..", "--offline"], "Leave out --offline"),
        (["--tags", "api/v1.1..v1.0"], "Write v1.0..api/v1.1"),
        (["--tags", "..v1.0"], "not a span of tags"),
        (["--tags", "v1.0..", "--since", "7d"], "either --tags"),
        (["acme/web", "--tags", "v1.0.."], "one repository"),
    ],
)
def test_a_wrong_span_is_explained(released, pullbrief, words, said):
    pullbrief("sync", "acme/api")

    ran = pullbrief("shipped", "acme/api", *words)

    assert ran.code and said in ran.err and not ran.out


def stats(pullbrief, since=FRIDAY_NOON - DAY, days=7):
    window = ("--since", iso(since), "--until", iso(since + days * DAY))
    return pullbrief("stats", "acme/api", *window, "--format", "json").json


def test_waits_skip_weekends_drafts_owners_and_bots(github, repo, pullbrief):
    present, github.now = github.now, FRIDAY_NOON
    plain, draft = repo.pull(), repo.pull(draft=True)
    agents, bots = repo.pull(author=AGENT), repo.pull(author="dependabot[bot]")
    agents.assign("dana")
    github.advance(HOUR)
    for pull, login in (
        (plain, "alice"),
        (plain, "codecov[bot]"),
        (draft, "erin"),
        (agents, "dana"),
    ):
        pull.comment(login)
    github.now = FRIDAY_NOON + 3 * DAY
    draft.ready()
    github.advance(2 * HOUR)
    for pull in (plain, draft, agents, bots):
        pull.approve("bob")
        pull.approve("bob")
    github.advance(HOUR)
    for pull in (plain, draft, bots):
        pull.merge()
    github.now = present

    got = stats(pullbrief)

    assert (got["opened"], got["merged"], got["left_open"]) == (3, 2, 1)
    assert got["first_review_hours"] == {"count": 3, "median": 26, "p90": 26}
    assert got["merge_hours"] == {"count": 2, "median": 15, "p90": 24.6}
    assert got["reviewers"] == [{"login": "bob", "reviews": 3}, {"login": "erin", "reviews": 1}]
    assert [item["number"] for item in got["slowest"]] == [agents.number]


def test_a_wait_belongs_to_the_window_in_which_it_ends(github, repo, pullbrief):
    present, github.now = github.now, FRIDAY_NOON
    pull = repo.pull()
    github.advance(HOUR)
    pull.approve("bob")
    github.now = FRIDAY_NOON + 14 * DAY
    pull.merge()
    github.now = present

    got = stats(pullbrief, FRIDAY_NOON + DAY, days=14)

    assert got["first_review_hours"] == {"count": 0, "median": None, "p90": None}
    assert (got["merge_hours"]["median"], got["reviewers"]) == (240, [])
    assert [week["merged"] for week in got["weeks"]] == [0, 1] and got["merges_a_week"] == 0.5
    assert got["before"]["first_review_hours"]["median"] == 1
    assert got["before"]["reviewers"] == [{"login": "bob", "reviews": 1}]


@pytest.mark.parametrize("command", ["shipped", "stats"])
def test_each_format_says_where_the_store_falls_short(github, repo, pullbrief, command):
    merge_and_wait(github, repo.pull())
    pullbrief("sync", "acme/api")

    for output_format in ("text", "markdown", "slack", "json"):
        ran = pullbrief(command, "--since", "60d", "--offline", "--format", output_format)
        assert "It is stored from" in ran.out and "sync --since" in ran.err
        assert ("backfill" in ran.out) == (output_format == "slack")
    assert json.loads(ran.out).get("before") is None


def test_a_draft_that_was_closed_never_waited_for_a_review(github, repo, pullbrief):
    draft = repo.pull(draft=True)
    github.advance(HOUR)
    draft.comment("bob")
    draft.close()
    github.advance(HOUR)

    got = pullbrief("stats", "acme/api", "--format", "json").json

    assert (got["opened"], got["first_review_hours"]["count"]) == (1, 0)
