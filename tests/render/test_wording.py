from typing import get_args

import pytest

from bot.model.alerts import OUTSIDE_THREADS, Alert, QuotedAlert, Reason
from bot.model.readings import Stance
from bot.model.summaries import BlockerKind, Role, TurnReasonKind
from bot.render import blockers, turns
from bot.render.alerts.dm import alert_page
from bot.render.alerts.wording import ACTIONS, VERDICT_ACTIONS
from tests.render.builders import CONTEXT, happened


@pytest.mark.parametrize(
    ("table", "vocabulary"),
    [
        (turns.ROLES, get_args(Role)),
        (turns.WORDING, get_args(TurnReasonKind)),
        ([*ACTIONS, *OUTSIDE_THREADS], get_args(Reason)),
        (VERDICT_ACTIONS, get_args(Stance)),
        ([*blockers.WORDING, "draft", "changes_requested", "review"], get_args(BlockerKind)),
    ],
)
def test_each_table_covers_its_vocabulary(table, vocabulary):
    assert set(table) == set(vocabulary)


@pytest.mark.parametrize(
    ("said", "action"),
    [
        (("review", "", "APPROVED"), "approved"),
        (("review", "Concept ACK", "APPROVED"), "approved the concept"),
        (("review", "LGTM", "CHANGES_REQUESTED"), "asked for changes"),
        (("comment", "NACK"), "objected"),
        (("review", "", "DISMISSED"), "reviewed (since dismissed)"),
        (("review", "LGTM", "DISMISSED"), "reviewed (since dismissed)"),
        (("comment", "Edited: I need another look."), "reviewed"),
    ],
)
def test_a_verdicts_alert_says_what_its_event_amounts_to(said, action):
    item, (_, event) = happened(1, ("bo", *said))
    alert = Alert("U1", item.thread.id, "verdict:1", "verdict", event.at, event.id)
    page = alert_page(item, [QuotedAlert(alert, event)], CONTEXT, muted=False)
    assert page.lines[1].text == f"bo {action}"


def test_the_author_is_not_named_twice():
    item, _ = happened(1, ("ada", "comment", "Will rebase tomorrow."))
    assert turns.reason(item) == "ada promised to follow up"
    assert turns.short_reason(item) == "promised to follow up"


def test_an_author_whose_login_begins_the_reason_takes_nothing_from_it():
    item, _ = happened(1, author="checks", checks="failing")
    assert turns.short_reason(item) == "checks are failing"
