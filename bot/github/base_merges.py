"""Which of a pull request's commits only merge another branch in."""

import re
from dataclasses import replace

from bot.github.tasks import Json, Task, ask_each, dig
from bot.model.events import Event
from bot.model.threads import Thread

MOST_ASKED = 5
"""How many of the latest commits are asked for their parents. Each costs a connection."""

_BY_GIT = r"merge (remote[- ]tracking )?(branch(es)?|tag|commit) ['\"]|merge pull request #\d"
_BY_HAND = (
    r"(\w+: )?(merged?|merging|sync(ed)?|updated?( branch)? (from|with))"
    r"( (in|with|from|latest|the|branch))* ['`]?(\w+/)?{base}['`]?( branch)?( into .*)?$"
)


def marked(
    events: list[Event], items: list[Json], thread: Thread, has_talk: bool
) -> Task[list[Event]]:
    """The events, with the state MERGE on such commits. `items` is their timeline.

    Parents are asked for only where a push could pass for an answer. Else the headline decides.
    """
    commit_ids = {item["id"]: item["commit"]["id"] for item in items if "commit" in item}
    new = [commit_ids[event.id] for event in events if event.id in commit_ids]
    asked = new[-MOST_ASKED:] if thread.is_open and has_talk else []
    answers = yield from ask_each("Parents", asked)
    result = []
    for event in events:
        parents = dig(answers.get(commit_ids.get(event.id, "")), "parents.totalCount")
        is_merge = event.kind == "commit" and _is_merge(event.body, parents, thread.base)
        result.append(replace(event, state="MERGE") if is_merge else event)
    return result


def _is_merge(headline: str, parents: int | None, base: str) -> bool:
    if parents:
        return parents > 1
    by_hand = _BY_HAND.format(base=re.escape(base))
    return bool(re.match(f"{_BY_GIT}|{by_hand}", headline, re.IGNORECASE))
