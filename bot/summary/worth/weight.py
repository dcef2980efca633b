"""How much a thread's news matters: 0 for noise, 1 for minor, 2 for a line, 3 for a top story."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import log1p

from bot.model.events import MAINTAINERS, PUSHES, Event
from bot.model.news import TOP_WEIGHT
from bot.model.threads import Item, Thread
from bot.summary.worth.comment_traits import thread_traits
from bot.summary.worth.scorers import Scorer, Traits, chance
from bot.summary.worth.words import tokens
from bot.text import width
from bot.times import DAY

HEAVIEST = 3.0

_SUBJECTS = {
    "something minor": r"""typo|\bdocs?\b|readme|comment|spelling|clean\ ?up|\bnit|minor|editorial
        |format|\blint|rename|unused|chore|style|wording|clarif|translat|\blinks?\b""",
    "tests": r"\btests?\b|\bci\b|fuzz|\bbuild\b",
    "refactoring": r"refactor|move|simplif",
    "something grave": r"""regress|secur|vulnerab|crash|deadlock|leak|corrupt|revert|unsound
        |overflow|use.after|segfault|panic|outage|incident|\brace\b|broken|critical|崩溃""",
    "a feature": r"\bfeat|\badd|implement|support|introduc|\bnew\b|allow|enable",
    "a fix": r"\bfix|\bbug",
    "design": r"rfc|proposal|design|release|breaking|deprecat|stabiliz|\bremove|\bdrop",
    "a question": r"\?|？|question|\bhow\b|help|怎么|如何",
    "routine": r"rollup|backport|bump|^merge|update",
}
"""What a title or a label may be about."""
_ABOUT = {subject: re.compile(pattern, re.X) for subject, pattern in _SUBJECTS.items()}
_DOCUMENT = re.compile(r"\.(?:md|rst|txt)$|docs?/")
_FILES_SAMPLED = 20

_URGENT_TITLE = re.compile(
    r"""^\W*(?:revert|roll\ ?back|hot-?fix|incident|outage|security|sev[ -]?[012]|p0)\b
      (?!\ (?:polic|guid|consid|group|setting|report|template|page|button))
    | \b(?:cve-\d|ghsa-|vulnerabilit|security\ (?:fix|hole|patch)|(?:sql|command)\ injection|xss\b)
    | \b(?:data\ loss|(?:production|prod)\ (?:outage|incident|is\ down))""",
    re.X | re.I,
)
_URGENT_LABEL = re.compile(
    r"(?:^|[:/] ?)(?:incident|outage|security|vulnerability|hotfix|sev(?:erity)?\W?[012]|p0)$", re.I
)
_LEAST_WEIGHT_OF_URGENT = 2.5
"""Set by hand: the labelled projects run no service, so they have next to no incidents."""
_PROPOSAL = re.compile(r"^\W*(?:should\ we|shall\ we|rfc|adr|proposal|decision)\b", re.X | re.I)


def weight_of(item: Item, events: Sequence[Event], talk: Sequence[Event], scorer: Scorer) -> float:
    """The weight that a reader would give to these events of a thread. `talk` is among them."""
    score = scorer.score(news_traits(item, events, talk), title_words(item.thread))
    weight = max(0.0, min(score, HEAVIEST))
    if _is_urgent(item, events):
        room = HEAVIEST - _LEAST_WEIGHT_OF_URGENT
        return _LEAST_WEIGHT_OF_URGENT + room * weight / HEAVIEST
    if _is_decided(item.thread, events, talk):
        return max(weight, TOP_WEIGHT)
    return weight


def title_words(thread: Thread) -> list[str]:
    """The distinct words of a thread's title."""
    return list(dict.fromkeys(tokens(thread.title)))


def news_traits(item: Item, events: Sequence[Event], talk: Sequence[Event]) -> Traits:
    """What the thread is, what happened in it, and what was said."""
    thread = item.thread
    if item.summary.landed:
        thread = replace(thread, state="merged")
    traits = thread_traits(thread) | _subject(thread) | _change(thread) | _history(item)
    traits |= _happenings(item, events) | _talk(thread, talk)
    if events:
        traits["age"] = log1p(max(events[-1].at - thread.created_at, 0) / DAY)
    return traits


