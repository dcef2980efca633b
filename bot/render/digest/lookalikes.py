"""Near-identical pull requests, such as one change made in many places."""

import re
from collections.abc import Hashable, Sequence

from bot.model.news import Story
from bot.render.digest.facts import facts
from bot.render.digest.sections import section_of
from bot.render.document import joined, line

FEWEST_FOLDED = 3
MOST_FOLDED = 30
"""More would not fit a message beside the other news."""
FEWEST_SHARED_WORDS = 3
_RECENT_GROUPS = 20
_WORD = re.compile(r"[^\W\d_]+")


def lookalikes(stories: Sequence[Story]) -> list[list[Story]]:
    """Each story once, in groups of which the first can speak for all. Most stand alone."""
    groups = []
    by_standing: dict[Hashable, list[Story]] = {}
    for story in stories:
        if story.quote or story.item.thread.kind != "pull":
            groups.append([story])
        else:
            by_standing.setdefault(_standing(story), []).append(story)
    for alike in by_standing.values():
        groups += _by_title(alike)
    return groups


def _standing(story: Story) -> Hashable:
    """All that its entry would say, apart from the title and the description."""
    turn = story.item.summary.turn
    section = section_of(story)
    said = line(joined(facts(story, section))).text
    return section, story.item.thread.author, story.item.summary.owner, turn.role, turn.logins, said


def _by_title(stories: Sequence[Story]) -> list[list[Story]]:
    begun: list[tuple[set[str], list[Story]]] = []
    for story in stories:
        words = set(_WORD.findall(story.item.thread.title.lower()))
        for first_words, group in begun[-_RECENT_GROUPS:]:
            if len(group) < MOST_FOLDED and _are_near(words, first_words):
                group.append(story)
                break
        else:
            begun.append((words, [story]))
    groups = [group for _, group in begun if len(group) >= FEWEST_FOLDED]
    for _, group in begun:
        if len(group) < FEWEST_FOLDED:
            groups += [[story] for story in group]
    return groups


def _are_near(first: set[str], second: set[str]) -> bool:
    """Whether they share more words than they differ by."""
    shared = len(first & second)
    return shared >= FEWEST_SHARED_WORDS and shared > len(first ^ second)
