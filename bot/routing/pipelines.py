"""Which spells, runs, deployments and branches a subscription relays.

Filters choose pull requests. So a run for one goes as that does, and a branch by `author:`.
The default branch and deployments are everyone's, and filters only thin out what they list.
"""

from collections.abc import Iterable, Sequence

from bot.model.pipelines import BranchEvent, Deployment, Run, in_order
from bot.model.run_filters import takes
from bot.model.subscriptions import Subscription
from bot.model.threads import Thread
from bot.routing.filters import Teams, passes, passes_by_names
from bot.times import GitHubTime


def is_fresh(at: GitHubTime, subscription: Subscription) -> bool:
    """Whether something happened since a subscription began."""
    return subscription.began is not None and at >= subscription.began


def hears_of_main(subscription: Subscription) -> bool:
    """Whether it relays the default branch's failures, and runs that await approval."""
    return "workflows" in subscription.live


def hears_of_runs(subscription: Subscription) -> bool:
    """Whether it relays any runs."""
    return hears_of_main(subscription) or bool(subscription.workflow_filters)


def hears_of_deployments(subscription: Subscription) -> bool:
    """Whether it relays deployments."""
    return "deployments" in subscription.live


def hears_of_branches(subscription: Subscription) -> bool:
    """Whether it relays the creation and deletion of branches."""
    return "branches" in subscription.live


def alerts_approvers(subscription: Subscription) -> bool:
    """Whether the reviewers of its repositories' environments get a DM."""
    return hears_of_runs(subscription) or hears_of_deployments(subscription)


def asks_for_run(subscription: Subscription, run: Run, default_branch: str) -> bool:
    """Whether one of its words asks for a run."""
    if run.awaits_approval and hears_of_main(subscription):
        return True
    return any(takes(each, run, default_branch) for each in subscription.workflow_filters)


def run_passes(subscription: Subscription, run: Run, pulls: Sequence[Thread], teams: Teams) -> bool:
    """Whether its filters let a run through. `pulls` are the stored ones that the run is for."""
    if not run.is_for_a_pull:
        return True
    if pulls:
        return any(passes(thread, subscription.filters, teams) for thread in pulls)
    return passes_by_names(subscription.filters, run.actor, run.bases)


def relays_branch(subscription: Subscription, event: BranchEvent) -> bool:
    """Whether a branch's creation or deletion is relayed."""
    if not (hears_of_branches(subscription) and is_fresh(event.created_at, subscription)):
        return False
    return passes_by_names(subscription.filters, event.actor)


def is_overtaken(event: Run | Deployment, others: Iterable[Run | Deployment]) -> bool:
    """Whether it has ended, and a later one has taken its place."""
    later = (each for each in others if in_order(each) > in_order(event))
    return event.is_finished and any(each.target == event.target for each in later)
