"""What a person's token may change. `world.writes` lists each change as (login, name, input)."""

from functools import partial

from tests.fakes.github.faults import as_json
from tests.fakes.github.schema import Refusal

ROLES = [None, "READ", "TRIAGE", "WRITE", "MAINTAIN", "ADMIN"]
STATES = {"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED"}


def is_write(request):
    return request.query.startswith("mutation") or (request.method == "POST" and not request.query)


def then_lost(spoil):
    """A fault that strikes once the request has been carried out."""

    def fault(answer):
        reply = answer()
        return spoil(lambda: reply)

    return fault


def mutations(viewer):
    return {name: partial(_mutate, viewer, name) for name in MUTATIONS}


def post_to_run(viewer, run, what, given):
    try:
        {"rerun-failed-jobs": _rerun, "pending_deployments": _decide}[what](viewer, run, given)
    except Refusal as refusal:
        return as_json({"FORBIDDEN": 403}.get(refusal.kind, 422), {"message": str(refusal)})
    viewer.world.writes.append((viewer.login, what, given))
    return as_json(201, {})


def _mutate(viewer, name, **arguments):
    given = arguments["input"]
    node = viewer.root()["node"](id=next(given[key] for key in given if key.endswith("Id")))
    if isinstance(node, Refusal):
        raise node
    role, change = MUTATIONS[name]
    _need(viewer, node.repo, role)
    made = change(viewer.login, node, given)
    viewer.world.writes.append((viewer.login, name, given))
    holders = ("comment", "pullRequestReview", "issue")
    return {"clientMutationId": None, "commentEdge": {"node": made}, **dict.fromkeys(holders, made)}


def _need(viewer, repo, role):
    if ROLES.index(viewer.role(repo)) < ROLES.index(role):
        raise Refusal("FORBIDDEN", f"{viewer.login} does not have the correct permissions.")


def _refuse_if(holds, message):
    if holds:
        raise Refusal("UNPROCESSABLE", message)


def _named(ids):
    return [each.partition(":")[2] for each in ids]


def _comment(login, thread, given):
    return thread.comment(login, given["body"])


def _review(login, pull, given):
    _refuse_if(login == pull.author, "Can not approve your own pull request")
    return pull.review(login, STATES[given["event"]], given.get("body", ""))


def _request(login, pull, given):
    users = _named(given["userIds"])
    strangers = set(users) - pull.repo.roles.keys()
    _refuse_if(strangers, "Reviews may only be requested from collaborators.")
    if not given.get("union"):
        pull.requested.clear()
    for name in users + _named(given["teamIds"]):
        pull.request_review(name, login)


def _assign(login, thread, given):
    for name in _named(given["assigneeIds"]):
        if name in thread.repo.roles:
            thread.assign(name, login)


def _label(login, thread, given):
    for name in _named(given["labelIds"]):
        thread.label(name, login)


def _may_merge(pull, given):
    _refuse_if(given["expectedHeadOid"] != pull.head_commit.oid, "Head branch was modified.")
    _refuse_if(pull.state != "OPEN", "Pull Request is not mergeable")
    return pull.fields()["mergeStateStatus"]() in ("CLEAN", "UNSTABLE")


def _merge(login, pull, given):
    _refuse_if(not _may_merge(pull, given), "The branch's rules are not met.")
    _refuse_if(pull.rules.merge_queue, "Changes must be made through the merge queue")
    _refuse_if(given.get("mergeMethod", "MERGE") not in pull.repo.methods, "Not allowed.")
    pull.merge(login)


def _enqueue(login, pull, given):
    _refuse_if(not _may_merge(pull, given), "The branch's rules are not met.")
    pull.enqueue(login)


def _auto_merge(login, pull, given):
    _refuse_if(_may_merge(pull, given), "Pull request is in clean status")
    pull.auto_merge = True


def _rerun(viewer, run, given):
    _need(viewer, run.repo, "WRITE")
    _refuse_if(run.result != "failure", "This workflow run cannot be retried")
    run.rerun()


def _decide(viewer, run, given):
    for waiting in list(run.pending_deployments()):
        if waiting["environment"]["id"] in given["environment_ids"]:
            del run.reviewers[waiting["environment"]["name"]]
    run.become({"approved": "in_progress", "rejected": "failure"}[given["state"]])


MUTATIONS = {
    "addComment": ("READ", _comment),
    "addDiscussionComment": ("READ", _comment),
    "addPullRequestReviewThreadReply": (
        "READ",
        lambda login, talk, given: talk.comments[0].reply(login, given["body"]),
    ),
    "resolveReviewThread": ("WRITE", lambda login, talk, given: talk.comments[0].resolve()),
    "addPullRequestReview": ("READ", _review),
    "requestReviews": ("TRIAGE", _request),
    "addAssigneesToAssignable": ("TRIAGE", _assign),
    "addLabelsToLabelable": ("TRIAGE", _label),
    "closeIssue": ("TRIAGE", lambda login, thread, given: thread.close(login)),
    "closePullRequest": ("TRIAGE", lambda login, thread, given: thread.close(login)),
    "reopenIssue": ("TRIAGE", lambda login, thread, given: thread.reopen(login)),
    "reopenPullRequest": ("TRIAGE", lambda login, thread, given: thread.reopen(login)),
    "createIssue": (
        "READ",
        lambda login, repo, given: repo.issue(given["title"], login, given["body"]),
    ),
    "mergePullRequest": ("WRITE", _merge),
    "enqueuePullRequest": ("WRITE", _enqueue),
    "enablePullRequestAutoMerge": ("WRITE", _auto_merge),
}
