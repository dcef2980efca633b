"""What the card, the digest and the JSON say of blockers, owners and related pull requests."""

from dataclasses import replace

import pytest

from bot.model.summaries import Blocker, Finding, Policy, Related, Surroundings
from bot.model.threads import Check
from bot.render.card import Card, compact_card, full_card
from bot.render.digest.layout import digest_pages
from bot.render.erasing import without_source
from bot.render.json_format import item_data
from bot.render.terminal import as_plain
from bot.summary.thread.summary import summarize
from bot.times import DAY
from tests.render.builders import API, CONTEXT, MIDNIGHT, happened, links, news, text

OLD = MIDNIGHT - 9 * DAY
APPROVAL = ("cy", "review", "", "APPROVED")
MERGE = ("bo", "merged", "")
LINT = Check("lint", "failing", "https://ci.example/1", "3 errors")


def related(number):
    return Related(f"R1-{number}", number, f"{API.url}/pull/{number}")


def amended(thread, **fields):
    item, events = thread
    return replace(item, summary=replace(item.summary, **fields)), events


def surrounded(thread, **surroundings):
    item, events = thread
    summary = summarize(item.thread, events, Policy(), Surroundings(**surroundings))
    return replace(item, summary=summary), events


def card(thread):
    return full_card(Card(thread[0]), CONTEXT)


def digest(*threads):
    (page,) = digest_pages(news(*threads), CONTEXT)
    return page


@pytest.mark.parametrize("draw", [card, digest])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"checks": "failing", "check_runs": (LINT,)}, "lint failed: 3 errors"),
        ({"checks": "failing"}, "checks failed"),
        ({"checks": "pending", "check_runs": (Check("e2e", "running"),)}, "e2e still running"),
        ({"checks_unknown": True}, "checks unknown"),
        ({"conflicts": True, "base": "main"}, "conflicts with main"),
        ({"merge_state": "behind", "base": "main"}, "behind main"),
        ({"merge_state": "blocked", "base": "main"}, "the rules of main"),
        ({"labels": ("do not merge",)}, "on hold, labelled “do not merge”"),
        ({"title": "[DO NOT MERGE] Try it"}, "its title says not to merge it"),
        ({"in_merge_queue": True}, "queue"),
    ],
)
def test_what_is_in_the_way_is_said_once_and_nothing_reads_as_ready(draw, fields, words):
    shown = text(draw(happened(1, APPROVAL, **fields))).lower()
    assert shown.count(words) == 1
    assert "🟢" not in shown
    assert "ready to merge" not in shown


@pytest.mark.parametrize("draw", [card, digest])
def test_a_failed_check_links_to_its_run(draw):
    assert LINT.url in links(draw(happened(1, checks="failing", check_runs=(LINT,))))


def test_an_optional_checks_failure_is_told_apart_on_the_card():
    runs = LINT, Check("tests", "passing", required=True)
    shown = text(card(happened(1, APPROVAL, checks="failing", check_runs=runs)))
    assert "○ lint failed, but not required" in shown
    assert "✗" not in shown


def test_an_ejection_from_the_queue_is_its_owners_to_fix():
    shown = text(digest(happened(1, APPROVAL, ("queue[bot]", "dequeued", ""))))
    assert "🟠 ada to fix · Change 1 #1\nthrown out of the merge queue" in shown


@pytest.mark.parametrize("draw", [card, digest])
def test_a_hold_says_who_and_why_until_its_comment_is_deleted(draw):
    hold = Blocker("hold", ("bo",), f"{API.url}/pull/1#c7", "Wait for the bank.")
    page = draw(amended(happened(1, APPROVAL, labels=("hold",)), blockers=(hold,)))
    assert "on hold by bo: “Wait for the bank.”" in text(page)
    assert "bank" not in text(without_source(page, "#c7"))


@pytest.mark.parametrize("draw", [card, digest])
def test_a_serious_finding_names_its_tool_until_its_comment_is_deleted(draw):
    finding = Finding("rabbit[bot]", "SQL injection", f"{API.url}/pull/1#c7", serious=True)
    page = draw(amended(happened(1), findings=(finding,)))
    assert "rabbit found: SQL injection" in text(page)
    assert "injection" not in text(without_source(page, "#c7"))


