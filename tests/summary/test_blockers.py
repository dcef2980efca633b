"""What stands between a pull request and its merge, and the turn that follows."""

import random

import pytest

from bot.model.summaries import Blocker, Policy, Surroundings
from bot.model.threads import Check, Conversation, Item
from bot.render import turns
from bot.summary.thread.summary import summarize
from tests.render.builders import API
from tests.summary.builders import HEAD, comment, event, inline, pull, push, review, summary

OLD = "01d1234" + "0" * 33
APPROVAL = review("bob", 10, "APPROVED")
CHANGES = review("bob", 10, "CHANGES_REQUESTED")
RABBIT = "coderabbitai[bot]"
COPILOT = "copilot-swe-agent[bot]"
FINDING = "_⚠️ Potential issue_ | _🔴 Critical_\n\n**SQL injection through the sort parameter.**"
QUEUED = comment("mergify[bot]", 20, "The pull request has been added to the merge queue")
EJECTED = comment("mergify[bot]", 30, "It has been removed from the merge queue: checks failed.")


def stands(*events, **fields):
    result = summary(*events, **fields)
    return result.turn.role, {blocker.kind: list(blocker.names) for blocker in result.blockers}


def role(*events, **fields):
    return summary(*events, **fields).turn.role


def worded(*events, **fields):
    item = Item(API, pull(**fields), summary(*events, **fields))
    return ": ".join(filter(None, [turns.whose_turn(item), turns.short_reason(item)]))


def red(*states, **fields):
    runs = tuple(Check(name, state) for name, state in zip(("tests", "docs"), states, strict=False))
    return {"checks": "failing", "check_runs": runs, **fields}


def base_merge(at):
    return event("commit", "ada", at, sha=HEAD, state="MERGE")


def test_every_blocker_is_listed_and_not_only_the_first():
    assert stands(CHANGES, state="draft", conflicts=True, **red("failing", "running")) == (
        "author",
        {
            "draft": [],
            "conflicts": [],
            "checks_failing": ["tests"],
            "changes_requested": ["bob"],
            "review": ["bob"],
            "checks_running": ["docs"],
        },
    )


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (red("passing", "failing"), ("author", {"checks_failing": ["docs"]})),
        (red("passing", "failing", required_checks=("tests",)), ("merge", {})),
        (red("cancelled", "skipped"), ("merge", {})),
        (red("cancelled", required_checks=("tests",)), ("author", {"checks_failing": ["tests"]})),
        (red("failing", required_checks=("lint",)), ("checks", {"checks_running": ["lint"]})),
        (red(), ("author", {"checks_failing": []})),
        ({"checks": "pending"}, ("checks", {"checks_running": []})),
        ({"checks": "pending", "auto_merge": True}, ("queue", {"checks_running": []})),
        ({"checks_unknown": True}, ("checks", {"checks_unknown": []})),
        ({"checks_unknown": True, "merge_state": "unstable"}, ("checks", {"checks_unknown": []})),
        ({"checks_unknown": True, "merge_state": "clean"}, ("merge", {})),
        ({"merge_state": "behind", "auto_merge": True}, ("author", {"behind": []})),
        ({"merge_state": "blocked"}, ("blocked", {"hold": ["branch rules"]})),
        ({"in_merge_queue": True}, ("queue", {})),
    ],
)
def test_an_approved_pull_request_stands_as_its_checks_and_rules_do(fields, expected):
    assert stands(APPROVAL, **fields) == expected


def test_a_failure_comes_with_its_link_and_title():
    failed = Check("tests", "failing", "https://ci.example/1", "2 failed")
    blocker = summary(checks="failing", check_runs=(failed,)).blocker("checks_failing")
    assert blocker == Blocker("checks_failing", ("tests",), "https://ci.example/1", "2 failed")


def test_being_behind_and_auto_merge_count_only_after_the_review():
    assert role(merge_state="behind") == role(auto_merge=True) == "reviewers"


def test_unknown_conflicts_are_not_said_to_wait_for_review():
    expected = "waiting for checks: approved, not yet tested for conflicts"
    assert worded(APPROVAL, conflicts_unknown=True) == expected


def test_even_a_nit_blocks_where_threads_must_be_resolved():
    events = [inline("bob", 5, "nit: spacing"), APPROVAL]
    fields = {"conversations": (Conversation("c", "e5"),)}
    assert role(*events, **fields) == "merge"
    expected = ("author", {"threads": ["bob"]})
    assert stands(*events, needs_resolved_threads=True, **fields) == expected


