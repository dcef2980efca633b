import pytest

from bot.model.summaries import Policy, Turn, TurnReason
from bot.model.threads import Conversation, Item
from bot.render import turns
from tests.render.builders import API
from tests.summary.builders import comment, event, inline, pull, push, review, summary

OLD = "01d1234" + "0" * 33
QUESTION = "Why is this cached per user?"
APPROVAL = review("bob", 10, "APPROVED")
CHANGES = review("bob", 10, "CHANGES_REQUESTED")


def reason_of(result):
    return turns.reason(Item(API, pull(), result))


def worded(result):
    """Its turn, with the reason as people read it."""
    turn = result.turn
    return turn.role, turn.logins, turn.since, reason_of(result)


def stances(result):
    return [(verdict.login, verdict.stance, verdict.current) for verdict in result.verdicts]


def test_a_new_pull_request_waits_on_those_asked_since_they_were_asked():
    asked = event("review_requested", "assign[bot]", 5, subject="acme/backend")
    result = summary(asked, requested=("acme/backend",))
    assert worded(result) == ("reviewers", ("acme/backend",), 5, "no review yet")


def test_an_old_draft_waits_from_when_it_was_marked_ready():
    assert summary(push(5), event("ready_for_review", "ada", 900)).turn.since == 900


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"state": "draft"}, "still a draft"),
        ({"title": "[WIP] Cache invoices"}, "marked as work in progress"),
        ({"conflicts": True}, "conflicts with main"),
        ({"checks": "failing"}, "checks are failing"),
        ({"labels": ("S-waiting-on-author",)}, "labelled “S-waiting-on-author”"),
    ],
)
def test_unfinished_work_is_the_authors_even_if_approved(fields, reason):
    assert worded(summary(APPROVAL, **fields)) == ("author", ("ada",), 0, reason)


def test_a_push_outdates_a_label():
    labelled = event("labeled", "bob", 5, subject="needs rebase")
    assert summary(labelled, push(9), labels=("needs rebase",)).turn.role == "reviewers"


def test_changes_requested_pass_the_turn_back_and_forth():
    assert worded(summary(CHANGES)) == ("author", ("ada",), 10, "bob asked for changes")
    reason = "ada pushed since the objection from bob"
    assert worded(summary(CHANGES, push(20))) == ("reviewers", ("bob",), 20, reason)


def test_every_review_thread_needs_its_answer():
    asked = [inline("bob", 10, QUESTION), inline("bob", 11, QUESTION)]
    first = inline("ada", 20, "Each has their own prices.", root="e10")
    second = inline("ada", 21, "For the same reason.", root="e11")
    assert reason_of(summary(*asked)) == "2 comments from bob are unanswered"
    assert worded(summary(*asked, first)) == ("author", ("ada",), 11, "bob asked a question")
    result = summary(*asked, first, second)
    assert worded(result) == ("reviewers", ("bob",), 21, "ada replied to bob")


def test_resolved_withdrawn_and_redirected_questions_are_not_owed():
    asked = inline("bob", 10, QUESTION)
    for result in (
        summary(asked, conversations=(Conversation("c", "e10", resolved=True),)),
        summary(asked, inline("bob", 11, "Never mind, I misread.", root="e10")),
        summary(comment("bob", 10, "@eve can you review this?")),
        summary(comment("helper[bot]", 10, QUESTION)),
    ):
        assert result.turn.role == "reviewers"


@pytest.mark.parametrize(
    "promise", ["Will rebase tomorrow.", "好的，我会修改。", "明日対応します。"]
)
def test_a_promise_keeps_the_turn_until_a_push(promise):
    events = [comment("bob", 10, QUESTION), comment("ada", 20, promise)]
    assert worded(summary(*events)) == ("author", ("ada",), 20, "ada promised to follow up")
    assert summary(*events, push(30)).turn.role == "reviewers"


def test_an_approval_survives_a_plain_comment_and_an_open_request():
    later = review("bob", 20, "COMMENTED", "The new names read well.")
    result = summary(APPROVAL, later, inline("bob", 21, "nit: spacing"), requested=("eve",))
    assert worded(result) == ("merge", (), 10, "approved by bob")
    assert stances(result) == [("bob", "approved", True)]


def test_the_branchs_rules_decide_where_there_are_some():
    turn = summary(APPROVAL, requested=("eve",), review_decision="REVIEW_REQUIRED").turn
    assert (turn.role, turn.logins) == ("reviewers", ("eve",))
    stale = review("bob", 10, "APPROVED", sha=OLD)
    assert summary(stale, push(20), review_decision="APPROVED").turn.role == "merge"


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([comment("bob", 10, "Concept ACK")], "no approval yet"),
        ([review("bob", 10, "APPROVED", "Concept ACK")], "no approval yet"),
        ([comment("bob", 10, "LGTM"), push(20)], "the approval by bob predates the last push"),
        (
            [push(4, OLD), push(5), comment("bob", 10, "ACK 01d1234")],
            "the approval by bob predates the last push",
        ),
        ([review("bob", 10, "APPROVED", association="NONE")], "no approval from the project yet"),
        ([review("bob", 10, "DISMISSED", "LGTM")], "the review by bob was dismissed"),
        ([APPROVAL, comment("bob", 20, "Retracting my approval.")], "no approval yet"),
        ([review("helper[bot]", 10, "APPROVED"), comment("ADA", 11, "LGTM")], "no review yet"),
        (
            [comment("eve", 5, "NACK"), push(6), APPROVAL],
            "ada pushed since the objection from eve",
        ),
    ],
)
def test_what_is_not_ready_to_merge_is_stated_as_what_it_is(events, reason):
    result = summary(*events)
    assert (result.turn.role, reason_of(result)) == ("reviewers", reason)


def test_a_dismissed_request_for_changes_blocks_nothing():
    dismissal = event("review_dismissed", "eve", 20, subject="e10")
    result = summary(CHANGES, dismissal, review("eve", 30, "APPROVED"))
    assert (result.turn.role, stances(result)) == ("merge", [("eve", "approved", True)])


def test_the_number_of_approvals_is_configurable():
    two = Policy(approvals=2)
    assert reason_of(summary(APPROVAL, policy=two)) == "approved by bob so far"
    assert summary(APPROVAL, comment("eve", 11, "LGTM"), policy=two).turn.role == "merge"


def test_a_lone_ack_waits_for_the_others_who_were_reviewing():
    ack = comment("bob", 10, "ACK f00d123")
    one = Policy(approvals=1)
    assert summary(ack, policy=one).turn.role == "merge"
    earlier = comment("eve", 2, "ACK 01d1234")
    result = summary(earlier, push(5), ack, requested=("joe",), policy=one)
    assert worded(result) == ("reviewers", ("eve",), 5, "approved by bob so far")


def test_closed_threads_and_most_issues_wait_on_nobody():
    assert summary(CHANGES, state="merged", closed_at=50).turn == Turn("nobody", (), 50)
    assert summary(comment("bob", 9, "This is a bug."), kind="issue").turn.role == "nobody"
    asked = summary(comment("bob", 9, "Which version do you run?"), kind="issue")
    assert worded(asked) == ("author", ("ada",), 9, "bob asked a question")


def test_a_reason_holds_everyone_that_it_is_about_once():
    asked = [
        inline(login, at, QUESTION) for at, login in enumerate(["bob", "eve", "bob", "joe"], 1)
    ]
    result = summary(*asked)
    assert result.turn.reason == TurnReason("unanswered_comments", ("bob", "eve", "joe"), count=4)
    assert reason_of(result) == "4 comments from bob and 2 others are unanswered"
