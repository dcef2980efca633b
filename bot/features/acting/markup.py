"""Slack's markup as GitHub's Markdown. The words themselves stay as they were written."""

import re
from functools import cache, partial

from bot.core import Bot
from bot.features.acting.naming import mention_of
from bot.slack.api import Json
from bot.slack.escaping import is_slacks_link, unescaped

_FENCED = re.compile(r"```(.+?)```", re.DOTALL)
_BRACKETED = re.compile(r"<([^<>]+)>")
_INLINE = re.compile(
    r"""
    (?P<code> `[^`\n]+` )
    | <(?P<bracketed> [^<>]+ )>
    | (?<![\w*~\\/]) (?P<mark> [*~] ) (?P<inside> (?![\s*~]) (?: (?!(?P=mark)) . )+ )
      (?<![\s/]) (?P=mark) (?![\w*~])
    | (?<![\w/]) @(?P<crowd> here | channel | everyone ) (?![\w/-])
    """,
    re.VERBOSE,
)
"""Italics are written alike in both."""
_BULLET = re.compile(r"^([ \t]*)[•◦▪]\ufe0e?[ \t]", re.MULTILINE)
_END_OF_QUOTE = re.compile(r"^(&gt;.*\n)(?!&gt;)(?=.)", re.MULTILINE)
"""In Markdown a quote runs on until an empty line."""
_LANGUAGES = (
    "suggestion", "diff", "bash", "sh", "shell", "console", "c", "cpp", "csharp", "css", "go",
    "html", "java", "javascript", "js", "json", "jsx", "kotlin", "php", "py", "python", "rb",
    "ruby", "rust", "sql", "swift", "text", "toml", "ts", "tsx", "typescript", "xml", "yaml", "yml",
)  # fmt: skip
_STYLES = {"code": "`", "bold": "**", "italic": "_", "strike": "~~"}
_START, _END = "\x02", "\x03"
"""They enclose each name until its neighbours are known."""
_STRAY_AT = re.compile(f"(?<!@)@+{_START}")
_RUN_ON = re.compile(rf"(@[\w-]+){_END}(?={_START}?(?:_*[A-Za-z0-9-]|/{_START}?\w))")
_LIST_MARKS = {"bullet": "- ", "ordered": "1. "}


def as_markdown(bot: Bot, mrkdwn: str) -> str:
    """The text of a command or a message, as Slack sends it."""
    writer = _Writer(bot)
    text = ""
    for index, part in enumerate(_FENCED.split(mrkdwn)):
        if index % 2:
            text = _on_new_line(text) + _fenced(writer.plain(part))
        else:
            text += writer.prose(part.removeprefix("\n"))
    return _finished(text)


def as_plain(bot: Bot, mrkdwn: str) -> str:
    """The same for where there is no markup, as in a title."""
    return _finished(_Writer(bot).plain(mrkdwn))


def rich_as_markdown(bot: Bot, block: Json) -> str:
    """A block of rich text, from a message or a form."""
    writer = _Writer(bot)
    text = ""
    previous = ""
    for element in block.get("elements", ()):
        if text and (previous, element["type"]) != ("rich_text_list", "rich_text_list"):
            text += "\n"
        text += writer.block(element).rstrip("\n") + "\n"
        previous = element["type"]
    return _finished(text)


class _Writer:
    """Writes one text. Each person in it is looked up once."""

    def __init__(self, bot: Bot) -> None:
        self._mention = cache(partial(mention_of, bot))

    def prose(self, mrkdwn: str) -> str:
        text = _END_OF_QUOTE.sub(r"\1\n", _BULLET.sub(r"\1- ", mrkdwn))
        return unescaped(_INLINE.sub(self._inline, text))

    def plain(self, mrkdwn: str) -> str:
        return unescaped(self._without_brackets(mrkdwn))

    def block(self, element: Json) -> str:
        inside = element.get("elements", ())
        match element["type"]:
            case "rich_text_list":
                mark = "    " * element.get("indent", 0) + _LIST_MARKS[element["style"]]
                return "\n".join(mark + self.block(each) for each in inside)
            case "rich_text_preformatted":
                return _fenced("".join(map(self._words, inside)))
            case "rich_text_quote":
                return "> " + "".join(map(self._span, inside)).rstrip().replace("\n", "\n> ")
        return "".join(map(self._span, inside))

    def _inline(self, found: re.Match[str]) -> str:
        if found["code"]:
            return self._without_brackets(found["code"])
        if found["mark"]:
            mark = found["mark"] * 2
            return mark + _INLINE.sub(self._inline, found["inside"]) + mark
        if found["crowd"]:
            return _enclosed(found["crowd"])
        target, _, label = found["bracketed"].partition("|")
        if target.startswith(("@", "#", "!")):
            return _enclosed(self._named(target, label))
        return _link(target, label)

    def _without_brackets(self, mrkdwn: str) -> str:
        def unwrap(found: re.Match[str]) -> str:
            target, _, label = found[1].partition("|")
            if target.startswith(("@", "#", "!")):
                return _enclosed(self._named(target, label))
            return label or target

        return _BRACKETED.sub(unwrap, mrkdwn)

    def _named(self, target: str, label: str) -> str:
        """A person, a channel, a group or a date. Only a login means anything on GitHub."""
        if target.startswith("@"):
            return self._mention(target[1:])
        if target.startswith("#"):
            return _channel(label)
        if target.startswith("!subteam"):
            return label.replace("@", "") or "a Slack group"
        return (label or target[1:]).replace("@", "")

    def _span(self, span: Json) -> str:
        text = self._words(span)
        if span["type"] == "link":
            text = _link(span["url"], span.get("text", ""))
        for style, mark in _STYLES.items():
            if span.get("style", {}).get(style):
                text = re.sub(r"\S(?:.*\S)?", rf"{mark}\g<0>{mark}", text)
        return text

    def _words(self, span: Json) -> str:
        match span["type"]:
            case "user":
                return _enclosed(self._mention(span["user_id"]))
            case "channel":
                return _enclosed(_channel(""))
            case "usergroup":
                return _enclosed(self._named("!subteam", ""))
            case "broadcast":
                return _enclosed(span["range"])
            case "emoji":
                return f":{span['name']}:"
        return str(span.get("text") or span.get("url") or span.get("fallback") or "")


def _enclosed(name: str) -> str:
    return f"{_START}{name}{_END}"


def _finished(text: str) -> str:
    """An @ before a name, or letters after a login, would mention a stranger."""
    text = _RUN_ON.sub(r"\1 ", _STRAY_AT.sub(_START, text))
    return text.replace(_START, "").replace(_END, "").strip()


def _channel(name: str) -> str:
    """Slack withholds a private channel's name. On GitHub, `#12` would lead to an issue."""
    if not name:
        return "a Slack channel"
    if name[0].isdigit():
        return name
    return f"#{name}"


def _link(url: str, label: str) -> str:
    if not label:
        return url
    if url == label or is_slacks_link(url, label):
        return label
    address = url.replace("(", "%28").replace(")", "%29").replace(" ", "%20")
    words = re.sub(r"[\[\]]", r"\\\g<0>", label)
    return f"[{words}]({address})"


def _fenced(code: str) -> str:
    """In Slack code may follow its fence at once, where Markdown would read a language."""
    first, _, rest = code.partition("\n")
    if rest.strip() and first in _LANGUAGES:
        return f"```{first}\n{rest.rstrip()}\n```\n"
    lines = code.strip("\n")
    return f"```\n{lines}\n```\n"


def _on_new_line(text: str) -> str:
    if not text or text.endswith("\n"):
        return text
    return text.rstrip(" ") + "\n"
