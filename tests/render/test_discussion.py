"""What the whole discussion shows of bots, and of a comment without words."""

from dataclasses import replace

from bot.model.summaries import Policy
from bot.render.comments import own_words, reply_page
from bot.render.discussion import discussion_page
from bot.store import threads
from tests.summary.builders import comment, inline

REVIEWER = "lintel-ai[bot]"


def written(make, actor, at, body, **fields):
    return replace(make(actor, at, body, **fields), body=body, has_text=True)


def stored_item(github, mirror):
    pull = github.repo().pull()
    mirror.sync()
    return threads.get(mirror.store, pull.id)


def test_a_reviewing_tools_remarks_are_shown_and_the_rest_is_folded(github, mirror):
    said = [
        written(comment, REVIEWER, 1, "## Walkthrough\nIt sorts the orders."),
        written(inline, REVIEWER, 2, "This read races with the writer."),
        written(inline, REVIEWER, 3, "Nice use of a generator!"),
        written(comment, "codecov[bot]", 4, "Coverage remained the same."),
        written(comment, "bob", 5, "/retest"),
    ]
    page = discussion_page(stored_item(github, mirror), said, Policy(), mirror.bot.context(), 0)
    assert [line.text for line in page.lines[1:]] == [
        "cache.py",
        f"{REVIEWER}: This read races with the writer.",
        f"Not shown: 2 comments by {REVIEWER} · 1 comment by codecov[bot]",
    ]


def test_a_lone_screenshot_is_said_to_be_one(github, mirror):
    picture = written(comment, "bob", 1, "![](https://a.example/b.png)")
    assert own_words(picture, 100) == "(an image)"
    assert reply_page(stored_item(github, mirror), picture, []).lines[-1].text == "(an image)"
