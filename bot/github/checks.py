"""A pull request's checks by name, out of all the runs and statuses on its head."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from bot.github import payloads
from bot.github.tasks import Json, dig
from bot.model.threads import Check, CheckState

LONGEST_TITLE = 200

_STATES: dict[str | None, CheckState] = {
    None: "running",
    "PENDING": "running",
    "EXPECTED": "running",
    "SUCCESS": "passing",
    "NEUTRAL": "passing",
    "SKIPPED": "skipped",
    "CANCELLED": "cancelled",
    "STALE": "cancelled",
}
"""By a run's conclusion or a status's state. Any other is a failure."""


@dataclass(frozen=True)
class _Attempt:
    """One run of a check, or one status."""

    check: Check
    series: tuple[object, ...]
    """What it shares with its re-runs, beside its name."""
    suite: str
    began: float
    ended: float


def latest(contexts: Iterable[Json]) -> list[Check]:
    """The checks as they stand, by name. GitHub's list also holds the runs that were redone."""
    by_name = defaultdict(list)
    for attempt in sorted(map(_attempt, contexts), key=lambda each: each.began):
        by_name[attempt.check.name].append(attempt)
    return [check for name in sorted(by_name) for check in _standing(by_name[name])]


def unreported(required: Iterable[str], reported: Iterable[Check]) -> list[Check]:
    """The required checks that have not begun. GitHub waits for them as for running ones."""
    names = {check.name for check in reported}
    return [Check(name, "running", required=True) for name in required if name not in names]


def _standing(namesakes: list[_Attempt]) -> list[Check]:
    return [
        attempt.check
        for index, attempt in enumerate(namesakes)
        if not any(_replaces(later, attempt) for later in namesakes[index + 1 :])
    ]


def _replaces(later: _Attempt, earlier: _Attempt) -> bool:
    """Whether a run redoes one of its name. Jobs that ran side by side in one suite both count."""
    if later.suite == earlier.suite:
        return later.began >= earlier.ended
    return later.series == earlier.series or earlier.check.state == "cancelled"


def _attempt(node: Json) -> _Attempt:
    if node["__typename"] == "StatusContext":
        check = _check(node, node["context"], node["state"], node["description"])
        at = _moment(node["createdAt"])
        return _Attempt(check, series=(), suite="", began=at, ended=at)
    conclusion = node["conclusion"] if node["status"] == "COMPLETED" else None
    return _Attempt(
        check=_check(node, node["name"], conclusion, node["title"]),
        series=_series(node["checkSuite"]),
        suite=node["checkSuite"]["id"],
        began=_moment(node["startedAt"] or node["completedAt"]),
        ended=_moment(node["completedAt"]),
    )


def _moment(timestamp: str | None) -> float:
    """What has no time yet comes last."""
    return payloads.seconds_or_none(timestamp) or inf


def _series(suite: Json) -> tuple[object, ...]:
    """Two workflows may each have a job of one name, so an unknown workflow is like no other."""
    if run := suite.get("workflowRun"):
        return run["workflow"]["id"], run["event"]
    app = dig(suite, "app.slug")
    if app in (None, "github-actions"):
        return (suite["id"],)
    return (app,)


def _check(node: Json, name: str, result: str | None, title: str | None) -> Check:
    """Links and titles are kept only where someone may want to look, since checks are many."""
    state = _STATES.get(result, "failing")
    required = node.get("isRequired", False)
    if state in ("passing", "skipped"):
        return Check(name, state, required=required)
    if state == "running":
        return Check(name, state, _link(node), required=required)
    line = " ".join((title or "").split())
    return Check(name, state, _link(node), line[:LONGEST_TITLE], required)


def _link(node: Json) -> str:
    """Its page on the web. Whoever reports a check may give any address."""
    for field in ("detailsUrl", "targetUrl", "url"):
        url = node.get(field) or ""
        if url.startswith(("https://", "http://")) and url.isprintable() and " " not in url:
            return url
    return ""
