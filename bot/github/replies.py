"""Sorts a reply's errors onto the questions that they concern."""

from collections.abc import Iterable
from typing import Any

from bot.github.barriers import barrier
from bot.github.client import Unavailable
from bot.github.grants import read_access
from bot.github.merging import Place
from bot.github.meter import Feature, Meter
from bot.github.refusals import BY_REPOSITORY
from bot.github.tasks import Ask, Json
from config.errors import Problem

_OPTIONAL_FIELDS: dict[str, Feature] = {
    "statusCheckRollup": "checks",
    "totalCommentsCount": "counts",
    "requestedReviewer": "teams",
    "team": "teams",
    "closingIssuesReferences": "links",
    "stateReason": "reasons",
    "isMinimized": "hiding",
    "minimizedReason": "hiding",
    "mergeStateStatus": "merge_state",
    "autoMergeRequest": "auto_merge",
    "isInMergeQueue": "queues",
    "isMergeQueueEnabled": "queues",
    "baseRef": "rules",
    "refUpdateRule": "rules",
    "requiredStatusCheckContexts": "rules",
    "requiresConversationResolution": "rules",
    "isRequired": "rules",
    "rules": "rulesets",
    "workflowRun": "workflows",
    "event": "workflows",
    "checkSuites": "checks",
    "deployments": "deployments",
    "discussion": "discussions",
    "discussions": "discussions",
}
_OPTIONAL_TYPES: dict[str, Feature] = {
    "AddedToMergeQueueEvent": "queues",
    "RemovedFromMergeQueueEvent": "queues",
    "RequiredStatusChecksParameters": "rulesets",
    "PullRequestParameters": "rulesets",
    "Discussion": "discussions",
}
_THREAD_LISTS = frozenset({
    "timelineItems", "comments", "reviews", "reviewThreads", "reviewRequests", "labels",
    "assignees", "files", "replies",
})  # fmt: skip
"""The lists of a thread, which is of use without one of their items."""
ADVICE: dict[Feature, str] = {
    "checks": "Checks are left out: this token or server cannot give them. "
    f"A classic token can, or a GitHub App with {read_access('checks', 'statuses')}.",
    "teams": "Teams are left out: this token cannot read them. "
    f"Give it the read:org scope, or {read_access('members')}.",
    "discussions": "Discussions are left out: this token or server cannot give them. "
    f"Give it {read_access('discussions')}, or the repo scope.",
    "links": "Some linked issues are left out: this token cannot read their repositories, "
    "or this server cannot give them.",
    "reasons": "This server does not say why an issue was closed.",
    "hiding": "This server does not say which comments are hidden, so spam stays until it is "
    "deleted.",
    "counts": "This server gives no comment counts, so a deleted comment may stay for a day.",
    "merge_state": "This token or server does not give a pull request's merge state, so a branch "
    "that must be updated first goes unnoticed.",
    "auto_merge": "This token or server does not say where auto-merge is on.",
    "queues": "This token or server does not give merge queues.",
    "rules": "This token or server does not give branch protection rules, so any check may count "
    "as required.",
    "rulesets": "This token or server does not give rulesets, so what they require may go unnamed.",
    "workflows": "This token or server does not give workflow runs, so a failed job may still "
    f"count after a new run has passed. Give a GitHub App {read_access('actions')}.",
    "runs": "Workflow runs are left out: this token or server does not give them. "
    f"Give the token {read_access('actions')}, or the repo scope.",
    "deployments": "Deployments are left out: this token or server does not give them. "
    f"Give the token {read_access('deployments')}, or the repo scope.",
    "activity": "New and deleted branches are left out: this token or server does not give them. "
    f"Give the token {read_access('contents')}, or the repo scope.",
}


class Forbidden(Problem):
    """The token may not read something, so asking again will not help."""


class _Withheld(Forbidden):
    """A repository refuses features without which there is no answer."""

    def __init__(self, features: set[Feature]) -> None:
        super().__init__(ADVICE[min(features)])
        self.features = features


class Incomplete(Unavailable):
    """GitHub failed on a part of an answer. `rest` is of use, if asking again does not help."""

    def __init__(self, problem: Problem, rest: Json) -> None:
        super().__init__(str(problem))
        self.rest = rest


class AskAgain(Exception):
    """The query named a feature that is lacking, and will work without it."""


def answers(reply: Json, asks: list[Ask], places: list[Place], meter: Meter) -> list[Any]:
    """For each place: its data, None where GitHub says it does not exist, or a Problem."""
    errors = _errors_by_place(reply, meter)
    found = []
    for place in places:
        own_errors = errors.get(place) or errors.get(place[:1], [])
        found.append(_answer(reply["data"], place, own_errors, meter))
    _note_refusals(asks, found, meter)
    return found


def for_ask(ask: Ask, answer: Any) -> Any:
    """An answer as its ask takes it: one that is dispensable can do without its node."""
    if ask.dispensable and isinstance(answer, Forbidden):
        return {}
    if ask.dispensable and isinstance(answer, Unavailable):
        return Incomplete(answer, {})
    return answer


