"""Which pull requests a deployment brings, and where a pull request is deployed."""

from collections.abc import Iterable

from bot.model import environments
from bot.model.landings import Cargo
from bot.model.pipelines import Deployment, Run
from bot.model.threads import Item
from bot.store import pipelines, threads, trunk
from bot.store.database import Store


def cargo(store: Store, repo_id: str, deployment: Deployment) -> Cargo | None:
    """What a deployment changes in its environment, or would have if it failed.

    None where that is unknown: it is the first, or it or the last is off the default branch.
    """
    last = environments.replaced_by(deployment, pipelines.every(store, repo_id, Deployment))
    if last is None:
        return None
    ahead = trunk.between(store, repo_id, last.sha, deployment.sha)
    if ahead is not None:
        return Cargo(brings=tuple(ahead))
    behind = trunk.between(store, repo_id, deployment.sha, last.sha)
    if behind is not None:
        return Cargo(takes_back=tuple(behind))
    return None


def where_deployed(store: Store, item: Item) -> list[Deployment]:
    """The live deployments that are known to hold a pull request: its merge, or its very head."""
    if item.thread.kind != "pull":
        return []
    live = environments.live(pipelines.every(store, item.repo.id, Deployment))
    holding = {item.thread.head_sha}
    if item.state == "merged":
        holding |= {sha for sha in {each.sha for each in live} if trunk.contains(store, sha, item)}
    return [each for each in live if each.sha in holding]


def carried_ids(store: Store, repo_id: str, deployments: Iterable[Deployment]) -> set[str]:
    """The ids of the pull requests that these are known to bring or to take back."""
    ids = set()
    for deployment in deployments:
        if carried := cargo(store, repo_id, deployment):
            landings = carried.brings + carried.takes_back
            ids |= {each.item.thread.id for each in landings if each.item}
    return ids


def pulls_of(store: Store, repo_id: str, run: Run) -> list[Item]:
    """The stored pull requests that caused a run. A fork's is known by its head."""
    if not run.is_for_a_pull:
        return []
    if run.pulls:
        return [item for number in run.pulls for item in threads.numbered(store, [repo_id], number)]
    at_head = "t.repo_id = ? AND t.is_open AND json_extract(t.thread, '$.head_sha') = ?"
    return threads.select(store, at_head, repo_id, run.sha)


def waiting_run(store: Store, repo_id: str, deployment: Deployment) -> Run | None:
    """The run that makes a deployment, while both wait."""
    runs = pipelines.waiting_runs(store, repo_id)
    return next((run for run in reversed(runs) if deployment.is_made_by(run)), None)
