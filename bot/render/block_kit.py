"""Pages as Block Kit. Others' text goes into rich text, where nothing is markup."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal
from urllib.parse import quote

from bot.render import document
from bot.render.document import Button, Line, LineKind, Page, Span, Style, line

Json = dict[str, Any]

MOST_CHARACTERS = 11_000
"""Of blocks as JSON. Slack's own total is undocumented; it has refused about 11,300 of text."""
MOST_BLOCKS = 46
MOST_TEXT = 3000
LONGEST_URL = 3000
MOST_OPTIONS = 5
"""Of an overflow menu."""
MENU = "menu"
"""A menu's action. The value of each option is a button's action, a space and its value."""

_MOST_BUTTON_LABEL = 75
_MOST_BEFORE_ESCAPING = MOST_TEXT // 6
"""This much text fits even if each of its characters is written like `&amp;`."""
_BLOCK_WRAPPING = 90
"""The characters of JSON that a block adds to its contents."""

_MRKDWN_KINDS: frozenset[LineKind] = frozenset({"note", "fold"})
"""These lines are never rich text, and each takes a block of its own."""
_BOLD_KINDS: frozenset[LineKind] = frozenset({"title", "heading"})
_SPACED_KINDS: frozenset[LineKind] = frozenset({"title", "heading", "entry"})
"""These lines may begin a block, which puts some space above them."""
_RICH_TYPES: dict[LineKind, str] = {
    "title": "rich_text_section",
    "heading": "rich_text_section",
    "text": "rich_text_section",
    "entry": "rich_text_section",
    "bullet": "rich_text_section",
    "detail": "rich_text_section",
    "gist": "rich_text_section",
    "quote": "rich_text_quote",
    "code": "rich_text_preformatted",
}
_DELIMITERS: dict[Style, str] = {"bold": "*", "italic": "_", "code": "`", "": ""}
_EFFECTIVE_DELIMITER = re.compile(r"`|(?<![^\W_])[*_~](?=\S.*[*_~])")
_LOOKALIKES = str.maketrans("*_~`", "∗ˍ∼ˋ")
_DATE = "{date_short_pretty} {time}"

_Named = Literal["channel", "user"]
_SIGILS: dict[_Named, str] = {"channel": "#", "user": "@"}


def message(page: Page) -> Json:
    """A `chat.postMessage` body. What does not fit is cut, with a word to say so."""
    return _body(_spoken(page), blocks(_fitted(page)))


def plain_message(page: Page) -> Json:
    """A `chat.postMessage` body without blocks, for when Slack refuses them."""
    kept = []
    room = MOST_TEXT
    for text in map(mrkdwn, page.lines):
        room -= len(text) + len("\n")
        if room < 0:
            kept.append("… cut short: Slack refused the whole message.")
            break
        kept.append(text)
    return _body("\n".join(kept), []) | {"mrkdwn": True}


def blocks(page: Page, *, rich: bool = True) -> list[Json]:
    """A page's blocks. Unfurls take no rich text, and need `rich=False`."""
    made: list[Json] = []
    previous: LineKind = "heading"
    for each in page.lines:
        if each.kind in _MRKDWN_KINDS or not rich:
            made.append(_mrkdwn_block(each))
        elif made and made[-1]["type"] == "rich_text" and not _stands_apart(each, previous):
            made[-1]["elements"].append(_rich_line(each))
        else:
            made.append({"type": "rich_text", "elements": [_rich_line(each)]})
        made += _row(each.buttons)
        previous = each.kind
    return made + _row(page.buttons)


def paginate(groups: Iterable[Sequence[Line]]) -> Iterator[list[Line]]:
    """The lines of each message, filled in order. A group is split only if it must be."""
    draft = _Draft()
    for group in groups:
        sizes = [_characters(each) for each in group]
        if not draft.has_room_for(group, sum(sizes)):
            yield draft.lines
            draft = _Draft()
        for each, size in zip(group, sizes, strict=True):
            if not draft.has_room_for([each], size):
                yield draft.lines
                draft = _Draft()
            draft.add(each, size)
    if draft.lines:
        yield draft.lines


def pages_of(lines: Sequence[Line]) -> list[Page]:
    """A long list, in as many messages as it needs."""
    return [document.page(*each) for each in paginate([lines])]


def fits(lines: Sequence[Line]) -> bool:
    """Whether one message can hold these lines."""
    first_message = next(paginate([lines]), [])
    return len(first_message) == len(lines)


def first_fitting(drafts: Iterable[Sequence[Line]]) -> Sequence[Line]:
    """The first of ever shorter drafts that one message can hold, or else the last."""
    lines: Sequence[Line] = ()
    for lines in drafts:
        if fits(lines):
            break
    return lines


def escape(text: str) -> str:
    """Text in which Slack will find no link and no mention."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def mrkdwn(each: Line) -> str:
    """A line in Slack's own markup."""
    text = "".join(_mrkdwn_span(span) for span in each.spans)
    if each.kind in ("quote", "code"):
        return "\n".join(f"> {row}" for row in text.split("\n"))
    if each.kind in _BOLD_KINDS:
        return f"*{text}*"
    return text


def _address(span: Span) -> str:
    """A link that Slack takes. Whoever deploys, or reports a check, may give any text for one."""
    url = safe_url(span.url)
    if len(url) > LONGEST_URL:
        return ""
    return url


def safe_url(url: str) -> str:
    """An address without the characters that end a link in mrkdwn or Markdown."""
    return quote(url, safe="%/:?#[]@!$&'*+,;=")


