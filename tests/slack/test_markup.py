"""What Slack makes of a text, as Markdown."""

import pytest

from bot.features.acting.markup import as_markdown, rich_as_markdown
from tests.fakes.slack import ADMIN, CAROL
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
        (f"<@{CAROL}>s, <@{CAROL}>-san, <@{CAROL}>/x", "@carol s, @carol -san, @carol /x"),
        (f"_<@{CAROL}>_ <@{CAROL}>'s @<@{CAROL}>", "_@carol_ @carol's @carol"),
        ("@<@U0GONE> @@<!here> @<!subteam^S1|@core>", "someone here core"),
        ("&amp;lt; &lt;@U0CAROL&gt;", "&lt; <@U0CAROL>"),
    ],
)
def test_mrkdwn(bot, sent, markdown):
    assert as_markdown(bot, sent) == markdown


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("@octocat", "octocat"),
        ("&#64;octocat", "64;octocat"),
        ("/approve", "approve"),
        ("[Dana](//e.org) #12", "Dana (//e.org) 12"),
        ("Zoë O'Neil-Ng (she/her)", "Zoë O'Neil-Ng (she/her)"),
    ],
)
def test_the_name_of_someone_without_a_login_is_only_words(bot, slack, name, written):
    slack.people[ADMIN]["profile"]["display_name"] = name
    assert as_markdown(bot, f"<@{ADMIN}>") == written


def test_the_neighbours_of_a_rich_mention_make_no_other_of_it(bot):
    admin, carol = ({"type": "user", "user_id": each} for each in (ADMIN, CAROL))
    section = part("section", carol, words("s and @"), admin)
    assert rich_as_markdown(bot, {"elements": [section]}).count("@") == 1
    assert rich_as_markdown(bot, {"elements": [section]}).startswith("@carol s")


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
