import json
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.features.digest.condensing import condense
from bot.model.events import Event
from bot.model.news import News
from bot.model.summaries import Policy
from bot.model.threads import Item, Repo, Thread
from bot.render import block_kit
from bot.render.context import RenderContext
from bot.summary.comment.reading import read
from bot.summary.thread.summary import summarize
from bot.times import DAY, HOUR

MIDNIGHT = 19_800 * DAY
CONTEXT = RenderContext(MIDNIGHT + DAY, ZoneInfo("UTC"))
API = Repo("R1", "acme/api", "https://github.com/acme/api", private=False)


def happened(number, *talk, repo=API, body="", opened=MIDNIGHT + HOUR, **fields):
    """An item with its events of the day. `talk` holds (actor, kind, text) or (…, state)."""
    url = f"{repo.url}/pull/{number}"
    thread = Thread(
        f"{repo.id}-{number}",
        repo.id,
        number,
        "pull",
        f"Change {number}",
        url,
        "ada",
        "open",
        opened,
        opened,
    )
    thread = replace(thread, **fields)
    events = [Event("0", "opened", thread.author, opened, url, body, reading=read(body))]
    for n, (actor, kind, text, *state) in enumerate(talk, 1):
        details = {
            "state": "".join(state),
            "association": "MEMBER",
            "has_text": bool(text),
            "reading": read(text),
        }
        events.append(
            Event(str(n), kind, actor, MIDNIGHT + 2 * HOUR + n, f"{url}#c{n}", text, **details)
        )
    item = Item(repo, thread, summarize(thread, events, Policy()))
    return item, [event for event in events if event.at >= MIDNIGHT]


def news(*threads, **more):
    repos = list(dict.fromkeys(item.repo for item, _ in threads)) or [API]
    return News(repos, MIDNIGHT, MIDNIGHT + DAY, *condense(threads, Policy(), frozenset()), **more)


def text(page):
    return "\n".join(line.text for line in page.lines)


def links(*pages):
    return {span.url for page in pages for line in page.lines for span in line.spans if span.url}


def within_slacks_limits(page):
    body = block_kit.message(page)
    texts = [block["text"]["text"] for block in body["blocks"] if block["type"] == "section"]
    size = len(json.dumps(body["blocks"], ensure_ascii=False, separators=(",", ":")))
    whole = "The rest is on GitHub" not in json.dumps(body)
    return (
        whole and size < 12_000 and len(body["blocks"]) <= 50 and all(len(t) <= 3000 for t in texts)
    )