class _Draft:
    """A message that is being filled."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._characters = 0
        self._blocks = 0

    def has_room_for(self, lines: Sequence[Line], characters: int) -> bool:
        """Whether these can be added. An empty draft takes anything: no other has more room."""
        if not self.lines or not lines:
            return True
        if self._characters + characters > MOST_CHARACTERS:
            return False
        return self._blocks + sum(map(_most_blocks, lines)) <= MOST_BLOCKS

    def add(self, each: Line, characters: int) -> None:
        """Append a line of this size."""
        self.lines.append(each)
        self._characters += characters
        self._blocks += _most_blocks(each)


def _stands_apart(each: Line, previous: LineKind) -> bool:
    """Whether it has space above it. Entries of one line each make a close list."""
    if each.kind == "entry":
        return previous not in ("heading", "entry")
    return each.kind == "heading"


def _body(text: str, made: list[Json]) -> Json:
    return {
        "text": text,
        "blocks": made,
        "parse": "none",
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _spoken(page: Page) -> str:
    """A page as bare text, which is all that a phone's notification or a screen reader gets."""
    rows = [line(page.notification).text, *(each.text for each in page.lines)]
    text = escape("\n".join(filter(None, rows)))
    if len(text) <= MOST_TEXT:
        return text
    return re.sub(r"&\w*$", "", text[: MOST_TEXT - 1]) + "…"  # never half an entity


def _fitted(page: Page) -> Page:
    first = next(paginate([page.lines]))
    if len(first) == len(page.lines):
        return page
    return Page((*first, line("… The rest is on GitHub.", kind="note")), page.buttons)


def _characters(each: Line) -> int:
    """The most characters of JSON that a line adds to a message."""
    drawn = mrkdwn(each) if each.kind in _MRKDWN_KINDS else _rich_line(each)
    as_json = json.dumps(drawn, ensure_ascii=False, separators=(",", ":"))
    return len(as_json) + len(",") + _BLOCK_WRAPPING * _most_blocks(each)


def _most_blocks(each: Line) -> int:
    """The most blocks that a line adds to a message."""
    if each.kind in _MRKDWN_KINDS:
        return 2  # its own, and a new one for the rich text after it
    if each.kind in _SPACED_KINDS:
        return 1
    return 0


def _rich_line(each: Line) -> Json:
    is_bold = each.kind in _BOLD_KINDS
    elements = [_rich_span(span, is_bold) for span in each.spans]
    return {"type": _RICH_TYPES[each.kind], "elements": elements}


def _rich_span(span: Span, is_bold: bool) -> Json:
    if span.slack_id:
        named = _named_by(span.slack_id)
        return {"type": named, f"{named}_id": span.slack_id}
    if span.at is not None:
        return {"type": "date", "timestamp": span.at, "format": _DATE, "fallback": span.text}
    element: Json = {"type": "text", "text": span.text}
    if url := _address(span):
        element = {"type": "link", "url": url, "text": span.text}
    if span.style:
        element["style"] = {span.style: True}
    if is_bold:
        element.setdefault("style", {})["bold"] = True
    return element


def _named_by(slack_id: str) -> _Named:
    if slack_id.startswith(("C", "G")):
        return "channel"
    return "user"


def _mrkdwn_block(each: Line) -> Json:
    drawn = mrkdwn(each)
    if len(drawn) > MOST_TEXT:
        drawn = mrkdwn(line(each.text[:_MOST_BEFORE_ESCAPING], "…", kind=each.kind))
    text = {"type": "mrkdwn", "text": drawn, "verbatim": True}
    if each.kind == "note":
        return {"type": "context", "elements": [text]}
    return {"type": "section", "text": text, "expand": True}


def _mrkdwn_span(span: Span) -> str:
    if span.slack_id:
        return f"<{_SIGILS[_named_by(span.slack_id)]}{span.slack_id}>"
    # mrkdwn has no escape for its delimiters, so those that could take effect become look-alikes.
    text = escape(_EFFECTIVE_DELIMITER.sub(_lookalike, span.text))
    if span.at is not None:
        return f"<!date^{span.at}^{_DATE}|{text}>"
    if url := _address(span):
        return f"<{escape(url)}|{text}>"
    delimiter = _DELIMITERS[span.style]
    return f"{delimiter}{text}{delimiter}"


def _lookalike(delimiter: re.Match[str]) -> str:
    return delimiter[0].translate(_LOOKALIKES)


def _row(buttons: Sequence[Button]) -> list[Json]:
    """The block of these buttons, if there are any."""
    elements = [_button(each, index) for index, each in enumerate(buttons) if not each.in_menu]
    if options := [_option(each) for each in buttons if each.in_menu]:
        elements.append({"type": "overflow", "action_id": MENU, "options": options})
    if not elements:
        return []
    return [{"type": "actions", "elements": elements}]


def _option(button: Button) -> Json:
    return {"text": _label(button), "value": f"{button.action} {button.value}"}


def _label(button: Button) -> Json:
    return {"type": "plain_text", "text": button.label[:_MOST_BUTTON_LABEL], "emoji": False}


def _button(button: Button, index: int) -> Json:
    action = button.action
    if action in ("pick", "act"):  # a row can have several, and Slack wants their ids to differ
        action = f"{action}:{index}"
    element = {"type": "button", "text": _label(button), "action_id": action}
    if button.url:
        return element | {"url": button.url}
    return element | {"value": button.value or "-"}
