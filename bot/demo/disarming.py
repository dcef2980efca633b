"""Makes a page safe to post as a sample: it says so, names nobody, and its buttons do nothing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from bot.render import block_kit
from bot.render.block_kit import Json
from bot.render.document import Line, Page, line

SAMPLE = "sample"
"""The action of every button and menu in a sample, and the name of the sample form."""


def sample_message(name: str, page: Page, *, rich: bool = True) -> Json:
    """A `chat.postMessage` body."""
    marked = _marked(name, page)
    body = block_kit.message(marked)
    if not rich:
        body["blocks"] = block_kit.blocks(marked, rich=False)
    return disarmed(body)


def sample_home(page: Page) -> Json:
    """A Home tab."""
    return disarmed({"type": "home", "blocks": block_kit.blocks(_marked("Home", page))})


def disarmed(body: Json) -> Json:
    """A message or a view in which no element leads to a real handler.

    It works on Block Kit, so that no new place for a button on a page can slip past it.
    """
    return dict(_with_sample_actions(body, count()))


def _marked(name: str, page: Page) -> Page:
    mark = line(f"Sample: {name}. The company and its people are fiction.", kind="note")
    lines = (mark, *map(_without_mentions, page.lines))
    return replace(page, lines=lines, notification="")


def _without_mentions(each: Line) -> Line:
    return replace(each, spans=tuple(replace(span, slack_id="") for span in each.spans))


def _with_sample_actions(node: Any, numbers: Iterator[int]) -> Any:
    if isinstance(node, list):
        return [_with_sample_actions(each, numbers) for each in node]
    if not isinstance(node, dict):
        return node
    copied = {key: _with_sample_actions(value, numbers) for key, value in node.items()}
    if "action_id" in copied:
        copied["action_id"] = f"{SAMPLE}:{next(numbers)}"
    return copied
