"""GitHub answers in part, late or not at all, and does not always say so."""

from math import inf

import pytest

from bot.model.repo_events import Push
from bot.times import DAY, HOUR, MINUTE
from tests.fakes.github.faults import as_json

CHANGES = {
    "merged": lambda pull: pull.merge(),
    "closed": lambda pull: pull.close(),
    "review_requested": lambda pull: pull.request_review("bob"),
    "labeled": lambda pull: pull.label("bug"),
    "renamed": lambda pull: pull.rename("Better"),
    "force_push": lambda pull: pull.push(force=True),
    "convert_to_draft": lambda pull: pull.to_draft(),
}


def role(mirror, pull):
    return mirror.item(pull).summary.turn.role


@pytest.mark.parametrize("kind", CHANGES)
@pytest.mark.parametrize("left", [0, 1])
def test_a_timeline_that_is_cut_silently_loses_no_event(github, mirror, kind, left):
    repo = github.repo()
    pulls = [repo.pull().assign("dave") for _ in range(6)]
    mirror.settle()
    for pull in pulls:
        CHANGES[kind](pull)
    github.world.whole_timelines, github.world.cut_length = 1, left
    mirror.sync()
    assert all(mirror.events(pull, kind) for pull in pulls)


def test_a_cut_that_leaves_no_sign_is_mended_once_another_shows(github, mirror):
    repo = github.repo()
    issues = [repo.issue() for _ in range(14)]
    for issue in issues:
        issue.label("bug").unlabel("bug").comment()
    issues[0].label("kept")
    github.world.whole_timelines = 12
    mirror.sync()
    assert all(mirror.events(issue, "unlabeled") for issue in issues)


def test_whole_timelines_are_not_read_twice(github, mirror):
    pull = github.repo().pull(labels=["bug"])
    mirror.settle()
    for change in CHANGES.values():
        change(pull)
        github.requests.clear()
        github.advance(HOUR)
        mirror.sync()
        assert sum(request.mentions("timelineItems") for request in github.requests) == 1


@pytest.mark.parametrize("how", ["null", "FORBIDDEN"])
def test_an_unreadable_item_costs_only_itself(github, mirror, how):
    pull = github.repo().pull().label("bug")
    review = pull.review(inline=[("a.py", 1, "Unseen"), ("a.py", 2, "Inline")])
    for item in (pull.timeline[-1], pull.comment(body="Unseen"), review.inline[0]):
        item.unreadable = how
    pull.comment(body="Readable")
    for _ in range(2):
        mirror.settle()
        assert sorted(mirror.texts(pull)) == ["Inline", "Readable"]
        pull.touch()


def test_a_stored_comment_that_turns_unreadable_is_kept_and_stops_nothing(github, mirror):
    pull = github.repo().pull()
    comment = pull.comment(body="Kept")
    mirror.settle()
    comment.unreadable = "FORBIDDEN"
    pull.comment(body="New")
    mirror.sync()
    assert mirror.texts(pull) == ["Kept", "New"]


def test_a_thread_with_a_failing_item_is_stored_named_and_completed_later(github, mirror):
    pull = github.repo().pull().label("bug")
    pull.comment(body="Readable")
    failing = pull.timeline[-1]
    failing.unreadable = "INTERNAL"
    for number in range(40):
        pull.rename(f"Title {number}")
    assert "#1 could not be read" in mirror.try_sync()["acme/api"]
    assert mirror.texts(pull) == ["Readable"]
    failing.unreadable = None
    mirror.sync()
    assert mirror.events(pull, "labeled")


@pytest.mark.parametrize("count", [6, 45])
def test_threads_that_fail_every_query_are_named_and_stop_no_other(github, mirror, count):
    repo, other = github.repo(), github.repo("acme/web").issue()
    sound = [repo.issue() for _ in range(5)]
    github.advance(MINUTE)
    poisoned = {repo.issue().id for _ in range(count)}
    github.fail(502, inf, when=lambda request: any(map(request.mentions, poisoned)))
    github.advance(HOUR)
    for _ in range(1 if count < 30 else 2):  # so many in a row pass for an outage at first
        problems = mirror.try_sync("acme/api", "acme/web")
    assert problems.keys() == {"acme/api"} and "#6, #7, #8" in problems["acme/api"]
    assert all(map(mirror.thread, [*sound, other]))


