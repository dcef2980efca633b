"""Reads a repository's new deployments, and asks again for those that may have changed."""

from collections.abc import Collection
from dataclasses import replace

from bot.github.payloads import seconds, who
from bot.github.tasks import Json, Pages, Task, ask_each, dig, together
from bot.model.feeds import FeedCursor, FeedReading
from bot.model.pipelines import Deployment, DeploymentState, in_order
from bot.times import GitHubTime

DEPLOYMENTS_PAGE = 30
MOST_BY_ID = 50
_STATES: dict[str, DeploymentState] = {
    "WAITING": "waiting",
    "IN_PROGRESS": "running",
    "SUCCESS": "succeeded",
    "FAILURE": "failed",
    "ERROR": "failed",
    "INACTIVE": "inactive",
}
"""By the latest status. With any other, or none, it has yet to begin."""


def read_deployments(
    repo_id: str, cursor: FeedCursor, stored: dict[str, Deployment], watched: Collection[str]
) -> Task[FeedReading]:
    """The deployments that differ from the stored ones. Those `watched` are asked for by id."""
    listed, asked = yield from together(
        _read_list(repo_id, cursor), ask_each("Deployment", list(watched)[:MOST_BY_ID])
    )
    found = {node["id"]: _deployment(node, stored.get(node["id"])) for node in listed}
    doubted = _doubted(found, stored) - asked.keys()
    asked |= yield from ask_each("Deployment", sorted(doubted))
    for node in filter(None, asked.values()):
        found[node["id"]] = _deployment(node, stored.get(node["id"]))
    gone = [key for key, node in asked.items() if node is None and key not in found]
    changed = [each for each in found.values() if each != stored.get(each.id)]
    return FeedReading(cursor, changed, gone)


def _read_list(repo_id: str, cursor: FeedCursor) -> Task[list[Json]]:
    def far_enough(read: Pages) -> bool:
        return seconds(read.last_page[-1]["createdAt"]) < cursor.news_from

    pages = Pages("Deployments", "deployments", {"id": repo_id, "first": DEPLOYMENTS_PAGE})
    return pages.read(until=far_enough)


def _doubted(listed: dict[str, Deployment], stored: dict[str, Deployment]) -> set[str]:
    """Those that the list should have held, and those whose success may have gone by unseen."""
    doubted = set()
    oldest = min(map(in_order, listed.values()), default=(0, 0))
    for each in stored.values():
        if each.id not in listed and in_order(each) > oldest:
            doubted.add(each.id)
    for each in listed.values():
        if each.state == "inactive" and each.succeeded_at is None and each != stored.get(each.id):
            doubted.add(each.id)
    return doubted


def _deployment(node: Json, stored: Deployment | None) -> Deployment:
    """A deployment, with what its latest status no longer says."""
    status = node["latestStatus"] or {"state": "PENDING", "createdAt": node["createdAt"]}
    found = Deployment(
        id=node["id"],
        number=node["databaseId"] or 0,
        environment=node["environment"] or "",
        sha=node["commitOid"],
        actor=who(node["creator"]),
        state=_STATES.get(status["state"], "pending"),
        created_at=seconds(node["createdAt"]),
        updated_at=seconds(status["createdAt"]),
        task=node["task"] or "deploy",
        branch=dig(node, "ref.name") or "",
        url=_web_address(status.get("logUrl")),
        site=_web_address(status.get("environmentUrl")),
        succeeded_at=_first_success([status, *(dig(node, "statuses.nodes") or ())]),
    )
    if stored is None:
        return found
    return replace(
        found,
        branch=found.branch or stored.branch,
        url=found.url or stored.url,
        site=found.site or stored.site,
        succeeded_at=stored.succeeded_at or found.succeeded_at,
    )


def _first_success(statuses: list[Json]) -> GitHubTime | None:
    successes = [each for each in statuses if each and each["state"] == "SUCCESS"]
    return min((seconds(each["createdAt"]) for each in successes), default=None)


def _web_address(given: str | None) -> str:
    """Whoever deploys may give any text."""
    if given and given.lower().startswith(("https://", "http://")):
        return given
    return ""
