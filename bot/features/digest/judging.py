"""How much a thread's day matters, and which of its words are worth their space."""

import re
from dataclasses import replace
from math import log2

from bot.model.events import Event
from bot.model.news import Story
from bot.model.readings import AGAINST, IN_FAVOUR
from bot.model.summaries import Quote
from bot.text import clip, count_words

GIST_WIDTH = 140
BARE_APPROVAL_WORDS = 12

PULL_WEIGHT = 1.0
ISSUE_WEIGHT = 0.8
ALARM_WEIGHT = 1.5
"""For an incident, a revert or a security matter."""
TALK_WEIGHT = 0.1
"""For each doubling of the window's comments."""
DEBATE_WEIGHT = 0.12
"""For each doubling of all the comments of a thread that has just ended."""
VOICE_WEIGHT = 0.1
MOST_VOICES = 4
QUOTE_WEIGHT = 0.16
OBJECTION_WEIGHT = 0.36
APPROVAL_WEIGHT = 0.16
DRAFT_PENALTY = 0.3

_NIT = re.compile(r"\W*(?:\w+[ -])?nits?\b", re.IGNORECASE)
_ALARM = re.compile(
    r"^revert\b|\b(?:sev-?[012]|incident|outage|hotfix|vulnerability|cve-\d+)\b", re.IGNORECASE
)


def judged(story: Story) -> Story:
    """The story with its weight, quote and gist."""
    story = replace(story, quote=quote_of(story))
    return replace(story, weight=weight_of(story), gist=gist_of(story))


def weight_of(story: Story) -> float:
    """How much it matters, on the scale of `Story.weight`."""
    thread = story.item.thread
    weight = PULL_WEIGHT if thread.kind == "pull" else ISSUE_WEIGHT
    weight += _talk_weight(story) + _outcome_weight(story)
    if _ALARM.search(" ".join([thread.title, *thread.labels])):
        weight += ALARM_WEIGHT
    if thread.state == "draft":
        weight -= DRAFT_PENALTY
    return weight


def quote_of(story: Story) -> Quote | None:
    """The best quote that is no nit, no bare approval, and not overtaken by the merge."""
    comments = {event.url: event for event in story.talk}
    for quote in story.quotes:
        comment = comments.get(quote.url)
        if comment is None or _NIT.match(quote.text):
            continue
        if not _is_bare_approval(quote, comment) and not _is_overtaken(quote, comment, story):
            return quote
    return None


def gist_of(story: Story) -> str:
    """The gist of a thread that is new or merged. An issue with a quote needs none."""
    has_room = story.item.thread.kind == "pull" or story.quote is None
    if has_room and story.kinds & {"opened", "merged"}:
        return clip(story.item.summary.gist, GIST_WIDTH)
    return ""


def _talk_weight(story: Story) -> float:
    weight = TALK_WEIGHT * log2(1 + len(story.talk))
    weight += VOICE_WEIGHT * min(len(story.voices), MOST_VOICES)
    if story.quote:
        weight += QUOTE_WEIGHT
    return weight


def _outcome_weight(story: Story) -> float:
    """What the end of a long debate, or the window's verdicts, are worth."""
    if story.kinds & {"merged", "closed"}:
        return DEBATE_WEIGHT * log2(1 + story.item.summary.comments)
    stances = {verdict.stance for verdict in story.new_verdicts}
    if stances & AGAINST:
        return OBJECTION_WEIGHT
    if "approved" in stances:
        return APPROVAL_WEIGHT
    return 0


def _is_bare_approval(quote: Quote, comment: Event) -> bool:
    return _sounds_approving(comment) and count_words(quote.text) <= BARE_APPROVAL_WORDS


def _is_overtaken(quote: Quote, comment: Event, story: Story) -> bool:
    """Whether it is a question or an inline remark from before the merge."""
    is_question = "question" in comment.reading.cues and not _sounds_approving(comment)
    if not is_question and not quote.path:
        return False
    merge = next((event for event in story.events if event.kind == "merged"), None)
    return merge is not None and comment.at <= merge.at


def _sounds_approving(comment: Event) -> bool:
    """Whether its verdict or its words approve.

    An inline or dismissed "LGTM" gives no verdict, but is no more worth quoting for that.
    """
    return comment.stance in IN_FAVOUR or comment.reading.stance in IN_FAVOUR
