"""The limits of Block Kit that a message or a view can run into."""

import json

from tests.fakes.slack.messages import nodes

MOST_MESSAGE_JSON = 13_000
MOST_VIEW_JSON = 250_000
_MOST_ELEMENTS = {"context": 10, "actions": 25}
_MOST_CHARACTERS = {"value": 2000, "url": 3000, "action_id": 255, "block_id": 255}


class Refusal(Exception):
    """An answer with `ok: false`."""

    def __init__(self, error, **more):
        self.reply = {"ok": False, "error": error, **more}


def check_message(body):
    blocks = body.get("blocks") or []
    if not (blocks or body.get("text")):
        raise Refusal("no_text")
    if len(body.get("text", "")) > 4000:
        raise Refusal("msg_too_long")
    if _size(blocks) > MOST_MESSAGE_JSON:
        raise Refusal("msg_blocks_too_long")
    _check_blocks(blocks, 50, "invalid_blocks")


def check_unfurl(body):
    check_message(body)
    if any(block["type"] == "rich_text" for block in body["blocks"]):
        raise Refusal("invalid_blocks")


def check_view(view):
    if _size(view) > MOST_VIEW_JSON:
        raise Refusal("view_too_large")
    has_inputs = any(block["type"] == "input" for block in view["blocks"])
    if view["type"] == "modal" and (
        len(view["title"]["text"]) > 24 or has_inputs > ("submit" in view)
    ):
        raise Refusal("invalid_arguments")
    _check_blocks(view["blocks"], 100, "invalid_arguments")


def _size(value):
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _check_blocks(blocks, most, error):
    if len(blocks) > most or not all(map(_is_valid, nodes(blocks))):
        raise Refusal(error)


def _is_valid(node):
    kind = node.get("type")
    if any(len(node.get(name, "")) > most for name, most in _MOST_CHARACTERS.items()):
        return False
    if "elements" in node:
        ids = [each["action_id"] for each in node["elements"] if "action_id" in each]
        fits = 0 < len(node["elements"]) <= _MOST_ELEMENTS.get(kind, float("inf"))
        return fits and len(ids) == len(set(ids))
    if kind in ("mrkdwn", "plain_text"):
        return 0 < len(node["text"]) <= 3000
    if kind == "button":
        return len(node["text"]["text"]) <= 75
    if kind == "overflow":
        values = [option["value"] for option in node["options"]]
        return 2 <= len(values) <= 5 and max(map(len, values)) <= 150
    if kind == "checkboxes":
        return len(node["options"]) <= 10
    return kind != "text" or node["text"] != ""
