"""Which pull requests a deployment brings, and where a pull request is deployed."""

from bot.model import environments
from bot.model.landings import Cargo
from bot.model.pipelines import Deployment
from bot.model.threads import Item
from bot.store import pipelines, trunk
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
    live = environments.live(pipelines.every(store, item.repo.id, Deployment))
    holding = {item.thread.head_sha}
    if item.state == "merged":
        holding |= {sha for sha in {each.sha for each in live} if trunk.contains(store, sha, item)}
    return [each for each in live if each.sha in holding]
