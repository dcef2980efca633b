"""What a reader sees of a message or a view."""

import html
import re
from dataclasses import dataclass, field

_ANGLED = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_BARE_PING = re.compile(r"(?<!\w)@(here|channel|everyone)\b")
_LINES = ("rich_text_section", "rich_text_quote", "rich_text_preformatted", "section", "context")


def nodes(value):
    """Every object in a piece of Block Kit, in reading order."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from nodes(each)


@dataclass(eq=False)
class Shown:
    body: dict

    @property
    def text(self):
        """Without markup or buttons. People and channels appear as @ID and #ID."""
        return "".join(words for words, _ in self._pieces()).strip()

    @property
    def links(self):
        return [target for _, target in self._pieces() if target.startswith("http")]

    @property
    def mentions(self):
        """Whom it would notify: ids, or words such as `here`."""
        pieces = [*self._pieces(), *_mrkdwn(self.body.get("text", ""))]
        pings = (t[1:] for _, t in pieces if t.startswith(("@", "!")) and t[1:5] != "date")
        return list(dict.fromkeys(pings))

    @property
    def buttons(self):
        """By label."""
        found = nodes(self.body.get("blocks"))
        return {node["text"]["text"]: node for node in found if node.get("type") == "button"}

    @property
    def options(self):
        """What choosing each option of its menus would send, by label."""
        found = nodes(self.body.get("blocks"))
        return {
            option["text"]["text"]: {"action_id": menu["action_id"], "selected_option": option}
            for menu in found
            if menu.get("type") == "overflow"
            for option in menu["options"]
        }

    def __repr__(self):
        return f"{type(self).__name__}({self.text!r})"

    def _pieces(self):
        if not self.body.get("blocks"):
            yield from _mrkdwn(self.body.get("text", ""))
        for block in self.body.get("blocks") or ():
            for node in nodes(block) if block["type"] != "actions" else ():
                yield from _read(node)


@dataclass(eq=False, repr=False)
class Message(Shown):
    channel: str = ""
    ts: str = ""
    user: str = ""
    thread_ts: str | None = None
    only_for: str | None = None
    """The one person who sees an ephemeral message."""
    edits: int = 0
    unfurls: dict[str, Shown] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class View(Shown):
    id: str = ""
    below: "View | None" = None
    """The window that it was pushed onto."""

    @property
    def inputs(self):
        return {b["block_id"]: b["element"] for b in self.body["blocks"] if b["type"] == "input"}


def _read(node):
    match node.get("type"):
        case kind if kind in _LINES or kind == "input":
            yield "\n", ""
        case "text" | "plain_text":
            yield node["text"], ""
        case "link":
            yield node.get("text", node["url"]), node["url"]
        case "user":
            yield f"@{node['user_id']}", f"@{node['user_id']}"
        case "broadcast":
            yield f"@{node['range']}", f"!{node['range']}"
        case "channel":
            yield f"#{node['channel_id']}", ""
        case "date":
            yield node["fallback"], ""
        case "mrkdwn":
            yield from _mrkdwn(node["text"])
            if not node.get("verbatim"):
                yield from (("", f"!{word}") for word in _BARE_PING.findall(node["text"]))


def _mrkdwn(text):
    position = 0
    for match in _ANGLED.finditer(text):
        yield html.unescape(text[position : match.start()]), ""
        yield html.unescape(match[2] or match[1]), html.unescape(match[1])
        position = match.end()
    yield html.unescape(text[position:]), ""
