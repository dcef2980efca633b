"""What leads a digest, what is folded, and what a crowded day leaves to the thread."""

import re
from dataclasses import replace

from bot.model.news import TOP_WEIGHT
from bot.model.summaries import Related
from bot.render.digest.layout import digest_pages
from bot.render.erasing import without_source
from bot.render.json_format import digest_data
from bot.times import DAY
from tests.render.builders import CONTEXT, MIDNIGHT, happened, news, text

OLD = MIDNIGHT - 9 * DAY
GIST = "Keeps a journal of confirmed chunks, so that an upload resumes where it stopped."


def judged(threads, weights=(), **fields):
    """News whose first stories have these weights, and the others a middling one."""
    day = news(*threads)
    given = dict(enumerate(weights))
    stories = [
        replace(story, weight=given.get(index, 1), **fields)
        for index, story in enumerate(day.stories)
    ]
    return replace(day, stories=stories)


def merged(number, **fields):
    return happened(number, ("bo", "merged", ""), opened=OLD, state="merged", **fields)


def numbers(page):
    return [int(number) for number in re.findall(r"#(\d+)", text(page))]


def test_the_three_weightiest_lead_whatever_their_kind():
    threads = [happened(1, requested=("bo",)), merged(2), happened(3, kind="issue"), merged(4)]
    weights = [TOP_WEIGHT + more for more in (0.1, 0.2, 0.3, 0)]
    (page,) = digest_pages(judged(threads, weights), CONTEXT)
    headings = [each.text for each in page.lines if each.kind == "heading"]
    assert (headings, numbers(page)) == (["Top stories", "Merged"], [3, 2, 1, 4])
    assert "Change 2 #2 · ada · merged" in text(page)
    assert "🔵 bo to review · Change 1 #1" in text(page)


def test_a_dull_day_has_no_top_story():
    (page,) = digest_pages(judged([merged(1)], [TOP_WEIGHT - 0.1]), CONTEXT)
    assert "Top stories" not in text(page)


def test_only_a_storys_own_quote_and_gist_are_shown():
    thread = happened(1, ("cy", "comment", "This charges the card twice on a retry."), body=GIST)
    (page,) = digest_pages(judged([thread], quote=None, gist=""), CONTEXT)
    assert not {"quote", "gist"} & {each.kind for each in page.lines}


def test_near_identical_pull_requests_share_an_entry():
    titles = [f"Add type hints to the {name} module" for name in ("auth", "cart", "mail")]
    threads = [merged(n, title=title) for n, title in enumerate(titles, 1)]
    others = [merged(4, title="Add a test to the suite"), merged(5, title=titles[0], author="cy")]
    (page,) = digest_pages(judged(threads + others), CONTEXT)
    assert f"{titles[0]} #1 · ada\nand 2 more like it: #2 #3" in text(page)
    assert [each.kind for each in page.lines].count("entry") == 3


def test_a_lookalike_that_stands_differently_is_not_folded():
    threads = [happened(n, title="Add the type hints", conflicts=n == 3) for n in (1, 2, 3)]
    (page,) = digest_pages(judged(threads), CONTEXT)
    assert "like it" not in text(page)


def test_on_a_crowded_day_the_lesser_get_a_line_and_the_thread_has_them_whole():
    first, *replies = digest_pages(judged(map(merged, range(1, 41)), gist=GIST), CONTEXT)
    assert 0 < text(first).count(GIST) < len(numbers(first))
    assert sum(text(page).count(GIST) for page in (first, *replies)) == 40
    assert text(first).endswith(f"{40 - len(numbers(first))} more in the thread")


def test_a_merge_in_brief_still_says_that_it_was_reverted():
    threads = [merged(n, author="someone-whose-name-is-too-long-to-share") for n in range(1, 30)]
    item, events = threads[13]
    summary = replace(item.summary, reverted_by=Related("R1-99", 99, item.thread.url))
    threads[13] = replace(item, summary=summary), events
    first, *_ = digest_pages(judged(threads, [1.5 - n / 50 for n in range(29)], gist=GIST), CONTEXT)
    assert "Change 13 #13\nChange 14 #14\n" in text(first)
    assert "reverted by #99" in text(first)


def test_those_whom_only_the_thread_needs_are_named_in_the_channel():
    threads = [*map(merged, range(1, 80)), happened(80, requested=("zoe",))]
    first, *_ = digest_pages(judged(threads, [1.8] * 79 + [0]), CONTEXT)
    assert text(first).endswith("more in the thread, some for zoe")


def test_an_overdue_review_begins_with_its_reviewer_and_a_bump_is_not_counted():
    late, _ = happened(1, opened=OLD, requested=("bo",))
    bump, _ = happened(2, opened=OLD, requested=("bo",), author="dependabot[bot]")
    (page,) = digest_pages(news(overdue=[late, bump], reminders=[late]), CONTEXT)
    assert text(page).endswith("🔵 bo to review, 6 days · Change 1 #1\n1 review is overdue")


def test_bots_comments_and_bare_pushes_are_only_in_the_json():
    report = happened(2, ("ci[bot]", "comment", "Build passed."), opened=OLD)
    day = news(merged(1), report, happened(3, ("ada", "commit", ""), opened=OLD))
    data = digest_data(day)
    assert [numbers(page) for page in digest_pages(day, CONTEXT)] == [[1]]
    assert [each["number"] for each in data["bot_comments"] + data["pushed_to"]] == [2, 3]


def test_a_deleted_thread_takes_its_facts_with_it():
    (page,) = digest_pages(judged([happened(1, conflicts=True), merged(2)]), CONTEXT)
    left = without_source(page, "R1-1")
    assert (numbers(left), "conflicts" in text(left)) == ([2], False)