@pytest.mark.parametrize(
    "label",
    [
        "do not merge", "DO-NOT-MERGE", "do-not-merge/hold", "⛔ Don't merge", "DoNotMerge", "DNM",
        "status: on hold", "S-blocked", "no-merge", "请勿合并", "マージ禁止",
    ],
)  # fmt: skip
def test_a_label_holds_in_its_usual_spellings(label):
    assert stands(APPROVAL, labels=(label,)) == ("blocked", {"hold": [label]})


@pytest.mark.parametrize(
    "label", ["unblocked", "not blocked", "threshold", "release-blocker", "no merge conflicts"]
)
def test_a_label_that_only_looks_like_a_hold_is_none(label):
    assert role(APPROVAL, labels=(label,)) == "merge"


def test_the_config_adds_hold_labels():
    policy = Policy(hold_labels=("needs qa*",))
    assert role(APPROVAL, labels=("Needs QA sign-off",), policy=policy) == "blocked"
    assert role(APPROVAL, labels=("do not merge",), policy=policy) == "blocked"


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("[DNM] Cache invoices", "blocked"),
        ("Cache invoices (do not merge)", "blocked"),
        ("Don't merge: cache invoices", "blocked"),
        ("Cache invoices DO NOT MERGE", "blocked"),
        ("[On hold] Cache invoices", "blocked"),
        ("🚧 WIP: cache invoices", "author"),
        ("Do not merge empty chunks", "merge"),
        ("fix(hold): release the lock", "merge"),
        ("Wipe the cache", "merge"),
    ],
)
def test_a_title_holds_unless_it_tells_of_the_code(title, expected):
    assert role(APPROVAL, title=title) == expected


def test_a_hold_in_words_outlasts_pushes_and_the_approvals_of_others():
    held = [comment("ada", 2, "Please don't merge this yet."), push(5)]
    approval = review("bob", 10, "APPROVED", "Good to merge.")
    assert stands(*held, approval) == ("blocked", {"hold": ["ada"]})
    assert role(*held, approval, comment("ada", 20, "OK to merge now.")) == "merge"


def test_a_hold_by_command_ends_by_command():
    held = [comment("bob", 5, "/hold"), APPROVAL]
    assert role(*held) == "blocked"
    assert role(*held, comment("joe", 20, "/unhold", association="NONE")) == "blocked"
    assert role(*held, comment("eve", 20, "/unhold")) == "merge"


def test_a_hold_ends_with_the_label_that_stood_for_it():
    hold = comment("eve", 2, "/hold until the load test has run")
    removal = event("unlabeled", "ci-robot", 9000, subject="hold")
    assert role(hold, event("labeled", "ci-robot", 3, subject="hold"), APPROVAL, removal) == "merge"
    unrelated = event("labeled", "joe", 5000, subject="hold")
    assert role(hold, APPROVAL, unrelated, removal) == "blocked"


def test_a_stranger_holds_nothing():
    assert role(APPROVAL, comment("joe", 20, "/hold", association="NONE")) == "merge"


def test_a_review_that_was_asked_for_does_not_wait_for_a_hold():
    expected = ("reviewers", {"review": ["eve"], "hold": ["hold"]})
    assert stands(labels=("hold",), requested=("eve",)) == expected


def test_anyones_r_minus_takes_an_approval_back():
    revoked = [APPROVAL, comment("eve", 20, "@bors r-")]
    assert role(*revoked) == role(*revoked, review_decision="APPROVED") == "reviewers"
    assert role(*revoked, comment("eve", 30, "@bors r+ f00d123")) == "merge"


def test_a_bots_queue_takes_it_and_throws_it_out():
    assert role(APPROVAL, QUEUED) == "queue"
    expected = "ada's turn: removed from the merge queue, as checks failed"
    assert worded(APPROVAL, QUEUED, EJECTED) == expected
    assert "dequeued" not in stands(APPROVAL, QUEUED, EJECTED, push(40))[1]
    assert role(APPROVAL, comment("eve", 20, "It has been added to the merge queue")) != "queue"


@pytest.mark.parametrize(("why", "expected"), [("failed_checks", "author"), ("manual", "merge")])
def test_only_a_removal_by_githubs_queue_itself_is_an_ejection(why, expected):
    assert role(APPROVAL, event("dequeued", "eve", 20, subject=why)) == expected


def test_a_merge_bot_that_closes_it_has_landed_it():
    closed = event("closed", "mergebot", 20)
    assert summary(closed, state="closed", labels=("Merged",)).landed
    assert summary(state="closed", landed_as=HEAD).landed
    assert not summary(closed, state="closed").landed


@pytest.mark.parametrize(
    "no_answer",
    [base_merge(20), comment("ada", 20, "/retest"), event("commit", "pre-commit-ci[bot]", 20)],
)
def test_routine_answers_no_feedback(no_answer):
    assert worded(CHANGES, no_answer) == "ada's turn: bob asked for changes"


