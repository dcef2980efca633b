"""Sorts a reply's errors onto the questions that they concern."""

from typing import Any, NoReturn

from bot.github.client import Unavailable
from bot.github.merging import Place
from bot.github.meter import Feature, Meter
from bot.github.tasks import Json
from config.errors import Problem

_OPTIONAL_FIELDS: dict[str, Feature] = {
    "statusCheckRollup": "checks",
    "totalCommentsCount": "counts",
    "requestedReviewer": "teams",
    "team": "teams",
    "closingIssuesReferences": "links",
}
ADVICE: dict[Feature, str] = {
    "checks": "Checks are left out: this token or server cannot give them. "
    "A classic token or a GitHub App with Checks and Commit statuses permissions can.",
    "teams": "Teams are left out: this token cannot read them. "
    "Give it the read:org scope, or the organization's Members permission.",
    "links": "Some linked issues are left out: this token cannot read their repositories.",
    "counts": "This server gives no comment counts, so a deleted comment may stay until "
    "its thread next changes.",
}


class Forbidden(Problem):
    """The token may not read something, so asking again will not help."""


class AskAgain(Exception):
    """The query named a feature that is lacking, and will work without it."""


def answers(reply: Json, places: list[Place], meter: Meter) -> list[Any]:
    """For each place: its data, None where GitHub says it does not exist, or a Problem."""
    errors = _errors_by_place(reply, meter)
    found = []
    for place in places:
        own_errors = errors.get(place) or errors.get(place[:1], [])
        found.append(_answer(reply["data"], place, own_errors, meter))
    return found


def _errors_by_place(reply: Json, meter: Meter) -> dict[Place, list[Json]]:
    errors: dict[Place, list[Json]] = {}
    for error in reply.get("errors") or ():
        path = error.get("path")
        if not path or not reply.get("data"):
            _refuse_whole(error, meter)
        errors.setdefault(_place_of(path), []).append(error)
    return errors


def _place_of(path: list[Any]) -> Place:
    if len(path) > 1 and isinstance(path[1], int):
        return path[0], path[1]
    return (path[0],)


def _refuse_whole(error: Json, meter: Meter) -> NoReturn:
    feature = _feature_refused(error)
    if feature and feature not in meter.left_out:
        meter.left_out |= {feature}
        meter.lacking |= {feature}
        raise AskAgain
    raise _unavailable(error)


def _feature_refused(error: Json) -> Feature | None:
    """The feature that failed a whole query, for want of a scope or of a field on this server."""
    if error.get("type") == "INSUFFICIENT_SCOPES":
        return "teams"
    extensions = error.get("extensions") or {}
    return _OPTIONAL_FIELDS.get(str(extensions.get("fieldName")))


def _answer(data: Json, place: Place, errors: list[Json], meter: Meter) -> Any:
    for error in errors:
        if problem := _problem(error, meter):
            return problem
    node = data.get(place[0])
    if node and len(place) == 2:
        node = node[place[1]]
    if node is None and not _is_absent(data, place, errors):
        return Unavailable("GitHub left out an answer without saying why.")
    return node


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
    return Unavailable(f"GitHub answered: {error.get('message')}")


def _is_absent(data: Json, place: Place, errors: list[Json]) -> bool:
    """Whether a null means "no such thing". It may also have risen from a missing part."""
    if errors:
        return any(len(error["path"]) <= len(place) for error in errors)
    return len(place) == 1 and place[0] in data  # an unknown owner comes with no error
