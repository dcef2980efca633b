"""An approval is not always the last word, and a remark not always a request."""

import pytest

from bot.model.summaries import Policy, Surroundings
from bot.summary.comment.reading import read
from bot.summary.thread.approval import habit_in
from bot.summary.thread.summary import summarize
from tests.summary.builders import comment, event, inline, pull, push, review, summary

APPROVAL = review("bob", 10, "APPROVED")
RULED = {"review_decision": "APPROVED"}
ACK = comment("bob", 10, "ACK f00d123")
QUEUED = [
    comment("bob", 10, "@bors r+"),
    comment("bors", 11, "📌 Commit f00d123 has been approved by `bob`"),
]
FAILED = [*QUEUED, comment("bors", 20, "💔 Test failed - auto-mac")]


def role(*events, **fields):
    return summary(*events, **fields).turn.role


def by_habit(usual, *events, approvals=None):
    surroundings = Surroundings(usual_approvals=usual)
    return summarize(pull(), events, Policy(approvals=approvals), surroundings).turn


@pytest.mark.parametrize("rules", [{}, RULED])
def test_an_author_who_asks_for_review_again_waits_for_it(rules):
    asked = [APPROVAL, comment("ada", 20, "@eve could you please review the latest updates?")]
    turn = summary(*asked, **rules).turn
    assert (turn.role, turn.logins, turn.since) == ("reviewers", ("eve",), 20)
    assert turn.reason.kind == "asked_after_approval"
    assert role(*asked, review("eve", 30, "APPROVED"), **rules) == "merge"
    assert role(*asked, comment("bob", 30, "Still fine, thanks"), **rules) == "merge"
    assert role(*asked, comment("ada", 30, "This is OK to merge."), **rules) == "merge"


def test_only_a_renewed_request_outweighs_an_approval():
    again = event("review_requested", "ada", 20, subject="bob")
    assert summary(APPROVAL, again, requested=("bob",)).turn.logins == ("bob",)
    assert role(APPROVAL, again) == "merge"
    first = event("review_requested", "ada", 20, subject="eve")
    assert role(APPROVAL, first, requested=("eve",)) == "merge"
    assert role(APPROVAL, comment("ada", 20, "@coderabbitai could you take a look")) == "merge"


@pytest.mark.parametrize(
    "words",
    [
        "r+ with a squash", "r=me after @eve's fix", "LGTM once the column is renamed",
        "After CI passes and that last nit, r=me", "ACK f00d123 modulo the error message",
        "Looks good with the typos fixed", "Approved, provided you add a test",
        "LGTM once CI is green and the docs are in",
    ],
)  # fmt: skip
def test_an_approval_on_terms_is_the_authors_turn_until_they_are_met(words):
    assert role(comment("bob", 10, words)) == "author"
    approval = review("bob", 10, "APPROVED", words)
    assert role(approval, **RULED) == "author"
    assert role(approval, comment("ada", 20, "Thanks!"), **RULED) == "author"
    assert role(approval, comment("ada", 20, "Done."), **RULED) == "merge"
    assert role(approval, push(20), **RULED) == "merge"


@pytest.mark.parametrize(
    "words",
    [
        "LGTM once the tests pass", "LGTM if green", "LGTM after reading it again",
        "Looks good after the latest changes", "LGTM with one nit", "Concept ACK if it is faster",
    ],
)  # fmt: skip
def test_some_terms_ask_nothing_of_the_author(words):
    assert "condition" not in read(words).signals


def test_a_second_opinion_meets_the_terms_that_ask_for_it():
    approval = review("bob", 10, "APPROVED", "LGTM if @eve agrees")
    assert role(approval, **RULED) == "author"
    assert role(approval, review("eve", 20, "APPROVED"), **RULED) == "merge"


def test_an_approvers_question_stands_until_another_approves():
    wondering = review("bob", 10, "APPROVED", "Could this live in the other module?")
    assert role(wondering) == "author"
    assert role(wondering, review("eve", 20, "APPROVED")) == "merge"
    requesting = review("bob", 10, "APPROVED", "Please move this to the other module.")
    assert role(requesting, review("eve", 20, "APPROVED")) == "author"


