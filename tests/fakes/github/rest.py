"""The REST API's runs and activity, with paging and ETags."""

from hashlib import sha1
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.fakes.github import writes
from tests.fakes.github.faults import Reply, as_json
from tests.fakes.github.nodes import existing, iso
from tests.fakes.github.pipelines import workflow_id
from tests.fakes.github.schema import Refusal


def answer(request, viewer):
    address = urlsplit(request.path)
    owner, name, *path = address.path.removeprefix("/api/v3/repos/").split("/")
    if path[0] in viewer.denied:
        return as_json(403, {"message": "Resource not accessible by personal access token"})
    try:
        repo = viewer.root()["repository"](owner, name)
        if request.method == "POST":
            run = next(run for run in repo.runs if str(run.serial) == path[2])
            return writes.post_to_run(viewer, run, path[3], request.sent)
        reply = _route(repo, path, address, viewer.login)
    except Refusal:
        reply = None
    if reply is None:
        return as_json(404, {"message": "Not Found"})
    reply.headers["ETag"] = f'W/"{sha1(reply.body.encode()).hexdigest()}"'
    if reply.headers["ETag"] == request.etag:
        return Reply(304, "")
    return reply


def _route(repo, path, address, login):
    runs = {str(run.serial): run for run in reversed(existing(repo.runs))}
    match path:
        case ["activity"]:
            return _page(address, [_move(*each) for each in enumerate(repo.activity)][::-1])
        case ["actions", "workflows"]:
            return _page(address, [_workflow(*w) for w in repo.workflows.items()], "workflows")
        case ["actions", "workflows", key, "runs"]:
            return _runs(address, [r for r in runs.values() if workflow_id(r.workflow) == int(key)])
        case ["actions", "runs"]:
            return _runs(address, runs.values())
        case ["actions", "runs", key] if key in runs:
            return as_json(200, runs[key].as_json())
        case ["actions", "runs", key, "jobs"] if key in runs:
            return _page(address, list(runs[key].jobs()), "jobs")
        case ["actions", "runs", key, "pending_deployments"] if key in runs:
            return as_json(200, list(runs[key].pending_deployments(login)))
    return None


def _runs(address, runs):
    asked = dict(parse_qsl(address.query))
    runs = [run for run in runs if asked.get("branch") in (None, run.branch)]
    runs = [run for run in runs if asked.get("status") in (None, run.result)]
    runs = [run for run in runs if asked.get("head_sha") in (None, run.commit.oid)]
    return _page(address, [run.as_json() for run in runs], "workflow_runs")


def _page(address, items, key=""):
    asked = dict(parse_qsl(address.query))
    size, page = int(asked.get("per_page", 30)), int(asked.get("page", 1))
    shown = items[size * (page - 1) : size * page]
    reply = as_json(200, {"total_count": len(items), key: shown} if key else shown)
    if len(items) > size * page:
        onward = urlencode(asked | {"page": page + 1})
        reply.headers["Link"] = f'<{address.path}?{onward}>; rel="next"'
    return reply


def _workflow(name, state):
    return {"id": workflow_id(name), "name": name, "state": state}


def _move(number, move):
    kind, branch, by, at = move
    return {
        "id": number + 1,
        "activity_type": kind,
        "ref": f"refs/heads/{branch}",
        "actor": by and {"login": by},
        "timestamp": iso(at),
    }
