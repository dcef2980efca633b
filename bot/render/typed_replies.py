"""The offer to post what a person has typed under an alert."""

from bot.model.events import Event
from bot.model.threads import Item
from bot.render import offers, phrases
from bot.render.document import Button, Page, Part, Span, line, page


def posting_page(item: Item, said: Event | None, text: str, value: str, *, has_files: bool) -> Page:
    """The Markdown that would be posted. Without a `value`, it is too long for a button."""
    if not value:
        reply = offers.button_for("reply", item, offers.Reader(ask=said))
        return page(
            line("That is too long to post from here. Paste it into this form."), buttons=[reply]
        )
    lines = [line("Post this as you, ", _place(item, said), "?"), line(text, kind="code")]
    if has_files:
        lines.append(line("Files are not posted.", kind="note"))
    return page(*lines, buttons=[Button("Reply on GitHub", "post", value)])


def _place(item: Item, said: Event | None) -> Part:
    thread = Span(item.name, item.thread.url)
    if said and said.kind == "review_comment":
        whose = phrases.names([said.actor])
        return ["below ", Span(f"{whose}'s review comment", said.url), " on ", thread]
    return ["as a comment on ", thread]
