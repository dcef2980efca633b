"""Reads where a webhook points: a repository, and perhaps a thread or a commit in it."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import parse_qs

from pydantic import AliasChoices, AliasPath, AwareDatetime, BaseModel, Field

from bot.model.hints import Hint, Part
from bot.model.syncing import EPOCH
from bot.times import GitHubTime

FORM = "application/x-www-form-urlencoded"


@dataclass(frozen=True)
class _Kind:
    """What one event of GitHub's may have changed, beside the thread that it names."""

    parts: tuple[Part, ...] = ()
    names_a_commit: bool = False


_THREAD = _Kind()
_CHECK = _Kind(("runs",), names_a_commit=True)
_DEPLOYMENT = _Kind(("deployments", "runs"))
_EVENTS = {
    "issues": _THREAD,
    "issue_comment": _THREAD,
    "pull_request": _THREAD,
    "pull_request_review": _THREAD,
    "pull_request_review_comment": _THREAD,
    "pull_request_review_thread": _THREAD,
    "discussion": _THREAD,
    "discussion_comment": _THREAD,
    "check_run": _CHECK,
    "check_suite": _CHECK,
    "status": _Kind(("listing",), names_a_commit=True),
    "workflow_run": _CHECK,
    "workflow_job": _Kind(("runs",)),
    "deployment": _DEPLOYMENT,
    "deployment_status": _DEPLOYMENT,
    "deployment_review": _DEPLOYMENT,
    "push": _Kind(("listing",)),
    "create": _Kind(("branches",)),
    "delete": _Kind(("branches",)),
    "release": _Kind(("releases",)),
    "repository": _Kind(("listing",)),
    "public": _Kind(("listing",)),
}
_GONE = ("deleted", "transferred")
"""A thread is removed only once a probe has shown that its repository is still there."""

_THREAD_KEYS = AliasChoices("pull_request", "issue", "discussion")
_COMMIT_KEYS = AliasChoices(
    "sha",
    AliasPath("check_run", "head_sha"),
    AliasPath("check_suite", "head_sha"),
    AliasPath("workflow_run", "head_sha"),
)


class _Thread(BaseModel):
    number: Annotated[int, Field(gt=0, lt=2**31)]
    updated_at: AwareDatetime | None = None


class _Repository(BaseModel):
    full_name: Annotated[str, Field(pattern=r"^[\w.-]+/[\w.-]+$", max_length=200)]


class _Payload(BaseModel):
    action: str | None = None
    repository: _Repository
    thread: Annotated[_Thread | None, Field(validation_alias=_THREAD_KEYS)] = None
    commit: Annotated[str | None, Field(validation_alias=_COMMIT_KEYS, max_length=64)] = None


def hint_in(event: str, content_type: str, body: bytes) -> Hint | None:
    """Where a webhook points; None for an event that is of no use. It may raise a ValueError."""
    kind = _EVENTS.get(event)
    if kind is None:
        return None
    payload = _Payload.model_validate_json(_json_in(content_type, body))
    name = payload.repository.full_name.lower()
    if kind == _THREAD:
        return _hint_at_thread(name, event, payload)
    if kind.names_a_commit:
        return Hint(name, commit=payload.commit or "", parts=frozenset(kind.parts))
    return Hint(name, parts=frozenset(kind.parts))


def _json_in(content_type: str, body: bytes) -> bytes | str:
    """JSON that is sent under the form's type, as curl does unasked, is taken too."""
    if content_type != FORM or body.lstrip().startswith(b"{"):
        return body
    fields = parse_qs(body.decode(), max_num_fields=10)
    return fields.get("payload", [""])[0]


def _hint_at_thread(name: str, event: str, payload: _Payload) -> Hint:
    thread = payload.thread
    if thread is None:
        return Hint(name, parts=frozenset(["listing"]))
    if payload.action in _GONE and event in ("issues", "discussion"):
        return Hint(name, thread.number, parts=frozenset(["listing"]))
    updated_at = EPOCH
    if thread.updated_at:
        updated_at = GitHubTime(int(thread.updated_at.timestamp()))
    return Hint(name, thread.number, updated_at=updated_at)
