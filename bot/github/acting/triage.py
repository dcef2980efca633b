"""Reviewers, assignees, labels, closing and reopening.

Someone may undo each of these at once. So a later look also goes by the timeline, and makes
nothing again that it shows.
"""

from collections.abc import Sequence

from bot.github.acting.plans import Look, Plan, listed, marks_of
from bot.github.acting.writes import Write
from bot.github.batches import run_one
from bot.github.payloads import who
from bot.github.tasks import Json, Pages, Task, ask, dig, together
from bot.text import clip, with_emoji
from config.errors import Mistake, did_you_mean

MOST_WORDS = 25
"""A label has 50 characters at the most."""
_CHANGES_OF_STATE = {
    ("close", "issue"): ("CloseIssue", "issueId"),
    ("close", "pull"): ("ClosePull", "pullRequestId"),
    ("reopen", "issue"): ("ReopenIssue", "issueId"),
    ("reopen", "pull"): ("ReopenPull", "pullRequestId"),
}
_STATE_EVENTS = {"close": "ClosedEvent", "reopen": "ReopenedEvent"}


def request(look: Look) -> Plan:
    """Asking for reviews, besides those that are asked for."""
    names = look.action.names
    node = look.read("Triage")
    done = _own_events(look, node, "ReviewRequestedEvent")
    requests = listed(node["reviewRequests"]) + look.new_among(done)
    lacking = _lacking(names, [who(each["requestedReviewer"]) for each in requests])
    if not lacking:
        return Plan(names=names)
    ids = _ids(look, lacking)
    given = {
        "pullRequestId": look.action.thread_id,
        "userIds": [ids[name] for name in lacking if "/" not in name],
        "teamIds": [ids[name] for name in lacking if "/" in name],
        "union": True,
    }
    return Plan([Write("Request", given)], marks_of(done), names=names)


def assign(look: Look) -> Plan:
    """Adding assignees."""
    names = look.action.names
    node = look.read("Triage")
    done = _own_events(look, node, "AssignedEvent")
    assignees = listed(node["assignees"]) + [each["assignee"] for each in look.new_among(done)]
    lacking = _lacking(names, [who(each) for each in assignees])
    if not lacking:
        return Plan(names=names)
    ids = list(_ids(look, lacking).values())
    write = Write("Assign", {"assignableId": look.action.thread_id, "assigneeIds": ids})
    return Plan([write], marks_of(done), names=names, lacking=lacking)


def label(look: Look) -> Plan:
    """Adding labels that the repository has."""
    node = look.read("Triage")
    done = _own_events(look, node, "LabeledEvent")
    held = listed(node["labels"]) + [each["label"] for each in look.new_among(done)]
    listing = Pages("RepoLabels", "labels", {"id": look.target.repo.id})
    ids = {each["name"]: each["id"] for each in run_one(look.client, listing.read())}
    names = _labels_meant(look.action.names, list(ids))
    lacking = _lacking(names, [each["name"] for each in held])
    if not lacking:
        return Plan(names=names)
    given = {"labelableId": look.action.thread_id, "labelIds": [ids[name] for name in lacking]}
    return Plan([Write("Label", given)], marks_of(done), names=names, lacking=lacking)


def change_state(look: Look) -> Plan:
    """Closing or reopening."""
    action = look.action
    node = look.read("Triage")
    done = _own_events(look, node, _STATE_EVENTS[action.verb])
    if node["closed"] == (action.verb == "close") or look.new_among(done):
        return Plan()
    mutation, key = _CHANGES_OF_STATE[action.verb, look.target.thread.kind]
    return Plan([Write(mutation, {key: action.thread_id})], marks_of(done))


def _own_events(look: Look, node: Json, typename: str) -> list[Json]:
    own = look.own(node["timelineItems"], "actor")
    return [each for each in own if each["__typename"] == typename]


def _lacking(names: Sequence[str], held: Sequence[str]) -> list[str]:
    there = {name.lower() for name in held}
    return [name for name in names if name.lower() not in there]


def _ids(look: Look, names: Sequence[str]) -> dict[str, str]:
    found = run_one(look.client, together(*map(_id_of, names)))
    ids = dict(zip(names, found, strict=True))
    if unknown := [name for name in names if not ids[name]]:
        raise Mistake(
            f"GitHub shows you no {', '.join(unknown)}. Name a collaborator's login, or org/team."
        )
    return ids


def _id_of(name: str) -> Task[str | None]:
    owner, _, slug = name.partition("/")
    if slug:
        node = dig((yield from ask("TeamId", owner=owner, slug=slug)), "team")
    else:
        node = yield from ask("UserId", login=name)
    found: str | None = dig(node, "id")
    return found


def _labels_meant(typed: Sequence[str], labels: Sequence[str]) -> list[str]:
    """Labels for some words. Several in a row may be one label, and the longest is taken."""
    known = {_plain(name): name for name in labels}
    found = []
    while typed:
        sizes = range(min(len(typed), MOST_WORDS), 0, -1)
        size = next((each for each in sizes if _plain(" ".join(typed[:each])) in known), 0)
        if not size:
            hint = did_you_mean(typed[0], labels)
            raise Mistake(f'The repository has no label "{clip(typed[0], 60)}".{hint}')
        found.append(known[_plain(" ".join(typed[:size]))])
        typed = typed[size:]
    return list(dict.fromkeys(found))


def _plain(name: str) -> str:
    """Slack sends an emoji as its shortcode, and a label may hold either."""
    return " ".join(with_emoji(name).replace("\ufe0f", "").lower().rstrip(".").split())
