import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.render import block_kit
from bot.render.card import Card, compact_card, full_card
from bot.render.comments import reply_page
from bot.render.document import Span, line, page
from bot.render.terminal import as_markdown
from tests.render.builders import API, CONTEXT, happened, text

PIECES = [
    *"<>|&*_~`[]()@#\\\n\r\x1b\x07\x9b\u202e ",
    "<!here>",
    "<@U1>",
    "https://evil.example",
    "a",
]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join)


def card_with(words, draw=full_card):
    said = ("bo", "comment", f"This breaks the release build: {words}")
    item, _ = happened(1, said, title=words, labels=(words,), base=words)
    return draw(Card(item), CONTEXT)


def mrkdwn_texts(value):
    if isinstance(value, dict) and value.get("type") == "mrkdwn":
        assert value["verbatim"]
        yield value["text"]
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from mrkdwn_texts(inner)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(hostile)
def test_no_text_becomes_a_ping_a_link_or_a_terminal_code(words):
    card = card_with(words)
    unfurl = block_kit.blocks(card_with(words, compact_card), rich=False)
    bodies = block_kit.message(card), block_kit.plain_message(card)
    for marked in [*mrkdwn_texts([unfurl, *bodies]), *(body["text"] for body in bodies)]:
        for target in re.findall(r"<([^|>]*)", marked):
            assert target.startswith((API.url, "!date^"))
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", text(card))
    html = MarkdownIt().render(as_markdown([card]))
    assert all(url.startswith(API.url) for url in re.findall(r'(?:href|src)="([^"]*)', html))


@pytest.mark.parametrize(
    "title", ["Use Set<Id> & co", "Fix *args and __init__ in `cli`", ":no-such: <a|b>"]
)
def test_a_title_reaches_slack_as_typed_in_its_link(title):
    link, number = block_kit.message(card_with(title))["blocks"][0]["elements"][0]["elements"]
    assert (link["url"], link["text"], number["text"]) == (f"{API.url}/pull/1", title, " #1")


def test_slack_link_syntax_in_a_code_span_is_shown_literally():
    item, (_, comment) = happened(1, ("bo", "comment", "Write `<https://a.example|b>` there."))
    assert "Write <https://a.example|b> there." in text(reply_page(item, comment, []))


def test_a_cut_in_the_middle_of_code_leaves_no_fence_or_language_tag():
    body = "Try this:\n```python\n" + "x = 1\n" * 200 + "```"
    item, (_, comment) = happened(1, ("bo", "comment", body))
    shown = text(reply_page(item, comment, []))
    assert "```" not in shown
    assert "python" not in shown
    assert 5 < shown.count("\n") <= 21


def test_only_web_addresses_are_linked():
    drawn = block_kit.message(page(line(Span("a", "javascript:alert(1)"))))
    assert "javascript" not in json.dumps(drawn)


def test_a_page_that_is_too_long_is_cut_and_says_so():
    long = page(*(line("word " * 200) for _ in range(100)))
    assert "The rest is on GitHub" in json.dumps(block_kit.message(long))
    assert len(json.dumps(block_kit.message(long)["blocks"])) < 12_000
    assert len(block_kit.plain_message(long)["text"]) < 4000
