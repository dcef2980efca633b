"""The creation and deletion of a repository's branches, from its activity."""

from dataclasses import replace
from typing import Literal

from bot.github.pacing import Pacer
from bot.github.payloads import seconds, who
from bot.github.rest import Rest
from bot.github.tasks import Json
from bot.model.feeds import FeedCursor, FeedReading
from bot.model.pipelines import BranchEvent
from bot.model.threads import Repo

ACTIVITY_PAGE = 50
_WHAT: dict[str, Literal["created", "deleted"]] = {
    "branch_creation": "created",
    "branch_deletion": "deleted",
}
_BRANCHES = "refs/heads/"
_MERGE_QUEUE = "refs/heads/gh-readonly-queue/"
"""GitHub makes and deletes one of these for each entry of a merge queue."""


def read_branches(pacer: Pacer, repo: Repo, cursor: FeedCursor) -> FeedReading:
    """Those since the cursor, and a little before. Raises `Absent` where they are withheld."""

    def is_old(item: Json) -> bool:
        return seconds(item["timestamp"]) < cursor.news_from

    rest = Rest(pacer, repo.name, cursor.etags)
    listing = rest.listing("activity", "", {"per_page": ACTIVITY_PAGE}, is_old, "recent")
    if listing is None:
        return FeedReading(cursor)
    found = [_event(item) for item in listing.items if _is_of_a_branch(item)]
    events = [event for event in found if event.created_at >= cursor.began]
    return FeedReading(replace(cursor, etags=rest.etags), events)


def _is_of_a_branch(item: Json) -> bool:
    ref: str = item["ref"]
    is_a_branch = ref.startswith(_BRANCHES) and not ref.startswith(_MERGE_QUEUE)
    return is_a_branch and item["activity_type"] in _WHAT


def _event(item: Json) -> BranchEvent:
    return BranchEvent(
        id=str(item["id"]),
        number=item["id"],
        what=_WHAT[item["activity_type"]],
        branch=item["ref"].removeprefix(_BRANCHES),
        actor=who(item["actor"]),
        created_at=seconds(item["timestamp"]),
    )
