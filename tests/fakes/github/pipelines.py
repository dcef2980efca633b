"""Workflow runs and deployments."""

from zlib import crc32

from tests.fakes.github.nodes import Node, actor, iso

UNFINISHED = ("queued", "in_progress", "waiting")


def workflow_id(name):
    return crc32(name.encode())


def _progress(result):
    if result in UNFINISHED:
        return {"status": result, "conclusion": None}
    return {"status": "completed", "conclusion": result}


class Run(Node):
    """Its job `tests` shares its result, and its job `lint` passes."""

    typename = "WorkflowRun"

    def __init__(self, repo, workflow, branch="main", event="push", by="carol", **more):
        super().__init__(repo.world, repo)
        self.workflow = workflow
        self.name = more.get("name", workflow)
        self.branch = branch
        self.event = event
        self.by = by
        self.pull = more.get("pull")
        self.fork = more.get("fork", False)
        self.commit = self.pull.head_commit if self.pull else repo.branches[branch][-1]
        self.attempts = [("queued", self.created_at)]
        self.is_rejected = False
        self.reviewers = {}
        """By environment."""

    @property
    def result(self):
        return self.attempts[-1][0]

    @property
    def url(self):
        return f"{self.repo.url}/actions/runs/{self.serial}"

    def become(self, result):
        self.updated_at = self.world.now
        self.attempts[-1] = result, self.updated_at
        return self

    def wait_for(self, **reviewers):
        self.reviewers = reviewers
        return self.become("waiting")

    def reject(self):
        self.is_rejected = True
        return self.become("failure")

    def rerun(self, result="queued"):
        self.attempts.append(None)
        return self.become(result)

    def delete(self):
        self.deleted = True

    def as_json(self):
        own = {"id": self.repo.serial}
        pulls = [self.pull] if self.pull and self.pull.state == "OPEN" else []
        return {
            "id": self.serial,
            "node_id": self.id,
            "name": self.name,
            "workflow_id": workflow_id(self.workflow),
            "event": self.event,
            "head_branch": self.branch,
            "head_sha": self.commit.oid,
            "run_attempt": len(self.attempts),
            "actor": {"login": self.by},
            "triggering_actor": {"login": self.by},
            "html_url": self.url,
            "created_at": iso(self.created_at),
            "updated_at": iso(self.updated_at),
            "repository": own,
            "head_repository": {"id": 0} if self.fork else own,
            "pull_requests": [
                {"number": pull.number, "base": {"ref": pull.base, "repo": own}} for pull in pulls
            ],
            **_progress(self.result),
        }

    def jobs(self):
        for attempt, (result, at) in enumerate(self.attempts, 1):
            yield self._job("lint", attempt, "success", at)
            yield self._job("tests", attempt, result, at)

    def _job(self, name, attempt, result, at):
        steps = {"Check out": "success", f"Run {name}": result}
        if self.is_rejected and result == "failure":
            steps = {}
        return {
            "name": name,
            "run_attempt": attempt,
            "html_url": f"{self.url}/job/{attempt}",
            "started_at": iso(at),
            "completed_at": None if result in UNFINISHED else iso(at),
            "steps": [{"name": step, **_progress(state)} for step, state in steps.items()],
            **_progress(result),
        }

    def pending_deployments(self, login=None):
        for number, (name, reviewers) in enumerate(self.reviewers.items(), 1):
            yield {
                "environment": {"id": number, "node_id": f"Environment_{name}", "name": name},
                "current_user_can_approve": login in reviewers,
                "reviewers": list(map(_reviewer, reviewers)),
            }


def _reviewer(name):
    if "/" in name:
        return {"type": "Team", "reviewer": {"slug": name.partition("/")[2]}}
    return {"type": "User", "reviewer": {"login": name}}


class Deployment(Node):
    typename = "Deployment"

    def __init__(self, repo, environment, commit=None, branch="main", by="carol"):
        super().__init__(repo.world, repo)
        self.environment = environment
        self.commit = commit or repo.branches[branch][-1]
        self.branch = branch
        self.by = by
        self.statuses = []

    def become(self, *states, log=None, site=None):
        for state in states:
            status = {"state": state, "logUrl": log, "environmentUrl": site}
            self.statuses.insert(0, status | {"createdAt": iso(self.world.now)})
        return self

    def delete(self):
        self.deleted = True

    def fields(self):
        return {
            "databaseId": self.serial,
            "environment": self.environment,
            "task": "deploy",
            "commitOid": self.commit.oid,
            "ref": {"name": self.branch} if self.branch in self.repo.branches else None,
            "creator": actor(self.by),
            "createdAt": iso(self.created_at),
            "latestStatus": next(iter(self.statuses), None),
            "statuses": self.statuses,
        }
