"""What was decided in a thread."""

import re
from collections.abc import Iterator, Sequence

from bot.model.events import Event
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.summary.comment.body import body_of
from bot.summary.comment.cues import Cue
from bot.summary.comment.sentences import Sentence, own_sentences
from bot.summary.thread.talk import human_talk
from bot.summary.worth.standing import is_withdrawn, still_holds

ANSWER_SENTENCES = 3
_SETTLES = re.compile(
    r"""\b(?: decision(?:\ is|\ was|:) | settled\ on | agreed\ (?:on|to|that) | consensus\ is
    | conclusion(?:\ is|:) | we(?:['’]ll|\ will)\ (?:go|use|keep|stay|stick) | went\ with
    | we\ chose | sticking\ with | let['’]?s\ (?:keep|stay|stick) )""",
    re.VERBOSE | re.IGNORECASE,
)
"""A conclusion in words that the cue "decision", which is fitted for digests, does not have."""
_SETTLES_NOTHING = re.compile(
    r"""\b(?: merging | to\ merge | will\ merge | draft(?:ed)? | on\ hold | up\ for\ grabs
    | (?:not|never|\w+n['’]t|once|until|if|be)\ (?:\w+\ ){0,2}(?:decided|agreed|settled) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
"""A step in the procedure, or a decision that is still to come."""
_UNSETTLED: frozenset[Cue] = frozenset(
    {"proposal", "objection", "question", "opinion", "advice", "decision"}
)
"""What a later decision overtakes."""


def decisions(item: Item, events: Sequence[Event], policy: Policy) -> Iterator[tuple[Event, str]]:
    """The comments whose decision stands, latest first, each with the words that state it.

    A discussion's chosen answer comes before all others.
    """
    for event in events:
        if event.id == item.thread.answer and (said := _sentences(event)):
            yield event, _passage(said[:ANSWER_SENTENCES])
    for comment in reversed(human_talk(events, policy)):
        words = _decision_in(comment)
        if words and not is_withdrawn(comment, events) and still_holds(comment, item, events):
            yield comment, words


def overtakes(decision: Event, raised: Event | None) -> bool:
    """Whether it settles what was raised in an event, or else in the thread as a whole."""
    if decision.kind == "review_comment":  # it settles only its own review thread
        return raised is not None and raised.root == decision.root and raised.at < decision.at
    if raised is None or raised.kind == "opened":
        return True
    if raised.kind == "review_comment" or raised.at >= decision.at:
        return False
    return not _UNSETTLED.isdisjoint(raised.reading.cues)


def _decision_in(comment: Event) -> str:
    """Its writer's sentence that states a decision, and the next, which may say which or why."""
    if "decision" not in comment.reading.cues and not _SETTLES.search(comment.body):
        return ""  # most are not worth parsing
    said = _sentences(comment)
    for place, sentence in enumerate(said):
        if _settles(sentence):
            return _passage(said[place : place + 2])
    return ""


def _sentences(comment: Event) -> list[Sentence]:
    return own_sentences(body_of(comment.body, comment.reading.stock).remarks)


def _passage(said: Sequence[Sentence]) -> str:
    return " ".join(each.text for each in said)


def _settles(sentence: Sentence) -> bool:
    if "question" in sentence.cues or _SETTLES_NOTHING.search(sentence.prose):
        return False
    return "decision" in sentence.cues or bool(_SETTLES.search(sentence.prose))
