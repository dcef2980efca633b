"""Check runs, commit statuses, and what a branch's rules make of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from tests.fakes.github.nodes import Node, existing, iso

_UNFINISHED = {"PENDING", "QUEUED", "IN_PROGRESS", "WAITING"}
_PASSED = {"SUCCESS", "NEUTRAL", "SKIPPED"}


@dataclass
class Rules:
    checks: Sequence[str] = ()
    resolved_threads: bool = False
    merge_queue: bool = False
    ruleset: bool = False
    """They come from a ruleset, so `refUpdateRule` knows nothing of them."""

    def ref(self):
        if self.ruleset:
            return {"refUpdateRule": None, "rules": [{"parameters": p} for p in self._parameters()]}
        rule = {
            "requiredStatusCheckContexts": list(self.checks),
            "requiresConversationResolution": self.resolved_threads,
        }
        return {"refUpdateRule": rule, "rules": []}

    def _parameters(self):
        yield None
        yield {
            "__typename": "RequiredStatusChecksParameters",
            "requiredStatusChecks": [{"context": name} for name in self.checks],
        }
        yield {
            "__typename": "PullRequestParameters",
            "requiredReviewThreadResolution": self.resolved_threads,
        }


class Status(Node):
    typename = "StatusContext"

    def __init__(self, pull, name, state, title=None, url=None):
        super().__init__(pull.world, pull)
        self.name = name
        self.state = state
        self.title = title
        self.url = url

    @property
    def is_done(self):
        return self.state not in _UNFINISHED

    def is_required(self, pullRequestId):
        return self.name in self.world.nodes[pullRequestId].rules.checks

    def fields(self):
        return {
            "context": self.name,
            "state": self.state,
            "description": self.title,
            "targetUrl": self.url,
            "createdAt": iso(self.created_at),
            "isRequired": self.is_required,
        }


class CheckRun(Status):
    """Its `state` is a status or a conclusion. Runs of one `workflow` and `run` share a suite."""

    typename = "CheckRun"

    def __init__(self, *basics, workflow="CI", run=None, seconds=0, **more):
        super().__init__(*basics, **more)
        self.workflow = workflow
        self.run = run or self.serial
        self.seconds = seconds

    def fields(self):
        return {
            "name": self.name,
            "status": "COMPLETED" if self.is_done else self.state,
            "conclusion": self.state if self.is_done else None,
            "title": self.title,
            "url": f"{self.repo.url}/runs/{self.serial}",
            "detailsUrl": self.url,
            "startedAt": None if self.state == "QUEUED" else iso(self.created_at - self.seconds),
            "completedAt": iso(self.created_at) if self.is_done else None,
            "isRequired": self.is_required,
            "checkSuite": {
                "id": f"CheckSuite_{self.workflow}_{self.run}",
                "app": {"slug": "github-actions"},
                "workflowRun": {"event": "pull_request", "workflow": {"id": self.workflow}},
            },
        }


def rollup(pull):
    """As on GitHub, a cancelled run counts as a failure, and so does one that was redone."""
    contexts = pull.head_commit.contexts
    if not contexts:
        return pull.checks and {"state": pull.checks, "contexts": []}
    states = {each.state for each in contexts} - _PASSED
    if states - _UNFINISHED:
        return {"state": "FAILURE", "contexts": contexts}
    return {"state": "PENDING" if states else "SUCCESS", "contexts": contexts}


def merge_state(pull):
    if pull.state != "OPEN" or pull.mergeable == "UNKNOWN":
        return "UNKNOWN"
    if pull.mergeable == "CONFLICTING":
        return "DIRTY"
    if pull.behind:
        return "BEHIND"
    latest = {each.name: each.state for each in pull.head_commit.contexts}
    if _breaks_a_rule(pull, latest):
        return "BLOCKED"
    return "CLEAN" if {pull.checks or "SUCCESS", *latest.values()} <= _PASSED else "UNSTABLE"


def _breaks_a_rule(pull, latest):
    unresolved = [each for each in existing(pull.conversations) if not each.resolved]
    return (
        pull.review_decision not in (None, "APPROVED")
        or any(latest.get(name) not in _PASSED for name in pull.rules.checks)
        or (pull.rules.resolved_threads and unresolved)
    )