def _is_urgent(item: Item, events: Sequence[Event]) -> bool:
    """Whether an incident, a revert or a security matter has just begun or been dealt with."""
    thread = item.thread
    if item.summary.chore or thread.state == "draft" or _is_about("something minor", thread.title):
        return False
    kinds = {event.kind for event in events}
    if thread.kind == "pull" and thread.state == "closed" and not item.summary.landed:
        return False
    if kinds.isdisjoint({"opened", "reopened", "merged", "closed"}):
        return any(_is_urgent_label(event) for event in events)
    if item.summary.reverts or _URGENT_TITLE.search(thread.title):
        return True
    return any(map(_URGENT_LABEL.search, thread.labels))


def _is_decided(thread: Thread, events: Sequence[Event], talk: Sequence[Event]) -> bool:
    """Whether a proposal has just been settled, which may take very few words."""
    if thread.kind == "pull" or not _PROPOSAL.search(thread.title):
        return False
    if any(event.kind == "answered" for event in events):
        return True
    return any(each.association in MAINTAINERS and "decision" in each.reading.cues for each in talk)


def _is_urgent_label(event: Event) -> bool:
    return event.kind == "labeled" and bool(_URGENT_LABEL.search(event.subject))


def _is_about(subject: str, text: str) -> bool:
    return bool(_ABOUT[subject].search(text.lower()))


def _subject(thread: Thread) -> Traits:
    named = " ".join([thread.title, *thread.labels])
    traits: Traits = {f"about {subject}": 1 for subject in _ABOUT if _is_about(subject, named)}
    traits["title's width"] = log1p(width(thread.title))
    return traits


def _change(thread: Thread) -> Traits:
    files = thread.files[:_FILES_SAMPLED]
    traits = {"lines deleted": log1p(thread.deletions), "files": log1p(thread.changed_files)}
    if files:
        traits["share of documents"] = len(list(filter(_DOCUMENT.search, files))) / len(files)
        traits["share of tests"] = sum("test" in file for file in files) / len(files)
    return traits


def _history(item: Item) -> Traits:
    summary = item.summary
    approvals = [verdict for verdict in summary.verdicts if verdict.stance == "approved"]
    return {
        "all comments": log1p(summary.comments),
        "all participants": log1p(len(summary.participants)),
        "approvals": log1p(len(approvals)),
        "chore": bool(summary.chore),
        "description's words": log1p(summary.description_words),
        "gist's worth": chance(summary.gist_worth),
    }


def _happenings(item: Item, events: Sequence[Event]) -> Traits:
    kinds = {event.kind for event in events}
    if item.summary.landed and "closed" in kinds:
        kinds.add("merged")
    return {
        "just opened": "opened" in kinds,
        "just merged": "merged" in kinds,
        "just opened or merged": "opened" in kinds or "merged" in kinds,
        "just closed": not kinds.isdisjoint({"closed", "answered"}) and "merged" not in kinds,
        "just made ready": "ready_for_review" in kinds,
        "just pushed to": not kinds.isdisjoint(PUSHES),
    }


def _talk(thread: Thread, talk: Sequence[Event]) -> Traits:
    if not talk:
        return {}
    words = [event.reading.words for event in talk]
    chances = sorted(chance(event.reading.worth) for event in talk)
    traits: Traits = {
        "comments": log1p(len(talk)),
        "main comments": log1p(sum(not event.root for event in talk)),
        "maintainers' comments": log1p(sum(event.association in MAINTAINERS for event in talk)),
        "voices": log1p(len({event.actor for event in talk} - {thread.author})),
        "words": log1p(sum(words)),
        "most words": log1p(max(words)),
        "best comment's worth": chances[-1],
        "all comments' worth": log1p(sum(chances)),
    }
    for event in talk:
        traits[f"verdict: {event.stance}"] = 1
        traits |= dict.fromkeys(event.reading.cues, 1)
    return traits
