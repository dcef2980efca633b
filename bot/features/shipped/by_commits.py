"""What shipped between two tags, by their commits."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

from bot.core import Bot
from bot.features.scope import Scope
from bot.features.shipped.by_dates import no_such_tag
from bot.features.shipped.gathering import in_order, not_reverted
from bot.github.batches import Batches, run_one
from bot.github.client import Client
from bot.github.comparison import MOST_COMMITS, Comparison
from bot.github.fetch import fetch
from bot.github.landings import AFTER_CLOSING
from bot.github.tags import default_tip, tag_tip
from bot.github.tasks import Task, together
from bot.model.audiences import Operator
from bot.model.news import Gap
from bot.model.repo_events import Release
from bot.model.reports import Coverage, Shipped
from bot.model.tags import Contents, TagSpan, Tip, tag_of, tagged
from bot.model.threads import Item, Repo
from bot.privacy import is_filtered_for
from bot.store import reports, saving, threads
from bot.times import GitHubTime
from config.errors import Mistake, Problem

MOST_FETCHED = 50
"""So many pull requests that the store lacks are read for one request in Slack."""


def shipped_by_commits(bot: Bot, scope: Scope, span: TagSpan) -> Shipped | None:
    """The merges that a span's end has and its start lacks. None where GitHub gives neither.

    The scope is of one repository.
    """
    (repo,) = scope.repos
    client = bot.github.client(repo.owner)
    stored = reports.releases(bot.store, repo.id)
    tips, trunk = run_one(client, _tips(repo, span, stored))
    if not tips or not trunk:
        return None
    first, last, *_ = [*tips, trunk]
    named = TagSpan(*(tip.name for tip in tips))
    contents = run_one(client, _contents(repo, named, last, trunk))
    contents = _fetch_lacking(bot, client, scope, contents)
    later = [release for release in stored if release.at >= min(first.at, last.at)]
    releases = run_one(client, _releases_among(repo, later, contents))
    covered = _coverage(bot, scope, contents, tips)
    merges = _undone_within(_merges(bot, repo, contents))
    return Shipped(covered, in_order(bot, scope, merges), releases, named.tags, compared=last.name)


def _tips(
    repo: Repo, span: TagSpan, stored: Sequence[Release]
) -> Task[tuple[list[Tip], Tip | None]]:
    """Those of all of a span's tags or of none, and that of the default branch."""
    finding = [tag_tip(repo.id, *_spellings(tag, stored)) for tag in span.tags]
    *tips, trunk = yield from together(*finding, default_tip(repo.id))
    missing = [tag for tag, tip in zip(span.tags, tips, strict=True) if not tip]
    if missing and any(tips):
        raise no_such_tag(repo, missing, stored)
    return list(filter(None, tips)), trunk


def _spellings(tag: str, stored: Sequence[Release]) -> list[str]:
    """As it was typed, which a phone begins with a capital, and as it may be meant."""
    if release := tagged(stored, tag):
        return [tag, tag_of(release)]
    return [tag, tag[0].lower() + tag[1:], tag.lower()]


def _contents(repo: Repo, span: TagSpan, last: Tip, trunk: Tip) -> Task[Contents]:
    span.check_ends_differ()
    comparison = Comparison(repo.id, span.first, last.sha)
    ahead, behind = yield from comparison.distance(last.sha)
    if span.last and behind and not ahead:
        raise span.swapped()
    if ahead > MOST_COMMITS:
        raise Mistake(
            f"{span.first}..{span.last} has {ahead:,} commits, and GitHub compares at most "
            f"{MOST_COMMITS:,}. Ask for it in parts, with a tag in between, or for a time."
        )
    contents = yield from comparison.contents(trunk.name)
    if len(contents.shas) < ahead:
        raise Problem(f"GitHub gave only some of the commits of {span.first}..{span.last}.")
    return contents


def _releases_among(
    repo: Repo, releases: Sequence[Release], contents: Contents
) -> Task[list[tuple[Repo, Release]]]:
    tips = yield from together(*(tag_tip(repo.id, tag_of(each)) for each in releases))
    pairs = zip(releases, tips, strict=True)
    return [(repo, release) for release, tip in pairs if tip and tip.sha in contents.shas]


def _lacking(bot: Bot, contents: Contents) -> list[str]:
    """The ids of the pull requests that are not stored, or only from before they ended."""
    stored = threads.get_many(bot.store, contents.pulls)
    merged = {key for key, item in stored.items() if item.state == "merged"}
    ended = {key for key, item in stored.items() if not item.thread.is_open}
    return sorted(contents.merged - merged) + sorted(contents.closed.keys() - ended)


def _fetch_lacking(bot: Bot, client: Client, scope: Scope, contents: Contents) -> Contents:
    """Read what the store lacks. Gives the contents with the stacks that a bot landed."""
    _fetch(bot, client, scope, _lacking(bot, contents))
    landed = filter(contents.has, threads.get_many(bot.store, contents.closed).values())
    stacked = {key for item in landed for key in contents.closed[item.thread.id]}
    whole = replace(contents, merged=contents.merged | stacked)
    _fetch(bot, client, scope, [key for key in _lacking(bot, whole) if key in stacked])
    return whole


def _fetch(bot: Bot, client: Client, scope: Scope, ids: Sequence[str]) -> None:
    """Store pull requests. One that cannot be read stays lacking."""
    is_patient = isinstance(scope.audience, Operator)
    if not is_patient:
        ids = ids[:MOST_FETCHED]
    tasks = ((key, fetch(key, "pull", threads.known(bot.store, key), client.meter)) for key in ids)
    for _, snapshot in chain.from_iterable(Batches(client, tasks, patient=is_patient)):
        if snapshot and not isinstance(snapshot, Problem):
            saving.save_snapshot(bot.store, snapshot)


def _merges(bot: Bot, repo: Repo, contents: Contents) -> list[Item]:
    named = threads.get_many(bot.store, contents.pulls).values()
    stored = [*named, *reports.landed_as(bot.store, repo.id, contents.shas)]
    return list({item.thread.id: item for item in stored if contents.has(item)}.values())


def _undone_within(merges: Collection[Item]) -> list[Item]:
    """The same, unmarked by a revert that is not among them: the tag still has what that undoes."""
    ids = {item.thread.id for item in merges}
    marked = []
    for item in merges:
        revert = item.summary.reverted_by
        if revert and revert.id not in ids:
            marked.append(not_reverted(item))
        else:
            marked.append(item)
    return marked


def _coverage(bot: Bot, scope: Scope, contents: Contents, tips: Sequence[Tip]) -> Coverage:
    (repo,) = scope.repos
    since, until, *_ = [*(tip.at for tip in tips), bot.now()]
    since = min(since, until)
    closed = reports.merged_between(bot.store, [repo.id], since, GitHubTime(until + AFTER_CLOSING))
    unplaced = in_order(bot, scope, filter(contents.cannot_place, closed))
    problems = []
    if lacking := _lacking(bot, contents):
        problems.append(_not_read(bot, scope, len(lacking)))
    if unplaced:
        problems.append(f"Left out, as no commit names them: {len(unplaced):,} that a bot landed.")
    return Coverage([repo], since, until, [Gap(repo.name, each) for each in problems], since)


def _not_read(bot: Bot, scope: Scope, lacking: int) -> str:
    """They are counted only where no filter could hide one."""
    (repo,) = scope.repos
    how_many = "Some"
    if not scope.is_filtered(repo.id) and not is_filtered_for(bot, [repo], scope.audience):
        how_many = f"{lacking:,}"
    return f"{how_many} of its pull requests could not be read yet. Ask again to read more."
