"""What is typed in a DM's thread, as a question. Only its button writes to GitHub."""

from dataclasses import replace

from bot.model.actions import Action, Target, Verb
from bot.model.events import Event
from bot.model.threads import Item
from bot.render import phrases
from bot.render.acting import offers
from bot.render.acting.buttons import once_button
from bot.render.acting.results import subject, written_words
from bot.render.document import Page, Part, Span, code, line, notice, page
from bot.render.phrases import short_sha

_QUESTIONS: dict[Verb, tuple[str, str]] = {
    "approve": ("Approve", "Approve"),
    "changes": ("Ask for changes to", "Ask for changes"),
    "comment": ("Comment on", "Comment"),
    "reply": ("Reply in a review thread of", "Reply"),
    "request": ("Ask {names} to review", "Request"),
    "assign": ("Assign {names} to", "Assign"),
    "label": ("Add {names} to", "Label"),
    "rerun": ("Re-run the failed jobs of", "Re-run"),
    "close": ("Close", "Close"),
    "reopen": ("Reopen", "Reopen"),
    "open": ("Open an issue in", "Open the issue"),
}
"""How each question begins, and its button's label."""


def posting_page(item: Item, said: Event | None, text: str, key: str, *, has_files: bool) -> Page:
    """The Markdown that would be posted in answer to what was said."""
    button = once_button("Reply on GitHub", replace(offers.reply_to(item, said), text=text), key)
    if button.is_too_long:
        reply = offers.button_for("reply", item, offers.Reader(ask=said))
        return page(
            line("That is too long to post from here. Paste it into this form."), buttons=[reply]
        )
    lines = [line("Post this as you, ", _place(item, said), "?"), line(text, kind="code")]
    if has_files:
        lines.append(line("Files are not posted.", kind="note"))
    return page(*lines, buttons=[button])


def command_page(action: Action, target: Target, key: str) -> Page:
    """What a message would do if it was meant as a command."""
    wording, label = _QUESTIONS[action.verb]
    button = once_button(label, action, key)
    if button.is_too_long:
        return notice("If that is a command, send it outside this thread.")
    words = wording.format(names=phrases.names(action.names, len(action.names)))
    lines = [line(words, " ", subject(action, target), "?")]
    if action.sha:
        lines.append(line("On commit ", code(short_sha(action.sha)), kind="detail"))
    return page(*lines, line(written_words(action), kind="code"), buttons=[button])


def _place(item: Item, said: Event | None) -> Part:
    thread = Span(item.name, item.thread.url)
    if said and said.kind == "review_comment":
        whose = phrases.names([said.actor])
        return ["below ", Span(f"{whose}'s review comment", said.url), " on ", thread]
    return ["as a comment on ", thread]
