"""The stage of a round that reads workflow runs, deployments and branches, where any are due."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from bot.github import replies
from bot.github.client import Absent
from bot.github.pacing import Pacer
from bot.model.feeds import Feed, FeedCursor, Interest
from bot.model.subscriptions import Subscription
from bot.model.syncing import EPOCH, Signs
from bot.routing.pipelines import hears_of_branches, hears_of_deployments, hears_of_main
from bot.store import pipelines, subscriptions
from bot.store.database import Store
from bot.sync import feed_beats
from bot.sync.feed_readings import Visit
from bot.sync.probing import Probing
from bot.sync.steps import Enough, Step, Work
from config.errors import Problem

FEWEST = 5
"""So many feeds are read however late it is. Where fewer are due, keen ones make up the number."""
MOST_FAILURES = 3
"""In a row. The fault is then not one repository's, and the others are not tried."""
MOST_RIDERS = 20
"""They leave half of a request to the threads."""
_UNWANTED = "off"


class Feeds:
    """What is due of the repositories that were probed."""

    def __init__(self, work: Work, probing: Probing) -> None:
        self._work = work
        with work.store.transaction():
            visits = sorted(_visits(work, probing), key=_urgency)
        due = [each for each in visits if _is_due(each)]
        keen = [each for each in visits if _is_keen(each) and not _is_due(each)]
        self._by_graphql = [each for each in due if each.feed == "deployments"]
        self._by_rest = [each for each in due if each.feed != "deployments"]
        self._by_rest += _spare(work, keen, len(self._by_rest))

    def take_riders(self) -> Iterator[Step]:
        """Steps that may share the requests of other work: a few, and none that has failed."""
        riders = [each for each in self._by_graphql[:MOST_RIDERS] if not each.cursor.problem]
        del self._by_graphql[: len(riders)]  # those that fail come last
        return _steps(riders)

    def read(self, enough: Enough) -> None:
        """Read all that was not taken, until it is enough."""
        self._work.perform(_steps(self._by_graphql), enough=enough)
        _read_by_rest(self._work, self._by_rest, enough)


def _visits(work: Work, probing: Probing) -> Iterator[Visit]:
    """One for each feed that is wanted. A feed whose scope has changed begins anew."""
    cursors = pipelines.cursors(work.store, probing.found)
    for repo in probing.found.values():
        signs = probing.signs[repo.id]
        interest = _interest(work.store, repo.id)
        for feed, fresh in _fresh_cursors(signs, interest).items():
            cursor = cursors.get((repo.id, feed))
            if cursor is None or (cursor.scope, cursor.branch) != (fresh.scope, fresh.branch):
                cursor = _begun(fresh, cursor, feed_beats.sign(feed, signs, interest))
                pipelines.save_cursor(work.store, repo.id, feed, cursor)
            if cursor.scope != _UNWANTED:
                yield Visit(work, repo, feed, signs, interest, cursor)


def _fresh_cursors(signs: Signs, interest: Interest) -> dict[Feed, FeedCursor]:
    off = FeedCursor(_UNWANTED, signs.seen_at)
    fresh: dict[Feed, FeedCursor] = {"runs": off, "deployments": off, "branches": off}
    if signs.default_branch:
        fresh["runs"] = FeedCursor(interest.scope, signs.seen_at, branch=signs.default_branch)
    if signs.deployments is not None:
        fresh["deployments"] = FeedCursor("all", signs.seen_at)
    else:
        fresh["deployments"] = replace(off, problem=replies.ADVICE["deployments"])
    if interest.branches:
        fresh["branches"] = FeedCursor("all", signs.seen_at)
    return fresh


def _begun(fresh: FeedCursor, old: FeedCursor | None, sign: str) -> FeedCursor:
    """A feed that shows no sign is read whole by that alone, unless it held something before."""
    if old and old.read_at and old.scope in ("waiting", "all") and old.branch == fresh.branch:
        fresh = replace(fresh, began=old.read_at)  # those who listen already must miss nothing
    if old and old.due_at is not None:
        return replace(fresh, due_at=fresh.began, workflows=old.workflows)
    if not sign:
        return replace(fresh, read_at=fresh.began)
    return fresh


def _interest(store: Store, repo_id: str) -> Interest:
    """What the subscriptions to a repository name of this."""
    return reduce(_with, subscriptions.of_repo(store, repo_id), Interest())


def _with(interest: Interest, subscription: Subscription) -> Interest:
    names_approvals = hears_of_main(subscription) or hears_of_deployments(subscription)
    return Interest(
        workflows=interest.workflows or names_approvals,
        filters=interest.filters + subscription.workflow_filters,
        branches=interest.branches or hears_of_branches(subscription),
    )


def _urgency(visit: Visit) -> tuple[bool, int]:
    """The longest unread come first, so that none starves, and those that fail come last."""
    return bool(visit.cursor.problem), visit.cursor.read_at or EPOCH


def _is_due(visit: Visit) -> bool:
    return feed_beats.is_due(visit.cursor, visit.sign, visit.signs.seen_at)


def _is_keen(visit: Visit) -> bool:
    return feed_beats.is_keen(visit.feed, visit.cursor, visit.signs)


def _spare(work: Work, keen: list[Visit], due: int) -> list[Visit]:
    """The keen feeds that there is room for. A sync at the terminal has room for all."""
    if work.routine:
        return keen[: max(0, FEWEST - due)]
    return keen


def _steps(visits: list[Visit]) -> Iterator[Step]:
    return ((each.finish, each.read_by_graphql()) for each in visits)


def _read_by_rest(work: Work, visits: list[Visit], enough: Enough) -> None:
    pacer = Pacer(work.client, spare_quota=work.routine, patient=not work.routine)
    failures: list[Problem] = []
    for count, visit in enumerate(visits):
        if count >= FEWEST and enough():
            return
        if count and work.routine and work.client.meter.rest.is_hurried:
            return  # the rest stays due, and the longest unread come first
        if len(failures) >= MOST_FAILURES:
            visit.finish(failures[-1])
        elif problem := _read(visit, pacer):
            failures.append(problem)
        else:
            failures.clear()


def _read(visit: Visit, pacer: Pacer) -> Problem | None:
    try:
        visit.finish(visit.read_by_rest(pacer))
    except Absent:
        visit.refuse()
    except Problem as problem:
        visit.finish(problem)
        return problem
    return None
