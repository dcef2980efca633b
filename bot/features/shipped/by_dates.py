"""What shipped between two releases by their dates, where their commits cannot be compared."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import Bot
from bot.features.scope import Scope
from bot.features.shipped.gathering import shipped_between
from bot.model.repo_events import Release
from bot.model.reports import Shipped
from bot.model.tags import TagSpan, tag_of, tagged
from bot.model.threads import Item, Repo
from bot.store import reports, repos
from bot.text import clip
from bot.times import GitHubTime, iso
from config.errors import Mistake

MOST_SUGGESTED = 3
TAG_WIDTH = 60


class UnstoredTag(Mistake):
    """No stored release has a tag. An older one may."""

    def __init__(
        self, repo: Repo, tags: Sequence[str], known: Sequence[Release], floor: GitHubTime
    ) -> None:
        lack = f"has no release since {iso(floor)[:10]} with the tag"
        super().__init__(_lacks(repo, lack, tags, known))
        self.if_not_on_github = no_such_tag(repo, tags, known)


def shipped_by_dates(bot: Bot, scope: Scope, span: TagSpan) -> Shipped:
    """What was merged after one release was published, up to another or the present.

    The scope is of one repository.
    """
    (repo,) = scope.repos
    stored = reports.releases(bot.store, repo.id)
    if missing := [tag for tag in span.tags if not tagged(stored, tag)]:
        floor = repos.freshness(bot.store, repo).floor or bot.now()
        raise UnstoredTag(repo, missing, stored, floor)
    ends = _in_order(stored, span)
    since, until, *_ = [*(release.at for release in ends), bot.now()]
    # What happened in the second of a release belongs to that release.
    shipped = shipped_between(bot, scope, GitHubTime(since + 1), GitHubTime(until + 1))
    covered = replace(shipped.coverage, since=since, until=until)
    merges = _on_default_branch(shipped.merges)
    return replace(shipped, coverage=covered, merges=merges, tags=tuple(map(tag_of, ends)))


def start_on_github(bot: Bot, repo: Repo, span: TagSpan) -> GitHubTime:
    """When a span begins, however long ago that was."""
    from bot.github.batches import run_one
    from bot.github.tags import releases_back_to

    listed = run_one(bot.github.client(repo.owner), releases_back_to(repo.id, span.tags))
    listed.sort(key=lambda release: release.at)
    if missing := [tag for tag in span.tags if not tagged(listed, tag)]:
        raise no_such_tag(repo, missing, listed)
    return _in_order(listed, span)[0].at


def no_such_tag(repo: Repo, tags: Sequence[str], known: Sequence[Release]) -> Mistake:
    """The mistake of naming tags that GitHub does not have."""
    return Mistake(_lacks(repo, "has no tag", tags, known))


def _on_default_branch(merges: Sequence[Item]) -> list[Item]:
    """Those that went there, or into the branch of one that followed them there."""
    arrived: set[str] = set()
    for item in reversed(merges):
        parent = item.summary.parent
        is_direct = item.thread.default_branch in ("", item.thread.base)
        if is_direct or (parent and parent.id in arrived):
            arrived.add(item.thread.id)
    return [item for item in merges if item.thread.id in arrived]


def _in_order(releases: Sequence[Release], span: TagSpan) -> list[Release]:
    """The releases that a span names. The first must be the older."""
    ends = [release for tag in span.tags if (release := tagged(releases, tag))]
    named = TagSpan(*map(tag_of, ends))
    named.check_ends_differ()
    if ends[0].at > ends[-1].at:
        raise named.swapped()
    return ends


def _lacks(repo: Repo, lack: str, tags: Sequence[str], known: Sequence[Release]) -> str:
    named = " or ".join(f'"{clip(tag, TAG_WIDTH)}"' for tag in tags)
    problem = f"{repo.name} {lack} {named}."
    if latest := [clip(tag_of(each), TAG_WIDTH) for each in reversed(known[-MOST_SUGGESTED:])]:
        return f"{problem} Its latest releases: {', '.join(latest)}."
    return problem