def test_an_approvers_later_objection_is_not_argued_away():
    doubt = [APPROVAL, comment("bob", 20, "On second thought, I don't think this is safe.")]
    argued = [*doubt, comment("ada", 30, "It is safe enough for now.")]
    assert summary(*argued).turn.logins == ("bob",)
    assert role(*argued) == "reviewers"
    assert role(*argued, comment("bob", 40, "Fair enough.")) == "merge"


def test_a_retry_puts_it_back_into_the_queue_and_never_makes_it_ready():
    assert role(*FAILED) == "author"
    retried = [*FAILED, comment("bob", 30, "@bors retry")]
    assert role(*retried) == "queue"
    assert role(*retried, comment("bors", 40, "💔 Test failed - auto-mac")) == "author"


def test_a_retry_that_the_bot_would_not_obey_changes_nothing():
    assert role(*FAILED, comment("ada", 30, "@bors retry", association="CONTRIBUTOR")) == "author"
    retry = comment("bob", 30, "@bors retry")
    assert role(*QUEUED, comment("bors", 20, "🔒 Merge conflict"), retry) == "author"
    assert role(retry) == "reviewers"


def test_a_request_made_in_a_bots_queue_is_the_authors_turn():
    assert role(*QUEUED, comment("bob", 20, "Oh wait, this needs a rebase")) == "author"
    assert role(comment("eve", 5, "Please add a test."), *QUEUED) == "queue"


@pytest.mark.parametrize(
    ("counts", "usual"),
    [([2] * 4, None), ([2, 3, 2, 2, 2, 0, 0], 2), ([2, 2, 2, 1, 1], None), ([1, 1, 1, 2, 2], 1)],
)
def test_a_habit_takes_several_merges_that_agree(counts, usual):
    assert habit_in(counts) == usual


def test_the_habit_decides_only_where_the_config_is_silent():
    assert by_habit(2, APPROVAL).reason.kind == "usually_two"
    assert by_habit(2, APPROVAL, review("eve", 20, "APPROVED")).role == "merge"
    assert by_habit(2, APPROVAL, approvals=1).role == "merge"
    assert by_habit(None, APPROVAL).role == "merge"


def test_one_sign_off_is_enough_only_where_it_is_known_to_be():
    assert by_habit(None, ACK).role == "reviewers"
    assert by_habit(1, ACK).role == "merge"
    tested = comment("joe", 20, "tACK f00d123", association="NONE")
    assert by_habit(None, ACK, tested).role == "merge"
    assert by_habit(None, tested).role == "reviewers"


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([inline("bob", 10, "A set would be shorter, in case you touch it again.")], "reviewers"),
        ([inline("bob", 10, "No strong opinion, but please add a test.")], "author"),
        ([comment("bob", 10, "The flaky job should be fixed in #12.")], "reviewers"),
        ([comment("bob", 10, "nit: " + "the cache should be bounded, " * 15)], "author"),
        ([comment("bob", 10, "@eve wrote this. " + "Why is it not bounded? " * 15)], "author"),
        ([comment("ada", 10, "Fixed the first. I'll look at the second tomorrow.")], "author"),
    ],
)
def test_what_a_remark_leaves_to_the_author(events, expected):
    assert role(*events) == expected


def test_an_answer_to_the_authors_question_lets_them_go_on():
    answer = comment("bob", 20, "Yes, good idea. " + "That part is the same in both. " * 4)
    assert role(answer) == "reviewers"
    assert role(comment("ada", 10, "Shall I spell it out?"), answer) == "author"


def test_naming_people_is_no_courtesy():
    assert "done" not in read("For @bob and @alice.").signals
    assert "done" in read("Thanks for the review, @bob and @alice.").signals


def test_a_holds_reason_is_in_the_summary():
    held = summary(comment("bob", 10, "Don't merge yet, the migration has not run."))
    assert held.blocker("hold").detail == "Don't merge yet, the migration has not run."
