"""A span of tags holds what their commits do, whenever anything was published."""

import pytest

from bot.times import DAY, HOUR


@pytest.fixture
def repo(github, pullbrief):
    github.now -= 2 * DAY
    made = github.repo()
    made.pull("Before").merge()
    made.tag("v1.0", annotated=True)
    made.release("v1.0")
    github.advance(HOUR)
    return made


@pytest.fixture
def merge(github, repo):
    def merge(*title, **more):
        github.advance(60)
        pull = repo.pull(*title, **more).merge()
        github.advance(60)
        return pull

    return merge


@pytest.fixture
def span(pullbrief):
    return lambda tags, *more: pullbrief("shipped", "acme/api", "--tags", tags, *more)


@pytest.fixture
def holds(span):
    def holds(tags, *pulls):
        got = span(tags, "--format", "json").json
        assert (got["by"], got["gaps"]) == ("commits", [])
        assert [item["number"] for item in got["items"]] == [pull.number for pull in pulls]
        return got

    return holds


def test_a_release_from_an_older_commit_lacks_what_came_later(repo, merge, holds):
    early, late = merge(), merge()
    merge(base="next")
    repo.tag("api/v1.1+b.2", early.merge_commit)
    repo.release("api/v1.1+b.2")

    assert [each["tag"] for each in holds("V1.0..api/v1.1+b.2", early)["releases"]] == [
        "api/v1.1+b.2"
    ]
    assert not holds("api/v1.1+b.2..", late)["releases"]


def test_a_tag_on_another_branch_needs_no_release(repo, merge, holds):
    repo.create_branch("release/1.0")
    feature, fix = merge(), merge(base="release/1.0")
    repo.push(f"Cherry-picked (#{feature.number})", branch="release/1.0")
    repo.tag("v1.0.1", repo.branches["release/1.0"][-1])

    holds("v1.0..v1.0.1", fix)
    holds("v1.0.1..", feature)


def test_a_merge_counts_once_and_only_with_its_last_commit(repo, holds):
    pull = repo.pull()
    repo.tag("halfway", repo.push("Its first commit", pull=pull))
    repo.push("Its second commit", pull=pull)
    pull.merge()

    holds("v1.0..halfway")
    holds("v1.0..", pull)


def test_a_merge_that_github_has_not_tied_to_its_commit_counts(github, merge, holds):
    github.world.tie_seconds = DAY

    holds("v1.0..", merge())


def test_a_squashed_stack_brings_what_was_merged_into_it_in_time(repo, merge, holds):
    grandchild, child = merge(head="c", base="b"), merge(head="b", base="a")
    repo.tag("v1.1")
    parent = merge(head="a")
    repo.tag("v1.2")
    too_late = merge(head="d", base="a")

    holds("v1.0..v1.1")
    holds("v1.1..", grandchild, child, parent)
    holds("v1.2..", too_late, merge(head="a"))


def test_what_a_tag_on_the_parents_branch_has_is_not_told_again(repo, merge, holds):
    repo.tag("beta", merge(head="x", base="develop").merge_commit)

    holds("beta..", merge(head="y", base="develop"), merge(head="develop"))


def test_what_a_bot_landed_goes_by_its_commit_however_old(github, pullbrief, holds):
    github.now -= 200 * DAY
    repo = github.repo("acme/api2")
    repo.push()
    repo.tag("v1.0")
    for tag in ("v1.1", "v1.2"):
        pull = repo.pull()
        repo.push(f"Auto merge of #{pull.number} - ada:cache\n\nFixes #99")
        pull.close("bors[bot]")
        repo.tag(tag)
        github.advance(100 * DAY)

    ran = pullbrief("shipped", repo.name, "--tags", "v1.0..v1.1", "--format", "json")

    assert [item["number"] for item in ran.json["items"]] == [1]


def test_a_stack_that_a_bot_landed_brings_its_children(github, repo, merge, holds):
    child, parent = merge(head="b", base="a"), repo.pull(head="a")
    repo.push(f"Add a cache (#{parent.number})")
    parent.close("bors[bot]")
    github.advance(100 * DAY)

    holds("v1.0..", child, parent)


def test_only_the_tag_that_is_missing_is_said_to_be(repo, span):
    repo.tag("nightly")

    assert 'has no tag "v9".' in span("nightly..v9").err


def test_a_landing_without_a_known_commit_is_counted(github, repo, span):
    repo.pull("[Merged by Bors] - Add a cache").close("bors[bot]")
    github.advance(60)

    assert "as no commit names them: 1 that a bot landed" in span("v1.0..").out


def test_all_pages_are_read_and_merges_older_than_the_store(github, repo, merge, holds):
    first = merge()
    for _ in range(210):
        repo.push()
    last = merge()
    github.advance(100 * DAY)

    holds("v1.0..", first, last)


def test_a_revert_marks_only_the_span_that_has_it(repo, merge, span):
    merge("feat: Cache rates")
    repo.tag("v1.1")
    merge('Revert "feat: Cache rates"', body="Reverts acme/api#2")

    shown = span("v1.0..v1.1", "--format", "markdown").out
    assert "## Features" in shown and "revert" not in shown.lower()
    assert f"({repo.url}/compare/v1.0...v1.1)" in shown
    assert "reverted by #3" in span("v1.0..").out and "undoes #2" in span("v1.1..").out


@pytest.mark.parametrize(
    ("tags", "said"),
    [
        ("v1.1..v1.0", "Write v1.0..v1.1"),
        ("v1.1..V1.1", "Both tags are v1.1"),
        ("v1.0..main", 'has no tag "main"'),
        ("v1.1..", "has 1,001 commits, and GitHub compares at most 1,000"),
    ],
)
def test_a_span_that_cannot_be_told_is_refused(github, repo, span, tags, said):
    repo.tag("v1.1", repo.push())
    repo.release("v1.1")
    for _ in range(1001 * (tags == "v1.1..")):
        repo.push(at=github.now - 100 * DAY)

    ran = span(tags)

    assert ran.code and said in ran.err and not ran.out


def test_a_list_of_commits_that_was_cut_is_not_taken_for_whole(repo, merge, span):
    merge(), merge()
    repo.most_compared = 1

    ran = span("v1.0..")

    assert ran.code and not ran.out


def test_offline_goes_by_dates_on_the_default_branch_and_says_so(merge, pullbrief, span):
    merge(), merge(base="next")
    pullbrief("sync", "acme/api")

    got = span("v1.0..", "--offline", "--format", "json").json

    assert (got["by"], [item["number"] for item in got["items"]]) == ("dates", [2])
    for output_format in ("text", "markdown", "slack"):
        assert (
            "commits were not compared"
            in span("v1.0..", "--offline", "--format", output_format).out
        )
