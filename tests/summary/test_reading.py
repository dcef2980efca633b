import json
import subprocess
import sys
from dataclasses import asdict
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.summary.comment.cues import CUES, Cue
from bot.summary.comment.markdown import MOST_PARSED
from bot.summary.comment.reading import plain, read, words_to
from bot.text import QUOTE_WIDTH, width

POINT = "The root cause is that the pool is closed twice."


@pytest.mark.parametrize(
    "body",
    [
        f"Hi @ada, thanks for the patch!\n\n{POINT}",
        f"> I think we should close this, because it is wrong.\n\n{POINT}",
        f"```python\nraise Wrong('the root cause')\n```\n{POINT}",
        f"<!-- Say why you think it should be closed -->\n{POINT}",
        f"12:00:01 worker crashed because the pool failed\n\n{POINT}",
        f"{POINT}\n\nSent from my phone, so I should be brief",
        f"<details>\n\nClosing this because the root cause is a bug.\n\n</details>\n\n{POINT}",
        f"~~The root cause is a bug, because it fails.~~\n\n{POINT}",
        f"<del>The root cause is a bug, because it fails.</del> {POINT}",
        "The root cause is that the **pool**\nis `closed` twice.",
    ],
)
def test_the_quote_is_the_authors_own_point(body):
    assert read(body).quote == POINT


@pytest.mark.parametrize(
    ("body", "quote"),
    [
        (
            "你好，谢谢反馈。\n\n原因是缓存没有清理，导致页面空白。",
            "原因是缓存没有清理，导致页面空白。",
        ),
        (
            "ありがとうございます。\n\nこの方式は負荷が高い点に懸念があります。",
            "この方式は負荷が高い点に懸念があります。",
        ),
        (
            "The lock is taken twice. That is why I disagree with this change.",
            "The lock is taken twice. That is why I disagree with this change.",
        ),
        (
            f"ACK 1a2b3c4{'d' * 33}\n\nTested the migration on a copy of production.",
            "Tested the migration on a copy of production.",
        ),
        ("We should use Set<Id> & co here.", "We should use Set<Id> & co here."),
        ("Try `<https://a.example|b>` as the input.", "Try <https://a.example|b> as the input."),
        ("The build fails on ARM like so:\n```\nboom\n```", "The build fails on ARM like so…"),
        ("We should not let \x1b[2J\u202etitles through.", "We should not let [2Jtitles through."),
    ],
)
def test_quotes(body, quote):
    assert read(body).quote == quote


@pytest.mark.parametrize(
    "body", ["Done", "rebased", "Good catch, thanks, fixed.", "cc @bob @eve", "谢谢", "![x](y)", ""]
)
def test_nothing_is_better_than_a_worthless_quote(body):
    assert read(body).quote == ""


def test_every_cue_has_phrases():
    assert set(CUES) | {"question"} == set(get_args(Cue))


def test_a_long_sentence_is_cut_at_a_clause_and_shorter_in_chinese():
    assert read("We should wait, " * 30).quote == ("We should wait, " * 14)[:-2] + "…"
    assert 100 < len(read("我们应该等待，" * 40).quote) <= 120


@pytest.mark.parametrize(
    ("body", "mentions"),
    [
        ("@Bob and @bob, then (@Acme/Backend).", ("bob", "acme/backend")),
        ("请@bob看一下", ("bob",)),
        ("| who |\n|---|\n| **@bob** |", ("bob",)),
        ("<p>@bob</p>", ("bob",)),
        ("`@bob` <code>@bob</code>", ()),
        ("```\n@bob\n```\n\n    @bob", ()),
        ("> @bob said so", ()),
        ("<blockquote>\n\n@bob said so\n\n</blockquote>", ()),
        ("<!-- @bob -->\nthen <!-- @bob -->", ()),
        ("bob@example.com https://example.com/@bob https://example.com/?u=@bob", ()),
    ],
)
def test_mentions(body, mentions):
    assert read(body).mentions == mentions


def test_mentions_are_found_beyond_what_is_parsed():
    filler = "word " * MOST_PARSED
    body = f"{filler}\n```\n@code\n```\n> @quoted\n\n`@span` Is this right, @Bob, do you think?"
    assert read(body).mentions == ("bob",)
    assert words_to(body, "bob") == "Is this right, @Bob, do you think?"


