"""What a reader is offered to do about a thread: one or two buttons, and a menu of the rest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.model.actions import Action, Verb
from bot.model.events import Event
from bot.model.threads import Conversation, Item
from bot.render import calls, yours
from bot.render.block_kit import MOST_OPTIONS
from bot.render.document import Button, Line, Span, line
from bot.render.phrases import pushed_since

MOST_BUTTONS = 2

LABELS: dict[Verb, str] = {
    "approve": "Approve…",
    "changes": "Ask for changes…",
    "comment": "Comment…",
    "reply": "Reply",
    "resolve": "Resolve",
    "request": "Request reviewers…",
    "assign": "Assign…",
    "label": "Label…",
    "rerun": "Re-run",
    "close": "Close…",
    "reopen": "Reopen",
    "merge": "Merge…",
}
AT_ONCE: frozenset[Verb] = frozenset({"resolve", "rerun", "reopen"})
"""These need no input, and are easily undone."""
_CALLS_FOR_WORDS = frozenset({"answer", "follow up", "revise"})


@dataclass(frozen=True)
class Reader:
    """Whom a thread is shown to. Without names, that is a whole channel."""

    names: Collection[str] = ()
    """Their logins and teams, in lower case."""
    ask: Event | None = None
    """What a reply of theirs would answer."""
    knows_head: bool = False
    """They were shown this head and no other, so one click approves it. Else a form names it."""

    @property
    def ask_id(self) -> str:
        """The id of what they would answer, if anything."""
        if self.ask is None:
            return ""
        return self.ask.id


def main_verbs(item: Item, reader: Reader) -> list[Verb]:
    """The one or two things that fit the moment and the reader, if any do."""
    fits: dict[Verb, bool] = {
        "merge": item.summary.turn.role == "merge",
        "approve": _is_up_for_review(item, reader),
        "reply": _awaits_words(item, reader),
        "rerun": _has_failed_workflow(item),
    }
    return [verb for verb, does_fit in fits.items() if does_fit][:MOST_BUTTONS]


def other_verbs(item: Item, reader: Reader) -> list[Verb]:
    """All else that can be done, the likelier first."""
    thread = item.thread
    is_open_pull = thread.kind == "pull" and thread.is_open
    main = main_verbs(item, reader)
    possible: dict[Verb, bool] = {
        "approve": may_review(item, reader.names),
        "changes": may_review(item, reader.names),
        "resolve": open_conversation(item, reader.ask) is not None,
        "comment": "reply" not in main or bool(reader.ask and reader.ask.root),
        "rerun": _has_failed_workflow(item),
        "request": is_open_pull,
        "assign": thread.is_open,
        "label": True,
        "merge": is_open_pull and thread.state != "draft" and not thread.in_merge_queue,
        "close": thread.is_open,
        "reopen": item.state == "closed",
    }
    return [verb for verb, is_possible in possible.items() if is_possible and verb not in main]


def offer_buttons(item: Item, reader: Reader | None) -> list[Button]:
    """The buttons and the menu. There are none without a reader, as where acting is off."""
    if reader is None:
        return []
    if item.thread.kind == "discussion":
        return [button_for("comment", item, reader)]
    main = [button_for(verb, item, reader) for verb in main_verbs(item, reader)]
    rest = _other_buttons(item, reader)
    if len(rest) > MOST_OPTIONS:
        more = Button("More…", "more", f"{item.thread.id} {item.thread.head_sha}")
        rest = [*rest[: MOST_OPTIONS - 1], more]
    return main + [replace(button, in_menu=True) for button in rest]


def all_buttons(item: Item, reader: Reader) -> tuple[Button, ...]:
    """A button for everything that can be done, for a window."""
    verbs = [*main_verbs(item, reader), *other_verbs(item, reader)]
    return tuple(button_for(verb, item, reader) for verb in verbs)


def button_for(verb: Verb, item: Item, reader: Reader) -> Button:
    """A button that is tied to the head for which it is drawn."""
    action = Action(verb, item.thread.id, sha=item.thread.head_sha)
    if verb in ("reply", "resolve"):
        action = Action(verb, item.thread.id, comment_id=reader.ask_id)
    if verb == "approve" and reader.knows_head:
        return Button("Approve", "do:approve", as_value(action))
    if verb in AT_ONCE:
        return Button(LABELS[verb], f"do:{verb}", as_value(action))
    return Button(LABELS[verb], f"offer:{verb}", as_value(action))


def push_warning(item: Item, reader: Reader | None, first_head: str) -> Line:
    """For a message that offers to approve or merge another head than it was posted for."""
    if reader is None or first_head in ("", item.thread.head_sha):
        return line()
    if {"approve", "merge"}.isdisjoint(main_verbs(item, reader)):
        return line()
    compare = pushed_since(item, first_head)
    return line("⚠️ New commits since this message was sent: ", Span("see what changed", compare))


def reply_to(item: Item, said: Event | None) -> Action:
    """An answer goes into the review thread where something was said, and is else a comment."""
    if said and said.kind == "review_comment":
        return Action("reply", item.thread.id, comment_id=said.id)
    return Action("comment", item.thread.id)


def as_value(action: Action) -> str:
    """An action without input, in few enough characters for a menu's option."""
    return " ".join([action.verb, action.thread_id, action.sha, action.comment_id]).strip()