def test_an_agents_pull_request_names_whom_it_works_for():
    merged = happened(1, MERGE, author="agent[bot]", state="merged", closed_at=MIDNIGHT)
    for draw in (card, digest):
        assert "agent for bo" in text(draw(amended(merged, owner="bo")))


def test_only_in_a_private_repository_is_the_owner_asked_to_merge():
    private = happened(1, APPROVAL, repo=replace(API, private=True))
    assert "🟢 ada to merge" in text(digest(private))
    assert "🟢 Ready to merge" in text(digest(happened(1, APPROVAL)))


def above(number, parent, **surroundings):
    thread = happened(number, APPROVAL)
    return surrounded(thread, parent=related(parent), parent_is_open=True, **surroundings)


def test_a_stack_is_one_entry_from_the_bottom_up():
    bottom = happened(5, ("cy", "review", "", "CHANGES_REQUESTED"))
    page = digest(above(1, 3), above(3, 5), bottom)
    heads = [each.text.partition(" #")[0] for each in page.lines if "Change " in each.text]
    assert heads == ["🟠 ada to revise · Change 5", "↳ Change 3", "↳ Change 1"]
    assert [each.kind for each in page.lines].count("entry") == 1


def test_a_stack_holds_together_across_one_without_news():
    bottom = surrounded(happened(1, APPROVAL), children=(related(2),))
    shown = text(digest(above(3, 2), bottom))
    assert "holds up #2" in shown
    assert "↳ Change 3 #3\nstacked on #2" in shown


def test_two_that_are_each_others_base_are_both_told():
    shown = text(digest(above(1, 2), above(2, 1)))
    assert ("Change 1" in shown, "Change 2" in shown) == (True, True)


@pytest.mark.parametrize(("base", "is_told"), [("main", False), ("release-2", True)])
def test_a_merge_says_where_it_went_unless_into_the_default_branch(base, is_told):
    merged = happened(1, MERGE, state="merged", base=base, default_branch="main")
    assert (f"merged into {base}" in text(digest(merged))) is is_told


def test_a_reverted_merge_says_so():
    merged = amended(happened(1, MERGE, state="merged"), reverted_by=related(2))
    compact = compact_card(Card(merged[0]), CONTEXT)
    assert all("reverted by #2" in text(page) for page in (digest(merged), card(merged), compact))
    assert item_data(merged[0], ())["reverted_by"] == 2


def test_what_a_merge_bot_landed_is_merged():
    landed = amended(happened(1, ("bors", "closed", ""), opened=OLD, state="closed"), landed=True)
    assert text(digest(landed)).splitlines()[1:] == ["1 merged", "Merged", "Change 1 #1 · ada"]
    assert "\nMerged " in text(card(landed))


def test_a_bare_approval_is_not_counted_as_no_comments():
    assert "comment" not in text(card(happened(1, APPROVAL)))


def test_the_json_names_the_owner_and_the_blockers():
    item, _ = happened(1, APPROVAL, checks="failing", check_runs=(LINT,))
    data = item_data(item, ())
    assert data["owner"] == "ada"
    assert data["blockers"] == [{"kind": "checks_failing", "names": ["lint"]}]


def test_in_a_pipe_a_line_that_begins_with_a_person_ends_in_its_address():
    (entry,) = (each for each in digest(happened(1, APPROVAL)).lines if each.kind == "entry")
    assert as_plain(entry) == f"🟢 Ready to merge · Change 1 #1  {API.url}/pull/1"


@pytest.mark.parametrize("draw", [card, digest])
def test_a_shortcode_in_a_title_is_an_emoji(draw):
    assert "✨ Add a::b::c #1" in text(draw(happened(1, title=":sparkles: Add a::b::c")))


def test_the_agent_of_a_new_pull_request_is_named_once():
    asked = ("copilot-swe-agent[bot]", "review_requested", "")
    made = happened(
        1, asked, author="copilot-swe-agent[bot]", assignees=("pavel",), requested=("pavel",)
    )
    shown = text(digest(made))
    assert "pavel to review" in shown and shown.count("copilot-swe-agent") == 1