@pytest.mark.parametrize(
    "junk",
    [
        "> " * 5000 + "[" * 20000 + "*a " * 10000,
        "a" * 65000,
        "`" * 30000 + "a" * 30000,
        "\n\n" + "|a" * 1000 + "|\n" + "|-" * 1000 + "|\n" + "a\n" * 9000,
        "\n" + "- " * 30000,
    ],
    ids=["brackets", "one word", "backticks", "table", "nesting"],
)
def test_crafted_markdown_hides_no_mention(junk):
    assert read(f"@bob {junk}").mentions == ("bob",)


@pytest.mark.parametrize(
    ("body", "stance"),
    [
        ("LGTM!", "approved"),
        ("/lgtm", "approved"),
        ("Looks good to me, thanks", "approved"),
        ("Light code review re-ACK 1a2b3c4", "approved"),
        ("utACK", "approved"),
        ("Concept ACK", "concept"),
        ("LGTM once the tests pass", "concept"),
        ("Concept NACK, this doubles the memory.", "objected"),
        ("この変更には反対です。", "objected"),
        ("> LGTM\n\nReally?", None),
        ("~ACK 1a2b3c4~ see below", None),
        ("Not a NACK, only a worry.", None),
        ("Could I get your ACK here?", None),
        ("The server sends an ACK packet.", None),
        ("ack, will fix", None),
        ("The first commit lgtm.", None),
    ],
)
def test_verdicts_in_words(body, stance):
    assert read(body).stance == stance


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("It builds. @bob can you check the index? More later.", "@bob can you check the index?"),
        (
            "The index is gone after a restart.\n\ncc @Bob",
            "The index is gone after a restart. cc @Bob",
        ),
        ("> @bob wrote this\n\n@bob that is the old name.", "@bob that is the old name."),
    ],
)
def test_words_to_a_person(body, words):
    assert words_to(body, "bob") == words


def test_plain_keeps_words_and_drops_markup_and_templates():
    body = (
        "<!-- Fill this in -->\n## Why\nSee [the docs](https://a.example).\n\n> Was it slow?\n\n"
        "```python\nrun()\n```\n- one\n- two\n\n"
        "## Checklist\n- [ ] Tests\n\n## Notes\n_No response_"
    )
    assert plain(body, 500, 20) == [
        ("text", "Why"),
        ("text", "See the docs."),
        ("quote", "Was it slow?"),
        ("code", "run()"),
        ("text", "• one\n• two"),
    ]


def test_plain_is_bounded_by_lines_and_by_characters():
    assert plain("a\n" * 200, 3000, 3) == [("text", "a\na\na…")]
    assert plain("```js\nlet one = 1; let two = 2\n```", 15, 9) == [("code", "let one = 1;…")]


def test_only_reading_loads_the_parser():
    modules = "bot.summary.thread.summary, bot.features.digest.sweeps"
    code = f"import sys, {modules}; print('markdown_it' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


PIECES = [
    "\n", "\n\n", "\r\n", " ", "    ", "> ", "- ", "- [x] ", "# ", "```", "`", "**", "~", "|",
    "|-|", "[", "](", ")", "<!--", "-->", "<details>", "<pre>", "<br>", "&#27;", "&#x202e;",
    "\x01", "\x1b", "@bob", "ACK", "we should wait", ". ", ":", "？", "原因是", "1a2b3c4",
    "https://a.example/b", "/hold", "[^1]", "[^1]: ", ":tada:", "***@***", "From: ", "[P1] ",
]  # fmt: skip
BODIES = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


@seeded
@given(BODIES)
def test_any_body_gives_short_clean_lines(body):
    reading = read(body)
    json.dumps(asdict(reading), ensure_ascii=False).encode()
    for line in (reading.quote, *(gist.text for gist in reading.gists), words_to(body, "bob")):
        assert width(line) <= QUOTE_WIDTH
        assert not any(char < " " or char in "\x7f\u202e" for char in line)


@seeded
@given(BODIES, st.integers(1, 80), st.integers(1, 5))
def test_plain_never_passes_its_bounds(body, characters, lines):
    texts = [text for _, text in plain(body, characters, lines)]
    assert sum(map(len, texts)) <= characters
    assert sum(text.count("\n") + 1 for text in texts) <= lines
    assert not any(char < " " and char != "\n" for char in "".join(texts))


@seeded
@given(BODIES)
def test_what_is_quoted_mentions_nobody_and_gives_no_verdict(body):
    reading = read("\n".join(f"> {line}" for line in body.splitlines()))
    assert (reading.mentions, reading.stance, reading.quote) == ((), None, "")