def from_value(value: str) -> Action:
    """The action that `as_value` wrote."""
    word, thread_id, sha, comment_id, *_ = [*value.split(" "), "", ""]
    verb = next(verb for verb in LABELS if verb == word)
    return Action(verb, thread_id, sha=sha, comment_id=comment_id)


def may_review(item: Item, names: Collection[str]) -> bool:
    """Whether it is an open pull request, and not by one of these logins."""
    thread = item.thread
    return thread.kind == "pull" and thread.is_open and thread.author.lower() not in names


def open_conversation(item: Item, comment: Event | None) -> Conversation | None:
    """The review thread of an inline comment, unless it is resolved."""
    if comment is None:
        return None
    unresolved = (each for each in item.thread.conversations if not each.resolved)
    return next((each for each in unresolved if each.root == comment.root), None)


def _other_buttons(item: Item, reader: Reader) -> list[Button]:
    wary = replace(reader, knows_head=False)  # a slip in a menu must approve nothing
    return [button_for(verb, item, wary) for verb in other_verbs(item, reader)]


def _is_up_for_review(item: Item, reader: Reader) -> bool:
    """Whether they are asked to review; or any reviewer is awaited, and nothing is put to them."""
    if _is_asked_to_review(item, reader):
        return True
    if item.summary.turn.role != "reviewers" or reader.ask:
        return False
    return may_review(item, reader.names) and not _has_approved(item, reader)


def _is_asked_to_review(item: Item, reader: Reader) -> bool:
    if not may_review(item, reader.names) or item.thread.state == "draft":
        return False
    if _any_among(item.thread.requested, reader.names):
        return True
    return calls.verb(item) == "review" and yours.is_their_move(item, reader.names)


def _has_approved(item: Item, reader: Reader) -> bool:
    verdicts = item.summary.verdicts
    approvers = [each.login for each in verdicts if each.stance == "approved" and each.current]
    return _any_among(approvers, reader.names)


def _awaits_words(item: Item, reader: Reader) -> bool:
    if reader.ask or _is_asked_to_review(item, reader):
        return True
    return yours.is_their_move(item, reader.names) and calls.verb(item) in _CALLS_FOR_WORDS


def _has_failed_workflow(item: Item) -> bool:
    """Only GitHub's own workflows can be run again from here."""
    failed = (check for check in item.thread.check_runs if check.state == "failing")
    runs = f"{item.repo.url}/actions/runs/"
    return item.thread.is_open and any(check.url.startswith(runs) for check in failed)


def _any_among(logins: Sequence[str], names: Collection[str]) -> bool:
    return any(login.lower() in names for login in logins)
