"""The REST API's runs, jobs and pending deployments as the model's types."""

from dataclasses import replace

from bot.github.payloads import seconds, who
from bot.github.tasks import Json, dig
from bot.model.pipelines import FailedJob, Gate, Ruling, Run, RunState, Verdict

_STATES: dict[str, RunState] = {
    "in_progress": "running",
    "waiting": "waiting",
    "action_required": "held",
    "success": "passed",
    "failure": "failed",
    "timed_out": "failed",
    "startup_failure": "failed",
    "cancelled": "cancelled",
    "stale": "cancelled",
    "neutral": "skipped",
    "skipped": "skipped",
    "completed": "skipped",
}
"""By conclusion, or else by status. Any other has yet to begin."""
_VERDICTS: dict[RunState, Verdict] = {"passed": "passed", "failed": "failed"}


def run(item: Json) -> Run:
    """A run as one look shows it, which is without its earlier attempts."""
    pulls = item.get("pull_requests") or ()
    return Run(
        id=item["node_id"],
        number=item["id"],
        workflow_id=item["workflow_id"],
        workflow=item.get("name") or item.get("path") or "",
        event=item["event"],
        branch=item["head_branch"] or "",
        sha=item["head_sha"],
        actor=who(item.get("actor")),
        url=item["html_url"],
        state=_state(item),
        created_at=seconds(item["created_at"]),
        updated_at=seconds(item["updated_at"]),
        attempt=item.get("run_attempt", 1),
        from_fork=dig(item, "head_repository.id") != dig(item, "repository.id"),
        pulls=tuple(pull["number"] for pull in pulls if _is_into(pull, item)),
        bases=tuple(pull["base"]["ref"] for pull in pulls if _has_base(pull, item)),
    )


def with_past(found: Run, stored: Run | None) -> Run:
    """A run with its verdict, and with what GitHub has since stopped showing of it."""
    past = stored or found
    if (past.state, past.attempt, found.state) == ("rejected", found.attempt, "failed"):
        found = replace(found, state="rejected")
    verdict = _VERDICTS.get(found.state, past.verdict)
    failed_at = past.failed_at
    if failed_at is None and verdict == "failed":
        failed_at = found.updated_at
    found = replace(found, verdict=verdict, failed_at=failed_at, failed_jobs=past.failed_jobs)
    found = replace(found, rulings=_rulings(found, past))
    # GitHub names only the pull requests that are still open.
    found = replace(found, pulls=past.pulls or found.pulls, bases=past.bases or found.bases)
    if found.state == "waiting":
        return replace(found, gates=past.gates)
    return found


def with_jobs(found: Run, jobs: list[Json]) -> Run:
    """A run with the failures that the jobs of all its attempts show."""
    failed = _failures(found, jobs)
    if not failed:
        return found
    last = max(map(_attempt, failed))
    if found.verdict is None and last == found.attempt - 1:
        found = replace(found, verdict="failed")
    first_at = min(seconds(job["completed_at"] or job["started_at"]) for job in failed)
    latest = tuple(_failed_job(job) for job in failed if _attempt(job) == last)
    return replace(found, failed_at=found.failed_at or first_at, failed_jobs=latest)


def is_rejected(found: Run, stored: Run, jobs: list[Json]) -> bool:
    """Whether a run that was waiting has failed only in jobs that never took a step."""
    if (stored.state, stored.attempt, found.state) != ("waiting", found.attempt, "failed"):
        return False
    failed = [job for job in _failures(found, jobs) if _attempt(job) == found.attempt]
    return bool(failed) and not any(job.get("steps") for job in failed)


def gate(item: Json, owner: str) -> Gate:
    """One of a run's pending deployments, in a repository of this owner."""
    environment = item["environment"]
    reviewers = tuple(_reviewer(each, owner) for each in item["reviewers"])
    return Gate(environment["name"], environment["node_id"], environment["id"], reviewers)


def _rulings(found: Run, past: Run) -> tuple[Ruling, ...]:
    verdict = _VERDICTS.get(found.state)
    if verdict is None or verdict == past.verdict:
        return past.history
    return (*past.history, Ruling(verdict, found.updated_at, found.attempt))


def _failures(found: Run, jobs: list[Json]) -> list[Json]:
    """The jobs that failed an attempt. One that fails in a run that passes is allowed to."""
    failed = [job for job in jobs if _state(job) == "failed"]
    if found.state == "failed":
        return failed
    allowed = set()
    if found.state == "passed":
        allowed = {job["name"] for job in failed if _attempt(job) == found.attempt}
    return [job for job in failed if _attempt(job) < found.attempt and job["name"] not in allowed]


def _state(item: Json) -> RunState:
    return _STATES.get(item["conclusion"] or item["status"], "queued")


def _attempt(job: Json) -> int:
    return int(job.get("run_attempt", 1))


def _is_into(pull: Json, item: Json) -> bool:
    """GitHub also names the pull requests that take this branch into other people's forks."""
    return bool(dig(pull, "base.repo.id") == dig(item, "repository.id"))


def _has_base(pull: Json, item: Json) -> bool:
    return "base" in pull and _is_into(pull, item)


def _failed_job(job: Json) -> FailedJob:
    steps = [step["name"] for step in job.get("steps") or () if _state(step) == "failed"]
    return FailedJob(job["name"], job["html_url"] or "", tuple(steps))


def _reviewer(entry: Json, owner: str) -> str:
    if entry["type"] == "Team":
        return f"{owner}/{entry['reviewer']['slug']}"
    return who(entry["reviewer"])
