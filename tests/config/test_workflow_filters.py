from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.subscriptions.editing import extended, reduced
from bot.features.subscriptions.wording import parse_wording
from bot.model.subscriptions import Subscription
from bot.render.subscriptions import subscription_line
from config.errors import Mistake
from config.selection import LIVE_KINDS, parse_live
from config.settings import SubscriptionSettings
from config.workflow_filters import WorkflowFilter

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
CLEAN = 'workflows:{name:"Bob\'s CI, {fast}" event:"push","schedule" branch:"release/*"}'
values = st.lists(st.from_regex(r"[a-zA-Z*][a-z/:'{} -]{0,8}[a-z*]", fullmatch=True), unique=True)
tidy_values = values.filter(lambda each: "  " not in "".join(each)).map(tuple)


def subscribed(words):
    base = Subscription("C1", "acme/api", "off", "UTC")
    return extended(base, parse_wording(f"acme/api {words}"), "UTC")


def configured(live):
    return SubscriptionSettings(channel="#dev", repos=["acme/api"], live=live).live


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN,
        "Workflows: { Name: “Bob’s CI, {fast}”, event: push, schedule branch:release/* }",
        'workflows{branch:\'release/*\' event:"push, schedule" name:"Bob\'s CI, {fast}"}.',
        'workflows：｛"name"："Bob\'s CI, {fast}" event:push event:schedule branch:"release/*"｝',
    ],
)
def test_a_workflow_filter_means_the_same_in_slack_and_in_the_config(typed):
    meant = ("pulls", CLEAN, "branches")

    assert subscribed(f"pulls,{typed} and branches").live == meant
    assert configured(f"pulls, {typed} branches") == meant
    assert configured(["pulls", typed, "branches"]) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('workflows:{name:"CI"', "not closed"),
        ('workflows:{name:"CI}', "not closed"),
        ('workflows:{nmae:"CI"}', 'Did you mean "name"'),
        ("workflows:{name: event:push}", '"name:" lacks its value'),
        ("workflows:{name:Nightly build}", "build needs"),
        ('workflows:{"CI"}', "needs a key"),
        ("workflows:CI", "workflows:{…}"),
        ("workflows:{name:" + "x" * 1000 + "}", "1000 characters"),
    ],
)
def test_a_wrong_workflow_filter_is_refused(typed, cause):
    with pytest.raises(Mistake, match=cause):
        subscribed(typed)


def test_live_stands_for_none_of_the_kinds_that_are_asked_for_by_name():
    assert configured(True) == subscribed("live").live == LIVE_KINDS
    assert not {"workflows", "deployments", "discussions", "branches"} & set(LIVE_KINDS)


def test_only_commits_name_branches():
    made = subscribed("commits:dev branches workflows workflows:{branch:main}")

    assert made.branches == {"dev"}
    assert made.workflow_filters == (WorkflowFilter(branch=("main",)),)


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("live", 'branches workflows workflows:{name:"A","B"}'),
        ("workflows", "live commits:dev · branches"),
        ("workflows:{name:b,a}", "live commits:dev · branches workflows"),
    ],
)
def test_unsubscribing_takes_out_what_a_word_stands_for(words, left):
    made = subscribed("live commits:dev branches workflows workflows:{name:A,B}")
    shown = subscription_line(reduced(made, parse_wording(f"acme/api {words}")))

    assert "".join(span.text for span in shown.spans) == f"acme/api · no digest · {left}"


def test_a_workflow_filter_that_is_not_there_cannot_be_taken_out():
    with pytest.raises(Mistake, match="has no workflows"):
        reduced(subscribed("workflows:{name:A}"), parse_wording("acme/api workflows:{name:B}"))


@seeded
@given(st.builds(WorkflowFilter, tidy_values, tidy_values, tidy_values, tidy_values))
def test_a_workflow_filter_reads_back_as_itself(meant):
    made = subscribed(f"{meant} pulls")

    assert made.live == (str(meant), "pulls")
    assert made.workflow_filters == (meant,) or meant == WorkflowFilter()


@seeded
@given(st.lists(st.sampled_from(["name:", "actor：", *"ab\"'“,{}:*_` \n\u200b"]), max_size=10))
def test_whatever_stands_in_the_braces_is_a_mistake_or_reads_back_the_same(typed):
    meant = ()
    with suppress(Mistake):
        meant = parse_live(f"workflows:{{name:{''.join(typed)}}}")
    assert all(parse_live(word) == meant for word in meant)
