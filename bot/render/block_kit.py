"""Pages as Block Kit. Others' text goes into rich text, where nothing is markup."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import quote

from bot.render import document
from bot.render.document import Button, Line, Page, Span, line

Json = dict[str, Any]

MOST_CHARACTERS = 11_000
"""Of blocks as JSON. Slack's own total is undocumented; it has refused about 11,300 of text."""
MOST_BLOCKS = 46
MOST_TEXT = 3000

_WRAPPING = 90
_RUNS = {"quote": "rich_text_quote", "code": "rich_text_preformatted"}
_MARKS = {"bold": "*", "italic": "_", "code": "`", "": ""}
_MARKER = re.compile(r"`|(?<![^\W_])[*_~](?=\S.*[*_~])")
_LOOKALIKES = str.maketrans("*_~`", "∗ˍ∼ˋ")
_DATE = "{date_short_pretty} {time}"


def message(page: Page) -> Json:
    """A `chat.postMessage` body. What does not fit is cut, with a word to say so."""
    notification = line(page.notification).text or page.lines[0].text
    return _body(escape(notification[:300]), blocks(_fitted(page)))


def plain_message(page: Page) -> Json:
    """For when Slack refuses the blocks."""
    kept, room = [], MOST_TEXT
    for text in map(mrkdwn, page.lines):
        if (room := room - len(text) - 1) < 0:
            kept.append("… cut short: Slack refused the whole message.")
            break
        kept.append(text)
    return _body("\n".join(kept), []) | {"mrkdwn": True}


def blocks(page: Page, *, rich: bool = True) -> list[Json]:
    """Unfurls take no rich text."""
    made: list[Json] = []
    for each in page.lines:
        if each.kind in ("note", "fold") or not rich:
            made.append(_mrkdwn_block(each))
        elif made and made[-1]["type"] == "rich_text" and each.kind != "heading":
            made[-1]["elements"].append(_rich(each))
        else:
            made.append({"type": "rich_text", "elements": [_rich(each)]})
    if page.buttons:
        elements = [_button(button, index) for index, button in enumerate(page.buttons)]
        made.append({"type": "actions", "elements": elements})
    return made


def paginate(groups: Iterable[Sequence[Line]]) -> Iterator[list[Line]]:
    """Fill messages, keeping each group of lines together where it can be."""
    lines: list[Line] = []
    size = count = 0
    for group in groups:
        costs = [_cost(each) for each in group]
        whole = sum(cost[0] for cost in costs), sum(cost[1] for cost in costs)
        for index, (each, cost) in enumerate(zip(group, costs, strict=True)):
            need = cost if index else whole
            if lines and (size + need[0] > MOST_CHARACTERS or count + need[1] > MOST_BLOCKS):
                yield lines
                lines, size, count = [], 0, 0
            lines.append(each)
            size, count = size + cost[0], count + cost[1]
    if lines:
        yield lines


def pages_of(lines: Sequence[Line]) -> list[Page]:
    """A long list, in as many messages as it needs."""
    return [document.page(*each) for each in paginate([lines])]


def fits(lines: Sequence[Line]) -> bool:
    return len(next(paginate([lines]), [])) == len(lines)


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def mrkdwn(each: Line) -> str:
    text = "".join(_mrkdwn_span(span) for span in each.spans)
    if each.kind in ("quote", "code"):
        return "\n".join(f"> {row}" for row in text.split("\n"))
    return f"*{text}*" if each.kind in ("title", "heading") else text


def _body(text: str, made: list[Json]) -> Json:
    quiet = {"parse": "none", "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    return {"text": text, "blocks": made, **quiet}


def _fitted(page: Page) -> Page:
    first = next(paginate([page.lines]))
    if len(first) == len(page.lines):
        return page
    return Page((*first, line("… The rest is on GitHub.", kind="note")), page.buttons)


def _cost(each: Line) -> tuple[int, int]:
    """Characters, and blocks at the most."""
    own_block = each.kind in ("note", "fold")
    drawn = mrkdwn(each) if own_block else _rich(each)
    size = len(json.dumps(drawn, ensure_ascii=False, separators=(",", ":")))
    count = 2 if own_block else each.kind in ("title", "heading")
    return size + 1 + _WRAPPING * count, count


def _rich(each: Line) -> Json:
    strong = each.kind in ("title", "heading")
    elements = [_rich_span(span, strong) for span in each.spans]
    return {"type": _RUNS.get(each.kind, "rich_text_section"), "elements": elements}


def _rich_span(span: Span, strong: bool) -> Json:
    if span.slack_id:
        kind = "channel" if span.slack_id[0] in "CG" else "user"
        return {"type": kind, f"{kind}_id": span.slack_id}
    if span.at is not None:
        return {"type": "date", "timestamp": span.at, "format": _DATE, "fallback": span.text}
    element: Json = {"type": "link", "url": span.url} if span.url else {"type": "text"}
    style = {name: True for name in (span.style, "bold" * strong) if name}
    return element | {"text": span.text} | ({"style": style} if style else {})


def _mrkdwn_block(each: Line) -> Json:
    drawn = mrkdwn(each)
    if len(drawn) > MOST_TEXT:
        drawn = mrkdwn(line(each.text[: MOST_TEXT // 6], "…", kind=each.kind))
    text = {"type": "mrkdwn", "text": drawn, "verbatim": True}
    if each.kind == "note":
        return {"type": "context", "elements": [text]}
    return {"type": "section", "text": text, "expand": True}


def _mrkdwn_span(span: Span) -> str:
    if span.slack_id:
        return f"<{'#' if span.slack_id[0] in 'CG' else '@'}{span.slack_id}>"
    # mrkdwn has no escape for its markers, so those that could take effect become look-alikes.
    text = escape(_MARKER.sub(lambda marker: marker[0].translate(_LOOKALIKES), span.text))
    if span.at is not None:
        return f"<!date^{span.at}^{_DATE}|{text}>"
    if span.url:
        return f"<{escape(safe_url(span.url))}|{text}>"
    return f"{_MARKS[span.style]}{text}{_MARKS[span.style]}"


def safe_url(url: str) -> str:
    """Without the characters that end a link in mrkdwn or Markdown."""
    return quote(url, safe="%/:?#[]@!$&'*+,;=")


def _button(button: Button, index: int) -> Json:
    label = {"type": "plain_text", "text": button.label[:75], "emoji": False}
    target = {"url": button.url} if button.url else {"value": button.value or "-"}
    action = button.action if button.action != "pick" else f"pick:{index}"
    return {"type": "button", "text": label, "action_id": action, **target}
