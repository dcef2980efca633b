"""`pullbrief demo`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.day import play_the_day
from bot.render.digest.layout import digest_pages, whole_digest
from bot.render.document import Page, line, page
from bot.render.json_format import digest_data, item_data
from handlers.terminal import output

FICTION = "This day is fiction: no project, person or comment in it is real."


def show(format: str) -> None:
    with TemporaryDirectory() as folder:
        day = play_the_day(Path(folder, "demo.db"))

    def pages() -> list[Page]:
        if format == "slack":
            first, *rest = digest_pages(day.news, day.context)
            return [page(*first.lines, line(FICTION, kind="note")), *rest, day.card, day.alert]
        return [
            page(line(FICTION, kind="note"), line("── The daily digest ──", kind="heading")),
            *whole_digest(day.news, day.context),
            page(line(f"── /pr {day.item.thread.number} ──", kind="heading")),
            day.card,
            page(line(f"── A DM to {day.reader} ──", kind="heading")),
            day.alert,
        ]

    lookup = item_data(day.item, day.item.summary.quotes)
    alert = [each.text for each in day.alert.lines]
    data = {"note": FICTION, "digest": digest_data(day.news), "lookup": lookup, "alert": alert}
    output.show(format, pages, lambda: data)
