"""The queue and the DMs lead with what their reader is to do, and say why."""

from tests.fakes.slack import ALICE, BOB
from tests.slack.service import PEOPLE, subscription


def _queue(service, user):
    service.start(PEOPLE, subscription())
    return service.command("", user).text.splitlines()


def _refused(service, repo, words="This drops the index on orders."):
    pull = repo.pull("Refused")
    service.wait(60)
    pull.review("carol", "CHANGES_REQUESTED", words)
    return pull


def test_what_needs_the_reader_is_marked_and_comes_first(service, repo):
    repo.pull("Resting").request_review("bob")
    repo.pull("Theirs", author="dave").request_review("alice")
    _refused(service, repo)
    repo.pull("Approved").approve("carol")

    assert _queue(service, ALICE) == [
        "Waiting on you: 2 pull requests, 1 review",
        "🟢 Ready to merge · Approved #4",
        "approved by carol",
        "🟠 Revise · Refused #3",
        "carol asked for changes",
        "carol: “This drops the index on orders.”",
        "🔵 Review · Theirs #2",
        "by dave · +10 −2",
        "Your other pull requests",
        "Resting #1",
        "waiting on bob",
    ]


def test_a_red_check_does_not_hide_a_request_for_changes(service, repo):
    _refused(service, repo).set_checks("FAILURE")

    why = _queue(service, ALICE)[2]
    assert "failed" in why
    assert "carol" in why


def test_a_question_stands_under_the_review_that_it_is_in(service, repo):
    repo.pull("Theirs").request_review("bob").comment("alice", "@bob is the lock still needed?")

    title, *rows = _queue(service, BOB)
    assert title == "Waiting on you: 1 review"
    assert [row for row in rows if "Theirs" in row] == ["🔵 Review · Theirs #1"]
    assert "is the lock still needed?”" in rows[-1]


def test_a_dm_calls_only_on_the_one_whose_turn_it_is(service, slack, repo):
    service.start(PEOPLE, subscription())
    _refused(service, repo, "This drops the index, which @bob needs.")
    service.poll()

    assert slack.messages(ALICE)[0].text.splitlines()[:3] == [
        "Refused #1",
        "🟠 Yours to revise",
        "carol asked for changes",
    ]
    assert "Yours" not in slack.messages(BOB)[0].text
    assert "alice's turn" in slack.messages(BOB)[0].text


def test_a_dm_says_once_that_it_is_ready(service, slack, repo):
    service.start(PEOPLE, subscription())
    repo.pull().approve("carol")
    service.poll()

    assert slack.messages(ALICE)[0].text.lower().count("ready to merge") == 1