def _note_refusals(asks: list[Ask], found: list[Any], meter: Meter) -> None:
    """Have the request sent again, each question without what its own repository has refused."""
    refused = [pair for pair in zip(asks, found, strict=True) if isinstance(pair[1], _Withheld)]
    noted = [meter.refusals.note(ask, answer.features) for ask, answer in refused]
    if any(noted):
        raise AskAgain


def _errors_by_place(reply: Json, meter: Meter) -> dict[Place, list[Json]]:
    every = reply.get("errors") or ()
    if of_the_whole := [each for each in every if not each.get("path") or not reply.get("data")]:
        _leave_out(map(_feature_refused, of_the_whole), meter)
        raise _unavailable(of_the_whole[0])
    errors: dict[Place, list[Json]] = {}
    for error in every:
        errors.setdefault(_place_of(error["path"]), []).append(error)
    return errors


def _place_of(path: list[Any]) -> Place:
    if len(path) > 1 and isinstance(path[1], int):
        return path[0], path[1]
    return (path[0],)


def _leave_out(features: Iterable[Feature | None], meter: Meter) -> None:
    """Have the request sent again without these features, if it named any of them."""
    if named := {each for each in features if each} - meter.left_out:
        meter.left_out |= named
        meter.lacking |= named
        raise AskAgain


def _feature_refused(error: Json) -> Feature | None:
    """The feature that failed a whole query, for want of a scope or of a field on this server."""
    if error.get("type") == "INSUFFICIENT_SCOPES":
        return "teams"
    extensions = error.get("extensions") or {}
    of_type = _OPTIONAL_TYPES.get(str(extensions.get("typeName")))
    return _OPTIONAL_FIELDS.get(str(extensions.get("fieldName")), of_type)


def _answer(data: Json, place: Place, errors: list[Json], meter: Meter) -> Any:
    node = data.get(place[0])
    if node and len(place) == 2:
        node = node[place[1]]
    problem = _first_problem([error for error in errors if not _is_in_an_item(error)], meter)
    if problem:
        return problem
    withheld = _fields_withheld(place, errors)
    if node is None and not _is_absent(data, place, errors):
        return _lost_with(withheld, meter)
    if node and withheld:
        node = {name: value for name, value in node.items() if value or name not in withheld}
    return _despite_items(node, list(filter(_is_in_an_item, errors)), meter)


def _lost_with(fields: set[str], meter: Meter) -> Problem:
    """A field that cannot be null takes its whole node with it."""
    features = {_OPTIONAL_FIELDS[each] for each in fields}
    of_the_repository = {each for each in features if each in BY_REPOSITORY}
    _leave_out(features - of_the_repository, meter)
    if of_the_repository:
        return _Withheld(of_the_repository)
    return Unavailable("GitHub left out an answer without saying why.")


def _fields_withheld(place: Place, errors: list[Json]) -> set[str]:
    """A node's optional fields that met an error. Their null must not be read as "none"."""
    below = (error["path"][len(place) :] for error in errors)
    return {path[0] for path in below if path and path[0] in _OPTIONAL_FIELDS}


def _is_in_an_item(error: Json) -> bool:
    """Whether an error concerns just one item of one of a thread's lists."""
    steps = error["path"]
    triples = zip(steps, steps[1:], steps[2:], strict=False)
    return any(name in _THREAD_LISTS and isinstance(index, int) for name, _, index in triples)


def _despite_items(node: Any, errors: list[Json], meter: Meter) -> Any:
    """A forbidden item is done without. One that failed in another way is worth asking again."""
    problems = [_problem(error, meter) for error in errors]
    for problem in problems:
        if isinstance(problem, Unavailable):
            return Incomplete(problem, node)
    return node


def _first_problem(errors: list[Json], meter: Meter) -> Problem | None:
    return next(filter(None, (_problem(error, meter) for error in errors)), None)


def _problem(error: Json, meter: Meter) -> Problem | None:
    """What an error means for its question: None where the rest of the answer is of use."""
    if error.get("type") == "NOT_FOUND":
        return None
    if error.get("type") != "FORBIDDEN":
        return _unavailable(error)
    for step in reversed(error["path"]):
        if step in _OPTIONAL_FIELDS:
            meter.lacking |= {_OPTIONAL_FIELDS[step]}
            return None
    if advice := barrier(error):
        return Forbidden(advice)
    return Forbidden(
        f"The token may not read {_part_named(error['path'])} ({error.get('message')}). "
        "Give it read access to Contents, Issues and Pull requests."
    )


def _part_named(path: list[Any]) -> str:
    for step in reversed(path[1:]):
        if isinstance(step, str):
            return f"its {step}"
    return "it"


def _unavailable(error: Json) -> Unavailable:
    return Unavailable(barrier(error) or f"GitHub answered: {error.get('message')}")


def _is_absent(data: Json, place: Place, errors: list[Json]) -> bool:
    """Whether a null means "no such thing". It may also have risen from a missing part."""
    if errors:
        return any(len(error["path"]) <= len(place) for error in errors)
    return len(place) == 1 and place[0] in data  # an unknown owner comes with no error