def test_merging_the_base_in_answers_a_call_for_that_and_keeps_an_approval():
    assert role(comment("bob", 10, "Please fix the conflicts."), base_merge(20)) == "reviewers"
    assert role(push(5, OLD), review("bob", 10, "APPROVED", sha=OLD), base_merge(20)) == "merge"


def test_a_promise_ends_with_a_later_approval_only():
    assert role(comment("ada", 5, "I'll add an example."), APPROVAL) == "merge"
    assert role(APPROVAL, comment("ada", 20, "I'll add an example.")) == "author"


@pytest.mark.parametrize(
    "events",
    [
        [APPROVAL, comment("eve", 20, "Not an ACK from me.")],
        [APPROVAL, comment("bob", 20, "Not an ACK from me.")],
        [APPROVAL, inline("eve", 20, "This rounds twice.")],
        [review("bob", 10, "APPROVED", "Please regenerate the schema too.")],
    ],
)
def test_an_approval_leaves_room_for_feedback(events):
    assert role(*events) == "author"


def test_a_label_that_asks_for_review_wants_a_second_approval():
    labels = ("review needed",)
    assert role(APPROVAL, labels=labels) == "reviewers"
    assert role(APPROVAL, review("eve", 11, "APPROVED"), labels=labels) == "merge"
    assert role(APPROVAL, labels=labels, review_decision="APPROVED") == "merge"


def test_a_serious_finding_blocks_until_it_is_resolved():
    events = [inline(RABBIT, 5, FINDING), APPROVAL]
    assert stands(*events) == ("author", {"threads": [RABBIT]})
    assert [finding.serious for finding in summary(*events).findings] == [True]
    resolved = summary(*events, conversations=(Conversation("c", "e5", resolved=True),))
    assert (resolved.turn.role, resolved.findings) == ("merge", ())


def test_a_bots_request_for_changes_counts_where_the_branch_counts_it():
    events = [APPROVAL, review(RABBIT, 20, "CHANGES_REQUESTED")]
    turn, blockers = stands(*events, review_decision="CHANGES_REQUESTED")
    assert (turn, blockers["changes_requested"]) == ("author", [RABBIT])
    assert role(*events, review_decision="APPROVED") == "merge"


def test_nobody_is_an_outsider_in_a_private_repository():
    events = [review("bob", 10, "APPROVED", association="NONE")]
    assert summarize(pull(), events, Policy(), Surroundings(private=True)).turn.role == "merge"


def test_an_agents_pull_request_belongs_to_its_assignee_or_first_reviewer():
    asked = event("review_requested", "Copilot", 5, subject="eve")
    assert summary().owner == "ada"
    assert summary(asked, author=COPILOT).owner == "eve"
    assert summary(asked, author=COPILOT, assignees=("Copilot", "joe")).owner == "joe"
    assert summary(author="dependabot[bot]", assignees=("joe",)).owner is None


def test_an_agents_draft_is_its_owners_turn_when_it_is_done_or_stuck():
    def awaited(*events):
        return summary(*events, author=COPILOT, assignees=("eve",), state="draft").turn.logins

    done = event("review_requested", COPILOT, 5, subject="eve")
    stuck = comment(COPILOT, 5, "I am blocked: the key is missing.")
    more = comment("eve", 9, "Please use the staging key.")
    assert awaited(done) == awaited(stuck) == ("eve",)
    assert awaited() == awaited(done, more) == awaited(stuck, more) == (COPILOT,)


@pytest.mark.parametrize("seed", range(5))
def test_whatever_happened_it_is_ready_only_without_blockers(seed):
    chance = random.Random(seed)
    happenings = [
        comment("ada", 2, "/hold"), inline(RABBIT, 3, FINDING), comment("eve", 4, "NACK"), push(5),
        QUEUED, EJECTED, comment("eve", 40, "Why?"), comment("ada", 50, "Will fix."),
    ]  # fmt: skip
    states = [
        ("state", "draft"), ("conflicts", True), ("conflicts_unknown", True), ("checks", "pending"),
        ("checks_unknown", True), ("merge_state", "blocked"), ("labels", ("dnm",)),
    ]  # fmt: skip
    for _ in range(100):
        events = [APPROVAL, *chance.sample(happenings, chance.randrange(4))]
        fields = dict(chance.sample(states, chance.randrange(3)))
        turn, blockers = stands(*sorted(events, key=lambda each: each.at), **fields)
        assert turn == "queue" or (turn == "merge") == (not blockers)
        assert turn != "merge" or not fields


def test_a_hold_command_with_a_reason_outlasts_its_writers_approval():
    held = [comment("bob", 5, "/hold until the load test has run"), APPROVAL]
    assert role(*held) == "blocked"
    assert role(*held, comment("eve", 20, "/unhold since the load test has passed")) == "merge"
