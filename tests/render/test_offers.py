"""Which actions are offered to whom, and that they fit into Slack's buttons and menus."""

import random
from dataclasses import replace

import pytest

from bot.model.events import Event
from bot.model.threads import Check, Conversation
from bot.render import block_kit
from bot.render.acting.offers import Reader, from_value, main_verbs, offer_buttons, other_verbs
from bot.render.card import Card, full_card
from tests.fakes.slack.limits import check_message
from tests.render.builders import API, CONTEXT, MIDNIGHT, happened

APPROVAL = ("cy", "review", "", "APPROVED")
OBJECTION = ("cy", "review", "This locks the table.", "CHANGES_REQUESTED")
QUESTION = Event("Q" * 56, "review_comment", "cy", MIDNIGHT, API.url, root="root")
WORKFLOW = {
    "checks": "failing",
    "check_runs": (Check("tests", "failing", f"{API.url}/actions/runs/7/job/8"),),
}
OUTSIDE_CI = {
    "checks": "failing",
    "check_runs": (Check("tests", "failing", "https://ci.example/actions/runs/7"),),
}
ADA, BO, CHANNEL = Reader({"ada"}), Reader({"bo", "acme/core"}), Reader()


def pull(*talk, **fields):
    return happened(1, *talk, **fields)[0]


@pytest.mark.parametrize(
    ("item", "reader", "verbs"),
    [
        (pull(requested=("Bo",)), BO, ["approve", "reply"]),
        (pull(requested=("acme/core",)), BO, ["approve", "reply"]),
        (pull(requested=("acme/core",), author="Bo"), BO, []),
        (pull(requested=("bo",), state="draft"), BO, []),
        (pull(requested=("bo",)), ADA, []),
        (pull(requested=("bo",)), CHANNEL, ["approve"]),
        (pull(requested=("cy",)), replace(BO, ask=QUESTION), ["reply"]),
        (pull(APPROVAL), ADA, ["merge"]),
        (pull(APPROVAL), CHANNEL, ["merge"]),
        (pull(APPROVAL, conflicts=True), ADA, []),
        (pull(APPROVAL, checks="pending"), ADA, []),
        (pull(APPROVAL, checks_unknown=True), ADA, []),
        (pull(APPROVAL, **WORKFLOW), ADA, ["rerun"]),
        (pull(APPROVAL, **OUTSIDE_CI), ADA, []),
        (pull(OBJECTION, **WORKFLOW), ADA, ["reply", "rerun"]),
        (pull(APPROVAL, state="merged", **WORKFLOW), ADA, []),
        (pull(kind="issue"), replace(BO, ask=QUESTION), ["reply"]),
    ],
)
def test_the_buttons_fit_the_moment_and_the_reader(item, reader, verbs):
    assert main_verbs(item, reader) == verbs


@pytest.mark.parametrize(
    ("item", "verbs"),
    [
        (pull(), ["comment", "request", "assign", "label", "merge", "close"]),
        (pull(state="draft"), ["comment", "request", "assign", "label", "close"]),
        (pull(state="closed"), ["comment", "label", "reopen"]),
        (pull(state="merged"), ["comment", "label"]),
        (pull(kind="issue"), ["comment", "assign", "label", "close"]),
    ],
)
def test_the_menu_holds_what_else_an_author_can_do(item, verbs):
    assert other_verbs(item, ADA) == verbs


@pytest.mark.parametrize("seed", range(60))
def test_any_offer_fits_slack_and_names_its_head(seed):
    pick = random.Random(seed).choice
    item = pull(
        *pick([(), (APPROVAL,), (OBJECTION,)]),
        id="P" * 44,
        head_sha="a" * 64,
        kind=pick(["pull", "pull", "issue"]),
        state=pick(["open", "open", "draft", "closed", "merged"]),
        requested=pick([(), ("bo",), ("ada",)]),
        conversations=(Conversation("thread", "root"),),
        **pick([{}, WORKFLOW]),
    )
    reader = replace(pick([ADA, BO, CHANNEL]), ask=pick([None, QUESTION]), knows_head=pick([0, 1]))

    check_message(block_kit.message(full_card(Card(item, reader=reader), CONTEXT)))

    buttons = [each for each in offer_buttons(item, reader) if each.action != "more"]
    actions = [from_value(each.value) for each in buttons]
    assert sum(not each.in_menu for each in buttons) <= 2
    assert not any(each.in_menu and each.action == "do:approve" for each in buttons)
    assert all(each.sha == "a" * 64 for each in actions if each.verb in ("approve", "merge"))
    assert "ada" not in reader.names or "approve" not in [each.verb for each in actions]
