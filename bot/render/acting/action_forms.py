"""The forms for what needs words, names or a second look before it is done on GitHub."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.model.actions import Action, Verb
from bot.model.events import Event
from bot.model.threads import Item
from bot.render import block_kit, forms, phrases
from bot.render.acting import offers
from bot.render.acting.pushes import HEADLINE_WIDTH
from bot.render.acting.results import kept_words
from bot.render.block_kit import Json
from bot.render.comments import own_words, place_link
from bot.render.context import RenderContext
from bot.render.document import Line, Page, Span, joined, line, page
from bot.render.phrases import short_sha
from bot.text import clip

FORM = "act"
"""The name under which these are submitted."""
TEXT, PEOPLE, NAMES, RESOLVE = "text", "people", "names", "resolve"
"""The names of their fields."""
QUOTE_WIDTH = 600
MOST_PEOPLE = 10

ON_A_COMMIT: frozenset[Verb] = frozenset({"approve", "changes"})
_REFUSAL = "refusal:"
_RESOLVING = {"text": forms.plain("Resolve the thread"), "value": RESOLVE}


@dataclass(frozen=True)
class _Form:
    """One form's words. It has those fields that have a label."""

    title: str
    submit: str
    text: str = ""
    people: str = ""
    names: str = ""


_FORMS: dict[Verb, _Form] = {
    "approve": _Form("Approve", "Approve", text="Comment"),
    "changes": _Form("Ask for changes", "Send", text="What should change"),
    "comment": _Form("Comment", "Post", text="Your comment"),
    "reply": _Form("Reply", "Post", text="Your reply"),
    "request": _Form("Request reviewers", "Request", people="People", names="Or logins and teams"),
    "assign": _Form("Assign", "Assign", people="People", names="Or logins"),
    "label": _Form("Label", "Add", names="Labels to add"),
    "close": _Form("Close", "Close it on GitHub"),
}


@dataclass(frozen=True)
class Filled:
    """What a person has put into a form."""

    text: str = ""
    people: Sequence[str] = ()
    names: str = ""
    resolve: bool = False


def read_fields(values: Json) -> Filled:
    """What a submitted form holds."""
    fields = {name: block[name] for name, block in values.items() if name in block}
    return Filled(
        text=fields.get(TEXT, {}).get("value") or "",
        people=fields.get(PEOPLE, {}).get("selected_users") or (),
        names=fields.get(NAMES, {}).get("value") or "",
        resolve=bool(fields.get(RESOLVE, {}).get("selected_options")),
    )


def action_form(action: Action, top: Page, *, can_resolve: bool = False) -> Json:
    """An empty form, below a page that says what it is about. It carries the action."""
    words = _FORMS[action.verb]
    inputs = _inputs(words, needs_text=action.verb != "approve")
    if can_resolve:
        checkbox = {"type": "checkboxes", "options": [_RESOLVING]}
        inputs.append(forms.labelled(RESOLVE, "Then", checkbox))
    form = forms.form(FORM, words.title, [*block_kit.blocks(top), *inputs], words.submit)
    return form | {"close": forms.plain("Cancel"), "private_metadata": offers.as_value(action)}


def covering(form: Json, beneath: str) -> Json:
    """A form that also carries a note of the window beneath it."""
    if not beneath:
        return form
    return form | {"private_metadata": f"{form['private_metadata']}\n{beneath}"}


def carried_by(view: Json) -> tuple[Action, str]:
    """A submitted form's action, and its note of the window beneath it, if any."""
    value, _, beneath = view["private_metadata"].partition("\n")
    return offers.from_value(value), beneath


def refused_form(view: Json, filled: Filled, refusal: Page) -> Json:
    """A submitted form again, with all that was in it, and with why it was not done."""
    kept = [_refilled(block, filled) for block in view["blocks"] if not _is_refusal(block)]
    told = block_kit.blocks(_reason_alone(refusal, filled))
    marked = [block | {"block_id": f"{_REFUSAL}{index}"} for index, block in enumerate(told)]
    same = ("type", "callback_id", "title", "submit", "close", "private_metadata")
    return {name: view[name] for name in same} | {"blocks": [*marked, *kept]}


def subject_page(item: Item, context: RenderContext, *lines: Line) -> Page:
    """What a form is about."""
    title = line(context.linked_title(item), kind="title")
    return page(title, line(item.repo.name, kind="note"), *lines)


def commit_line(item: Item, sha: str, events: Sequence[Event], context: RenderContext) -> Line:
    """The commit that a verdict will be on. A message that is edited may have come to a new one."""
    link = Span(short_sha(sha), f"{item.thread.url}/commits/{sha}")
    commit = next((each for each in events if each.kind == "commit" and each.sha == sha), None)
    if commit is None:
        return line("On commit ", link)
    headline = clip(commit.body, HEADLINE_WIDTH)
    return line(joined([["On commit ", link], f"from {context.age(commit.at)} ago", headline]))


def answered_lines(said: Event | None) -> list[Line]:
    """The words that a reply is to, if any, and their place if that is a review thread."""
    if said is None:
        return []
    speaker = Span(phrases.names([said.actor]), said.url)
    quote = line(speaker, ": ", own_words(said, QUOTE_WIDTH), kind="quote")
    if said.kind == "review_comment":
        return [line("In the review thread on ", place_link(said)), quote]
    return [quote]


def _inputs(words: _Form, *, needs_text: bool) -> list[Json]:
    inputs = []
    if words.text:
        box = {"type": "plain_text_input", "multiline": True}
        hint = {"hint": forms.plain("GitHub's Markdown, with @login to mention someone.")}
        inputs.append(forms.labelled(TEXT, words.text, box, optional=not needs_text) | hint)
    if words.people:
        picker = {"type": "multi_users_select", "max_selected_items": MOST_PEOPLE}
        inputs.append(forms.labelled(PEOPLE, words.people, picker))
    if words.names:
        box = {"type": "plain_text_input"}
        hint = {"hint": forms.plain("As on GitHub, with commas between them.")}
        inputs.append(forms.labelled(NAMES, words.names, box, optional=bool(words.people)) | hint)
    return inputs


def _reason_alone(refusal: Page, filled: Filled) -> Page:
    """Without its subject and the person's text, which the form shows."""
    text = kept_words(Action("comment", text=filled.text))
    lines = [each for each in refusal.lines if each.kind != "detail" and each not in text]
    return replace(refusal, lines=tuple(lines))


def _is_refusal(block: Json) -> bool:
    return str(block.get("block_id", "")).startswith(_REFUSAL)


def _refilled(block: Json, filled: Filled) -> Json:
    if block["type"] != "input":
        return block
    settings: dict[str, tuple[str, object]] = {
        TEXT: ("initial_value", filled.text),
        NAMES: ("initial_value", filled.names),
        PEOPLE: ("initial_users", list(filled.people)),
        RESOLVE: ("initial_options", [_RESOLVING] * filled.resolve),
    }
    setting, value = settings[block["block_id"]]
    element = {name: each for name, each in block["element"].items() if name != setting}
    if value:
        element[setting] = value
    return block | {"element": element}
