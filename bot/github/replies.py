"""Sorts a reply's errors onto the questions that they concern."""

from typing import Any

from bot.github.client import Unavailable
from bot.github.meter import Meter
from bot.github.operations import Place
from bot.github.tasks import Json
from config.errors import Problem

_OPTIONAL_FIELDS = {
    "statusCheckRollup": "checks",
    "totalCommentsCount": "counts",
    "requestedReviewer": "teams",
    "team": "teams",
    "closingIssuesReferences": "links",
}
ADVICE = {
    "checks": "Checks are left out: this token or server cannot give them. "
    "A classic token or a GitHub App with Checks and Commit statuses permissions can.",
    "teams": "Teams are left out: this token cannot read them. "
    "Give it the read:org scope, or the organization's Members permission.",
    "links": "Some linked issues are left out: this token cannot read their repositories.",
    "counts": "This server gives no comment counts, so a deleted comment may stay until "
    "its thread next changes.",
}


class Forbidden(Problem):
    """Asking again will not help."""


class AskAgain(Exception):
    """The query named something that is now known to be lacking."""


def answers(reply: Json, places: list[Place], meter: Meter) -> list[Any]:
    """For each place: its data, None where GitHub says it does not exist, or a Problem."""
    errors: dict[tuple[Any, ...], list[Json]] = {}
    for error in reply.get("errors") or ():
        path = error.get("path")
        if not path or not reply.get("data"):
            _refuse_whole(error, meter)
        listed = len(path) > 1 and isinstance(path[1], int)
        errors.setdefault(tuple(path[: 2 if listed else 1]), []).append(error)
    return [
        _answer(reply["data"], place, errors.get(place) or errors.get(place[:1], []), meter)
        for place in places
    ]


def _refuse_whole(error: Json, meter: Meter) -> None:
    undefined = (error.get("extensions") or {}).get("fieldName")
    scopes = error.get("type") == "INSUFFICIENT_SCOPES"
    lacks = "teams" if scopes else _OPTIONAL_FIELDS.get(str(undefined))
    if lacks and lacks not in meter.left_out:
        meter.left_out |= {lacks}
        meter.lacking |= {lacks}
        raise AskAgain
    raise Unavailable(f"GitHub answered: {error.get('message')}")


def _answer(data: Json, place: Place, errors: list[Json], meter: Meter) -> Any:
    for error in errors:
        kind, path = error.get("type"), error["path"]
        optional = [_OPTIONAL_FIELDS[step] for step in path if step in _OPTIONAL_FIELDS]
        if kind == "FORBIDDEN" and optional:
            meter.lacking |= {optional[-1]}
        elif kind == "FORBIDDEN":
            part = next((f" its {s}" for s in reversed(path[1:]) if isinstance(s, str)), " it")
            return Forbidden(
                f"The token may not read{part} ({error.get('message')}). Give it read access "
                "to Contents, Issues and Pull requests."
            )
        elif kind != "NOT_FOUND":
            return Unavailable(f"GitHub answered: {error.get('message')}")
    value = data.get(place[0])
    node = value[place[1]] if value and len(place) == 2 else value
    if node is None and not _is_absent(data, place, errors):
        return Unavailable("GitHub left out an answer without saying why.")
    return node


def _is_absent(data: Json, place: Place, errors: list[Json]) -> bool:
    """A null may also have risen from a missing part, or stand for nothing at all."""
    if errors:
        return any(len(error["path"]) <= len(place) for error in errors)
    return len(place) == 1 and place[0] in data  # an unknown owner comes with no error
