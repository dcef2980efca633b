"""The layout of what shipped, however much that is."""

import re
from dataclasses import replace

import pytest

from bot.model.repo_events import Release
from bot.model.reports import Coverage, Shipped
from bot.model.summaries import Related
from bot.render.shipped.layout import shipped_pages
from bot.render.shipped.tickets import ticket_of
from bot.times import DAY
from tests.render.builders import API, CONTEXT, MIDNIGHT, happened, text, within_slacks_limits

MERGE, _ = happened(1, state="merged")
COVERED = Coverage([API], MIDNIGHT, MIDNIGHT + DAY, (), 0)


def merge(number):
    title = f"PAY-{number % 90} <!channel> " + "語" * (number % 70)
    url = f"{API.url}/pull/{number}"
    thread = replace(MERGE.thread, id=str(number), number=number, url=url, title=title)
    return replace(MERGE, thread=thread)


def release(number):
    return API, Release(str(number), "ada", MIDNIGHT, f"{API.url}/releases/tag/v{number}", "A name")


@pytest.mark.parametrize(
    ("merges", "releases"), [(0, 0), (1, 11), (34, 1), (35, 0), (120, 10), (500, 300), (5000, 2)]
)
def test_each_merge_is_linked_once_or_counted_within_slacks_limits(merges, releases):
    listed = [merge(number) for number in range(1, merges + 1)]
    shipped = Shipped(COVERED, listed, [release(number) for number in range(releases)])

    pages = shipped_pages(shipped, CONTEXT, most_replies=4)

    spans = [span for page in pages for line in page.lines for span in line.spans]
    linked = [span.url for span in spans if "/pull/" in span.url]
    counted = re.findall(r"([\d,]+) more did not fit", "\n".join(map(text, pages)))
    assert len(pages) <= 5 and all(map(within_slacks_limits, pages))
    assert all(page.lines[-1].kind != "heading" for page in pages)
    assert len(set(linked)) == len(linked) >= min(merges, 500)
    assert len(linked) + sum(int(each.replace(",", "")) for each in counted) == merges
    assert sum("/releases/" in span.url for span in spans) == min(releases, 100)


def test_a_merge_without_its_title_is_still_marked_as_reverted():
    listed = [merge(number) for number in range(1, 451)]
    undone = replace(MERGE.summary, reverted_by=Related("9", 9, f"{API.url}/pull/9"))
    listed[-1] = replace(listed[-1], summary=undone)

    pages = shipped_pages(Shipped(COVERED, listed, []), CONTEXT, most_replies=4)

    assert "Merged and reverted: #450" in "\n".join(map(text, pages))


@pytest.mark.parametrize(
    ("title", "head", "due"),
    [
        ("[PAY-12] Round up", "", "PAY-12"),
        ("Use SHA-256 and UTF-8 for CVE-2024-1234", "patch-1", ""),
        ("Round up", "ada/PAY-12-rounding", "PAY-12"),
        ("Round up for GPT-4", "ada/eng-7_rounding", "ENG-7"),
        ("Move to LLVM-18.1", "node-20", ""),
    ],
)
def test_a_ticket_is_told_from_what_looks_like_one(title, head, due):
    assert ticket_of(replace(MERGE.thread, title=title, head=head), {"ENG"}) == due
