"""`pullbrief demo`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.day import Showing, play_the_day
from bot.render.digest.layout import digest_pages, whole_digest
from bot.render.document import Page, line, page
from bot.render.json_format import digest_data, item_data
from handlers.terminal import output
from handlers.terminal.formats import Format

FICTION = "This day is fiction: no company, person or comment in it is real."


def show(output_format: Format) -> None:
    """Print the fictional day's digest, lookup and alert."""
    with TemporaryDirectory() as folder:
        day = play_the_day(Path(folder, "demo.db"))
    draw = _slack_messages if output_format is Format.slack else _headed_pages
    output.show(output_format, lambda: draw(day), lambda: _data(day))


def _slack_messages(day: Showing) -> list[Page]:
    digest = digest_pages(day.news, day.context, closing=[line(FICTION, kind="note")])
    return [*digest, day.card, day.alert]


def _headed_pages(day: Showing) -> list[Page]:
    return [
        page(line(FICTION, kind="note"), line("── The daily digest ──", kind="heading")),
        *whole_digest(day.news, day.context),
        page(line(f"── /pr {day.item.thread.number} ──", kind="heading")),
        day.card,
        page(line(f"── A DM to {day.reader} ──", kind="heading")),
        day.alert,
    ]


def _data(day: Showing) -> dict[str, object]:
    return {
        "note": FICTION,
        "digest": digest_data(day.news),
        "lookup": item_data(day.item, day.item.summary.quotes),
        "alert": [each.text for each in day.alert.lines],
    }
