"""Merging at once, through the queue, or once the branch's rules are met."""

from bot.github.acting.plans import Look, Plan
from bot.github.acting.writes import Write
from bot.github.tasks import Json
from bot.model.actions import MergeOptions, Verb

_METHODS = {
    "merge": "mergeCommitAllowed",
    "squash": "squashMergeAllowed",
    "rebase": "rebaseMergeAllowed",
}
_MUTATIONS = {"merge": "Merge", "enqueue": "Enqueue", "auto_merge": "AutoMerge"}
_HELD_BACK = ("BLOCKED", "BEHIND")
_FREE = ("CLEAN", "UNSTABLE", "HAS_HOOKS")


def options(look: Look) -> MergeOptions:
    """How the person could merge it."""
    node = look.read("MergeOptions")
    repo = node["repository"]
    allowed = [method for method, field in _METHODS.items() if repo[field]]
    allowed.sort(key=lambda method: method != repo["viewerDefaultMergeMethod"].lower())
    if node.get("mergeStateStatus") in _HELD_BACK and repo["autoMergeAllowed"]:
        verb: Verb = "auto_merge"
    else:
        verb = _at_once(node)
    return MergeOptions(verb, tuple(allowed), bool(node.get("isMergeQueueEnabled")))


def merge(look: Look) -> Plan:
    """Any of the three, on the commit that the person saw."""
    action = look.action
    node = look.read("MergeOptions")
    if reached := _reached(node, action.verb):
        return Plan(verb=reached)
    look.require_head(node)
    verb = action.verb
    if verb == "auto_merge" and node.get("mergeStateStatus") in _FREE:
        verb = _at_once(node)  # what it was to wait for has come, and GitHub would refuse
    given = {"pullRequestId": action.thread_id, "expectedHeadOid": action.sha}
    if action.method and verb != "enqueue":
        given["mergeMethod"] = action.method.upper()
    return Plan([Write(_MUTATIONS[verb], given)], verb=verb)


def _at_once(node: Json) -> Verb:
    if node.get("isMergeQueueEnabled"):
        return "enqueue"
    return "merge"


def _reached(node: Json, asked: Verb) -> Verb | None:
    """How far it has come, if that is as far as was asked."""
    if node["merged"]:
        return "merge"
    if node.get("isInMergeQueue"):
        return "enqueue"
    if node.get("autoMergeRequest") and asked == "auto_merge":
        return "auto_merge"
    return None
