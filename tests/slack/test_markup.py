"""What Slack makes of a text, as Markdown."""

import pytest

from bot.features.acting.markup import as_markdown, rich_as_markdown
from tests.fakes.slack import CAROL
from tests.slack.service import PEOPLE


@pytest.fixture
def bot(service):
    service.boot(PEOPLE)
    return service.bot


@pytest.mark.parametrize(
    ("sent", "markdown"),
    [
        ("<https://e.org/a_(b)|the [docs]>", r"[the \[docs\]](https://e.org/a_%28b%29)"),
        ("<https://e.org/*a*?x=1&amp;y=2>", "https://e.org/*a*?x=1&y=2"),
        ("<http://socket.io|socket.io> `<http://a.py|a.py>`", "socket.io `a.py`"),
        (f"*ask <@{CAROL}|c>*, not <@U0GONE>", "**ask @carol**, not someone"),
        ("<!here> <!subteam^S1|@core>", "here core"),
        ("<#C1|dev> <#C2|12-x> <#G1|>", "#dev 12-x a Slack channel"),
        ("&amp;lt; &lt;@U0CAROL&gt;", "&lt; <@U0CAROL>"),
    ],
)
def test_mrkdwn(bot, sent, markdown):
    assert as_markdown(bot, sent) == markdown


def part(kind, *elements, **more):
    return {"type": f"rich_text_{kind}", "elements": list(elements), **more}


def words(text, **style):
    return {"type": "text", "text": text, "style": style}


def test_rich_text(bot):
    link = {"type": "link", "url": "https://e.org", "text": "docs"}
    mention = {"type": "user", "user_id": CAROL}
    elements = [
        part("quote", words("one\ntwo")),
        part("section", words("Do ", bold=True), words("a<b", code=True), words(" "), mention),
        part("list", part("section", link), style="ordered"),
        part(
            "list",
            part("section", {"type": "broadcast", "range": "here"}),
            style="bullet",
            indent=1,
        ),
        part("preformatted", words("x = *1*\n  y")),
    ]
    assert rich_as_markdown(bot, {"type": "rich_text", "elements": elements}) == (
        "> one\n> two\n\n**Do** `a<b` @carol\n\n1. [docs](https://e.org)\n    - here\n\n"
        "```\nx = *1*\n  y\n```"
    )
