"""Stores the fictional day's runs and deployments, as reading GitHub would."""

import tomllib
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from itertools import pairwise

from bot.demo.script import Table, moment
from bot.model.feeds import FeedCursor, FeedReading
from bot.model.landings import TrunkCommit
from bot.model.pipelines import Deployment, FailedJob, Run
from bot.model.threads import Repo
from bot.store import pipelines, trunk
from bot.store.database import Store
from bot.times import GitHubTime

_BRANCH = "main"


def store_pipelines(store: Store, repo: Repo, midnight: GitHubTime) -> None:
    """Write all of `pipelines.toml`."""
    day = tomllib.loads((files("bot.demo") / "pipelines.toml").read_text(encoding="utf-8"))
    merges = pairwise([0, *day["merges"]])
    commits = [TrunkCommit(_sha(new), _sha(old), (str(new),)) for old, new in merges]
    trunk.save(store, repo.id, commits[::-1], midnight)
    cursor = FeedCursor("all", midnight, branch=_BRANCH)
    runs = [_run(repo, written, midnight) for written in day["runs"]]
    deployments = [_deployment(written, midnight) for written in day["deployments"]]
    pipelines.save_cursor(store, repo.id, "runs", cursor)
    pipelines.save(store, repo.id, "runs", FeedReading(cursor, runs))
    pipelines.save_cursor(store, repo.id, "deployments", cursor)
    pipelines.save(store, repo.id, "deployments", FeedReading(cursor, deployments))


def _run(repo: Repo, written: Table, midnight: GitHubTime) -> Run:
    at = moment(written["at"], midnight)
    run = Run(
        id=f"run-{at}",
        number=at,
        workflow_id=int(_sha(written["workflow"]), 16) % 1000,
        workflow=written["workflow"],
        event="push",
        branch=_BRANCH,
        sha=_sha(written["after"]),
        actor=written["by"],
        url=f"{repo.url}/actions/runs/{at}",
        state="passed",
        created_at=at,
        updated_at=at,
        verdict="passed",
    )
    return _with_outcome(run, written)


def _with_outcome(run: Run, written: Table) -> Run:
    if "failed" in written:
        job, step = written["failed"]
        jobs = (FailedJob(job, run.url, (step,)),)
        failed = replace(run, state="failed", verdict="failed")
        return replace(failed, failed_at=run.updated_at, failed_jobs=jobs)
    return run


def _deployment(written: Table, midnight: GitHubTime) -> Deployment:
    at = moment(written["at"], midnight)
    return Deployment(
        id=f"deployment-{at}",
        number=at,
        environment=written["to"],
        sha=_sha(written["after"]),
        actor=written["by"],
        state="succeeded",
        created_at=at,
        updated_at=at,
        branch=_BRANCH,
        succeeded_at=at,
    )


def _sha(name: object) -> str:
    return sha256(str(name).encode()).hexdigest()[:40]
