import re
from dataclasses import replace

import pytest

from bot.features.waits import Deadline
from bot.model.news import Gap
from bot.model.threads import Repo
from bot.render.digest.layout import digest_pages
from bot.text import count_words
from bot.times import DAY
from tests.render.builders import (
    CONTEXT,
    MIDNIGHT,
    happened,
    links,
    news,
    text,
    within_slacks_limits,
)

OBJECTION = "This retries a call that charges the card twice, so it cannot go in as it is."
GIST = (
    "Keeps a journal of confirmed chunks, so that an interrupted upload resumes where it stopped."
)
OLD = MIDNIGHT - 9 * DAY


def flood(count, **fields):
    return news(*(happened(n, body=GIST, **fields) for n in range(1, count + 1)))


def test_what_needs_a_person_comes_before_what_is_done():
    merged = happened(1, ("bo", "merged", ""), opened=OLD, state="merged", closed_at=MIDNIGHT)
    blocked = happened(2, ("cy", "review", OBJECTION, "CHANGES_REQUESTED"), opened=OLD)
    approved = happened(3, ("cy", "review", "LGTM", "APPROVED"), opened=OLD)
    (page,) = digest_pages(news(merged, blocked, approved), CONTEXT)
    assert text(page).splitlines()[1:] == [
        "1 merged",
        "Needs someone",
        "🟢 Ready to merge · Change 3 #3",
        "approved by cy",
        "🟠 ada to revise · Change 2 #2",
        "cy asked for changes",
        f"cy: “{OBJECTION}”",
        "Merged",
        "Change 1 #1 · ada",
    ]


@pytest.mark.parametrize("count", [55, 300, 1000])
@pytest.mark.parametrize("title", ["Retry uploads", "長" * 256])
def test_a_flood_fits_slack_and_drops_nothing(count, title):
    pages = digest_pages(flood(count, title=title), CONTEXT)
    assert len(pages) <= 8
    assert all(map(within_slacks_limits, pages))
    assert count_words(text(pages[0])) <= 400
    numbers = re.findall(r"#(\d+)", "\n".join(map(text, pages)))
    assert set(map(int, numbers)) == set(range(1, count + 1))


def test_what_seven_replies_cannot_hold_is_counted_with_a_link():
    pages = digest_pages(flood(3000), CONTEXT)
    linked = sum("/pull/" in url for url in links(*pages))
    assert len(pages) == 8
    assert all(map(within_slacks_limits, pages))
    assert f"{3000 - linked:,} more did not fit" in text(pages[-1])
    assert any("/issues?q=updated" in url for url in links(pages[-1]))


def test_bumps_and_sweeps_become_one_line_each_and_bots_comments_none():
    bumps = [
        happened(n, author="dependabot[bot]", title=f"Bump left-pad from 1.{n} to 2.0")
        for n in (1, 2)
    ]
    reports = [happened(n, ("ci[bot]", "comment", "Build passed."), opened=OLD) for n in (3, 4)]
    ask = "We are tidying up before the release. Does this still happen on version {}?"
    swept = [happened(n, ("bo", "comment", ask.format(n)), opened=OLD) for n in (5, 6, 7)]
    (page,) = digest_pages(news(*bumps, *reports, *swept), CONTEXT)
    folds = [re.findall(r"#\d", line.text) for line in page.lines if line.kind == "fold"]
    assert sorted(folds) == [["#1", "#2"], ["#5", "#6", "#7"]]
    assert len(page.lines) == 5


def test_other_pull_requests_opened_by_a_bot_are_real_work():
    (page,) = digest_pages(
        news(happened(1, author="intake[bot]", title="Widen cycle lanes")), CONTEXT
    )
    assert "Widen cycle lanes #1 · intake" in text(page)


def test_a_day_of_only_bots_comments_is_no_news():
    assert news(happened(1, ("ci[bot]", "comment", "Build passed."), opened=OLD)).is_empty


def test_an_overdue_review_is_named_once_and_then_weekly():
    item, _ = happened(1, opened=MIDNIGHT, requested=("bo",))
    deadline = Deadline(CONTEXT.workdays, 3)
    days = [
        d
        for d in range(20)
        if deadline.is_reminder_due(item.summary.turn, MIDNIGHT + d * DAY, MIDNIGHT + (d + 1) * DAY)
    ]
    assert days == [3, 10, 17]


def test_overdue_reviews_are_otherwise_counted():
    overdue = [happened(n, opened=OLD, requested=("bo",))[0] for n in range(2, 50)]
    (page,) = digest_pages(news(happened(1), overdue=overdue), CONTEXT)
    assert "48 reviews are overdue" in text(page)
    assert re.findall(r"#\d+", text(page)) == ["#1"]


def test_several_repositories_are_told_apart_by_name():
    web = Repo("R2", "acme/web", "https://github.com/acme/web", private=False)
    (page,) = digest_pages(news(happened(1), happened(1, repo=web)), CONTEXT)
    assert re.findall(r"\w+#1", text(page)) == ["api#1", "web#1"]


def test_a_failing_sync_is_said_instead_of_a_quiet_day():
    gap = Gap("acme/api", "GitHub refused GITHUB_TOKEN.", OLD)
    (page,) = digest_pages(news(gaps=[gap]), CONTEXT)
    assert "not synced since 9 Mar 2024 00:00. GitHub refused GITHUB_TOKEN." in text(page)
    assert "Nothing happened" not in text(page)


def test_an_issue_key_links_to_its_tracker():
    setting = replace(CONTEXT, issue_keys={"API": "https://tracker.example/{key}"})
    (page,) = digest_pages(news(happened(1, title="[API-324] Fix UTF-8 names")), setting)
    assert [url for url in links(page) if "tracker" in url] == ["https://tracker.example/API-324"]
    assert "[API-324] Fix UTF-8 names #1" in text(page)


def test_a_question_that_the_merge_overtook_is_not_quoted():
    talk = ("cy", "comment", "Is there any update on getting this reviewed?"), ("bo", "merged", "")
    (page,) = digest_pages(news(happened(1, *talk, opened=OLD, state="merged")), CONTEXT)
    assert text(page).splitlines()[2:] == ["Merged", "Change 1 #1 · ada"]


def test_nobody_waits_on_a_deleted_account_or_on_a_bots_promise():
    answered = ("ghost", "review", OBJECTION, "CHANGES_REQUESTED"), ("ada", "commit", "")
    greeting = ("agent[bot]", "comment", "I will address all comments on this pull request.")
    first, _ = happened(1, *answered)
    second, _ = happened(2, greeting, author="agent[bot]")
    assert (first.summary.turn.logins, second.summary.turn.role) == ((), "reviewers")


def test_a_reviewer_whose_login_is_part_of_the_reasons_words_is_still_named():
    verdicts = ("ed", "review", "", "APPROVED"), ("cy", "review", "", "CHANGES_REQUESTED")
    (page,) = digest_pages(news(happened(1, *verdicts, opened=OLD)), CONTEXT)
    assert "cy asked for changes · approved by ed" in text(page)


def test_reviewers_whom_the_reason_only_counts_are_named_after_it():
    verdicts = [(login, "review", "", "CHANGES_REQUESTED") for login in ("bo", "cy", "di")]
    (page,) = digest_pages(news(happened(1, *verdicts, opened=OLD)), CONTEXT)
    assert text(page).endswith("bo and 2 others asked for changes · changes asked by cy, di")