def test_a_diff_too_large_to_list_keeps_the_files_last_known(github, mirror):
    repo = github.repo()
    grown, huge = repo.pull(files=["a.py"]), repo.pull(files=[])
    mirror.settle()
    grown.files = []
    grown.push()
    mirror.sync()
    assert (mirror.thread(grown).files, mirror.thread(huge).files) == (("a.py",), ())


def test_an_older_server_gives_all_that_it_has(github, mirror):
    github.without = ("closingIssuesReferences", "stateReason", "isMinimized", "minimizedReason")
    pull = github.repo().pull()
    pull.comment(body="Kept")
    pull.merge()
    mirror.settle()
    mirror.settle()
    assert mirror.texts(pull) == ["Kept"] and mirror.events(pull, "closed")


def test_a_member_who_is_shown_as_a_stranger_counts_and_a_stranger_does_not(github, mirror):
    repo = github.repo()
    repo.writers = {"bob"}
    by_button, in_words, by_stranger = repo.pull(), repo.pull(), repo.pull()
    by_button.approve("bob", association="NONE")
    in_words.review("bob", body="Reading it now.", association="NONE")
    in_words.comment("bob", "LGTM", association="NONE")
    by_stranger.approve("erin", association="NONE")
    mirror.sync()
    assert [role(mirror, pull) for pull in repo.threads] == ["merge", "merge", "reviewers"]


def test_nobody_who_writes_in_a_private_repository_is_a_stranger(github, mirror):
    pull = github.repo(private=True).pull()
    pull.comment("bob", "LGTM", association="NONE")
    mirror.sync()
    assert role(mirror, pull) == "merge"


def test_nothing_is_ready_to_merge_while_its_conflicts_are_unknown(github, mirror):
    pull = github.repo().pull()
    pull.approve()
    pull.mergeable = "UNKNOWN"
    mirror.settle()
    turn = mirror.item(pull).summary.turn
    assert (turn.role, turn.logins) == ("checks", ())
    pull.mergeable = "MERGEABLE"
    mirror.sync()
    assert role(mirror, pull) == "merge"


@pytest.mark.parametrize("known", ["CONFLICTING", "MERGEABLE"])
def test_what_was_known_of_conflicts_ends_with_its_head(github, mirror, known):
    pull = github.repo().pull()
    pull.mergeable = known
    mirror.settle()
    pull.push()
    pull.approve()
    pull.mergeable = "UNKNOWN"
    mirror.sync()
    assert role(mirror, pull) == "checks" and not mirror.thread(pull).conflicts


def test_an_unknown_merge_is_asked_again_in_seconds_and_an_old_approval_is_no_news(github, mirror):
    pull = github.repo().pull()
    pull.approve()
    pull.mergeable = "UNKNOWN"
    github.advance(DAY)
    mirror.subscribe()
    began = github.now
    github.meanwhile(
        lambda: setattr(pull, "mergeable", "MERGEABLE"), when=lambda _: github.now > began
    )
    mirror.poll()
    assert role(mirror, pull) == "merge" and github.now - began < 10
    assert all(each.at < began for each in mirror.take_changes() if each.what == "ready")


@pytest.mark.parametrize("first_sync", [False, True])
@pytest.mark.parametrize("sign", ["the pull request", "the commit"])
def test_a_merge_not_yet_tied_to_its_commit_is_no_direct_push(github, mirror, first_sync, sign):
    repo = github.repo()
    repo.push("Start")
    pull = repo.pull()
    github.advance(DAY)
    if not first_sync:
        mirror.settle()
    github.world.tie_seconds = 30
    repo.push("Direct")
    if sign == "the commit":
        repo.push("Squashed", pull=pull).via_web = True
        mirror.sync()
        pull.state, pull.closed_at = "MERGED", github.now
    else:
        pull.merge()
    for seconds in (3, MINUTE):
        github.advance(seconds)
        mirror.sync()
    assert [push.headline for push in mirror.repo_events(repo, Push)] == ["Start", "Direct"]


def test_single_sign_on_is_named_where_it_forbids_a_repository(github, mirror):
    error = {"type": "FORBIDDEN", "path": ["a0"], "extensions": {"saml_failure": True}}
    github.fail(lambda _: as_json(200, {"data": {"a0": None}, "errors": [error]}))
    problem = mirror.try_sync()["acme/api"]
    assert "single sign-on" in problem and "Contents" not in problem
