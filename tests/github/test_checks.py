"""Checks by name, and the rules that make them required."""

import pytest

from bot.model.threads import Check


def states(thread):
    return [(check.name, check.state) for check in thread.check_runs]


def test_a_check_has_its_name_state_link_and_title(github, mirror):
    pull = github.repo().protect(checks=["tests"]).pull()
    pull.check("tests", "TIMED_OUT", title="2 tests\nhung", url="https://ci.example/7")
    pull.status("preview", "ERROR", title="No space", url="https://ci.example/8")
    pull.check("bench", "CANCELLED").check("docs", "SKIPPED").check("lint", "QUEUED")
    mirror.sync()
    bench, docs, lint, preview, tests = mirror.thread(pull).check_runs
    assert tests == Check("tests", "failing", "https://ci.example/7", "2 tests hung", required=True)
    assert preview == Check("preview", "failing", "https://ci.example/8", "No space")
    assert (bench.state, docs.state, lint.state) == ("cancelled", "skipped", "running")


@pytest.mark.parametrize("url", ["javascript:alert(1)", "https://a.example/ b", None])
def test_a_check_without_a_web_address_links_to_github(github, mirror, url):
    pull = github.repo().pull().check("tests", "FAILURE", url=url)
    mirror.sync()
    assert mirror.thread(pull).check_runs[0].url.startswith(f"{pull.repo.url}/runs/")


@pytest.mark.parametrize("run", [None, 1])
@pytest.mark.parametrize(("again", "state"), [("SUCCESS", "passing"), ("QUEUED", "running")])
def test_a_run_that_was_redone_is_left_out(github, mirror, run, again, state):
    pull = github.repo().pull().check("tests", "FAILURE", run=run)
    mirror.settle()
    pull.check("tests", again, run=run)
    mirror.sync()
    assert states(mirror.thread(pull)) == [("tests", state)]


@pytest.mark.parametrize("other", [{"workflow": "Docs"}, {"run": 1, "seconds": 30}])
def test_another_job_of_the_same_name_hides_no_failure(github, mirror, other):
    pull = github.repo().pull().check("build", "FAILURE", run=1, seconds=60)
    pull.check("build", "SUCCESS", **other)
    mirror.sync()
    assert ("build", "failing") in states(mirror.thread(pull))


def test_without_workflow_runs_only_a_cancelled_job_counts_as_redone(github, mirror, caplog):
    github.denied = {"workflowRun"}
    pull = github.repo().pull().check("build", "FAILURE").check("lint", "CANCELLED")
    pull.check("build", "SUCCESS", workflow="Docs").check("lint", "SUCCESS")
    mirror.sync()
    expected = [("build", "failing"), ("build", "passing"), ("lint", "passing")]
    assert states(mirror.thread(pull)) == expected and "access to Actions" in caplog.text


@pytest.mark.parametrize("ruleset", [False, True])
@pytest.mark.parametrize("others", [[], ["lint"]])
def test_a_required_check_that_has_not_begun_is_awaited(github, mirror, ruleset, others):
    pull = github.repo().protect(checks=["tests"], resolved_threads=True, ruleset=ruleset).pull()
    for name in others:
        pull.check(name, "SUCCESS")
    mirror.sync()
    thread = mirror.thread(pull)
    assert thread.check_runs[-1] == Check("tests", "running", required=True)
    assert thread.required_checks == ("tests",) and thread.needs_resolved_threads


def test_a_failure_is_found_among_hundreds_of_checks(github, mirror):
    pull = github.repo().pull()
    for number in range(250):
        pull.check(f"shard {number}", "SUCCESS")
    pull.check("zebra", "FAILURE")
    mirror.sync()
    assert states(mirror.thread(pull))[250:] == [("zebra", "failing")]


@pytest.mark.parametrize("how", ["FORBIDDEN", "null"])
def test_a_list_that_lacks_a_check_is_not_taken_for_the_whole(github, mirror, how):
    pull = github.repo().pull().check("lint", "SUCCESS").status("jenkins", "FAILURE")
    pull.head_commit.contexts[-1].unreadable = how
    mirror.sync()
    assert (mirror.thread(pull).checks, mirror.thread(pull).check_runs) == ("failing", ())


def test_checks_of_a_newer_head_are_not_put_down_to_the_one_that_was_read(github, mirror):
    pull = github.repo().pull().check("tests", "FAILURE")

    def push():
        pull.push()
        pull.check("tests", "SUCCESS")

    github.meanwhile(push, when=lambda request: request.mentions("contexts("))
    mirror.sync()
    assert (mirror.thread(pull).checks, mirror.thread(pull).check_runs) == ("failing", ())


def test_green_checks_are_not_read_one_by_one(github, mirror):
    repo = github.repo().protect(checks=["tests"])
    repo.pull().check("tests", "SUCCESS")
    repo.pull().check("tests", "SUCCESS").review_decision = "REVIEW_REQUIRED"
    repo.pull().check("tests", "FAILURE").close()
    mirror.sync()
    mirror.sync()
    assert not any(request.mentions("contexts(") for request in github.requests)


@pytest.mark.parametrize("lack", ["denied", "without"])
def test_checks_that_cannot_be_read_are_told_from_none(github, mirror, lack):
    pull = github.repo().pull()
    mirror.settle()
    assert not mirror.thread(pull).checks_unknown
    setattr(github, lack, ("statusCheckRollup",))
    mirror.sync()
    assert mirror.thread(pull).checks_unknown


def test_a_failure_that_cannot_be_read_still_ends_being_ready(github, mirror):
    github.denied = ("statusCheckRollup",)
    pull = github.repo().pull().check("tests", "SUCCESS")
    pull.review("bob", "APPROVED")
    mirror.subscribe("acme/api")
    mirror.poll()
    assert mirror.item(pull).summary.turn.role == "merge"

    pull.check("audit", "FAILURE")
    github.advance(600)
    mirror.poll()
    assert mirror.item(pull).summary.turn.role == "checks"
