"""What decides whether a pull request can be merged, and changes without moving its `updatedAt`."""

from dataclasses import dataclass, replace

from bot.github import checks
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig, together
from bot.model.threads import Check, Checks, MergeState, Thread

_CHECKS: dict[str, Checks] = {
    "SUCCESS": "passing",
    "FAILURE": "failing",
    "ERROR": "failing",
    "PENDING": "pending",
    "EXPECTED": "pending",
}
_CONFLICTS = {"CONFLICTING": True, "MERGEABLE": False}
_MERGE_STATES: dict[str, MergeState] = {
    "CLEAN": "clean",
    "HAS_HOOKS": "clean",
    "UNSTABLE": "unstable",
    "BLOCKED": "blocked",
    "BEHIND": "behind",
    "DIRTY": "dirty",
}


@dataclass(frozen=True)
class Details:
    """What has a price of its own, and so is read only for some pull requests."""

    rules: list[Json]
    """The parameters of each rule that a ruleset lays on its base."""
    checks: list[Check] | None
    """None where GitHub did not give them all."""


def with_vitals(thread: Thread, node: Json, before: Thread | None) -> Thread:
    """A pull request with what the fragment `Vitals` tells of it."""
    thread = replace(
        thread,
        head_sha=node["headRefOid"],
        checks=_CHECKS.get(dig(node, "statusCheckRollup.state")),
        check_runs=(),
        checks_unknown="statusCheckRollup" not in node,
        review_decision=node["reviewDecision"],
        comment_count=node.get("totalCommentsCount") or 0,
        default_branch=dig(node, "repository.defaultBranchRef.name") or "",
        from_fork=node["isCrossRepository"],
    )
    if not thread.is_open:
        return thread
    return _with_merge_test(_with_rules(thread, node), node, before)


def read_details(thread: Thread) -> Task[Details]:
    """The rulesets of a pull request's base, and the checks on its head."""
    rulesets = Pages("Rulesets", "baseRef.rules", {"id": thread.id})
    rules, reported = yield from together(rulesets.read(), _read_checks(thread))
    return Details([rule["parameters"] or {} for rule in rules], reported)


def with_details(thread: Thread, details: Details | None = None) -> Task[Thread]:
    """A pull request with its details, where they can tell more. They are read unless given."""
    if not needs_details(thread):
        return thread
    details = details or (yield from read_details(thread))
    thread = _with_rulesets(thread, details.rules)
    if details.checks is None:
        return thread
    return _with_checks(thread, details.checks)


def is_undecided(thread: Thread, node: Json) -> bool:
    """Whether the question has only set GitHub to work out if a pull request can be merged."""
    return thread.is_open and "UNKNOWN" in (node.get("mergeable"), node.get("mergeStateStatus"))


def lacks_review(thread: Thread) -> bool:
    """Whether the branch's rules want an approval that a pull request does not have."""
    return thread.review_decision in ("REVIEW_REQUIRED", "CHANGES_REQUESTED")


def _with_rules(thread: Thread, node: Json) -> Thread:
    rule = dig(node, "baseRef.refUpdateRule") or {}
    required = filter(None, rule.get("requiredStatusCheckContexts") or ())
    return replace(
        thread,
        required_checks=tuple(sorted(required)),
        needs_resolved_threads=rule.get("requiresConversationResolution", False),
        in_merge_queue=node.get("isInMergeQueue", False),
        auto_merge=bool(node.get("autoMergeRequest")),
    )


def _with_merge_test(thread: Thread, node: Json, before: Thread | None) -> Thread:
    """While GitHub cannot say how a merge would go, its last word on the same one stands."""
    conflicts = _CONFLICTS.get(node["mergeable"])
    status = node.get("mergeStateStatus", "")
    state = _MERGE_STATES.get(status)
    if before and _is_the_same_merge(before, thread):
        conflicts = before.conflicts if conflicts is None else conflicts
        state = before.merge_state if status == "UNKNOWN" else state
    is_unknown = conflicts is None or (status == "UNKNOWN" and not state and not conflicts)
    return replace(
        thread, conflicts=bool(conflicts), conflicts_unknown=is_unknown, merge_state=state
    )


def _is_the_same_merge(before: Thread, thread: Thread) -> bool:
    was_tested = before.is_open and not before.conflicts_unknown
    return was_tested and (before.head_sha, before.base) == (thread.head_sha, thread.base)


def needs_details(thread: Thread) -> bool:
    """Whether a check is not green, or something other than a lack of reviews may block it."""
    if not thread.is_open:
        return False
    if thread.checks in ("failing", "pending"):
        return True
    if thread.checks is None and thread.required_checks:
        return True
    if lacks_review(thread):
        return False
    if thread.merge_state is None:
        return bool(thread.required_checks)
    return thread.merge_state == "blocked"


def _read_checks(thread: Thread) -> Task[list[Check] | None]:
    """The checks on its head. None unless all were given: a part could hide the one that failed."""
    if thread.checks is None:
        return None if thread.checks_unknown else []
    node = yield from ask("Checks", id=thread.id, first=PAGE)
    first_page = dig(node, "statusCheckRollup.contexts")
    if not first_page or dig(node, "headRefOid") != thread.head_sha:
        return None
    pages = Pages("Checks", "statusCheckRollup.contexts", {"id": thread.id})
    contexts = yield from pages.starting_with(first_page).read()
    if not contexts or len(contexts) < first_page["totalCount"]:
        return None
    return checks.latest(contexts)


def _with_rulesets(thread: Thread, rules: list[Json]) -> Thread:
    required = set(thread.required_checks)
    needs_resolved = thread.needs_resolved_threads
    for rule in rules:
        required.update(each["context"] for each in rule.get("requiredStatusChecks", ()))
        needs_resolved |= rule.get("requiredReviewThreadResolution", False)
    return replace(
        thread, required_checks=tuple(sorted(required)), needs_resolved_threads=needs_resolved
    )


def _with_checks(thread: Thread, reported: list[Check]) -> Thread:
    """A check is required if it says so, or if the branch names it: either may be withheld."""
    required = sorted({*thread.required_checks, *(each.name for each in reported if each.required)})
    runs = [replace(each, required=each.name in required) for each in reported]
    runs += checks.unreported(required, reported)
    return replace(thread, check_runs=tuple(runs), required_checks=tuple(required))
