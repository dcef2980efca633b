"""What shipped between two releases."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import Bot
from bot.features.scope import Scope
from bot.features.shipped import shipped_between
from bot.model.repo_events import Release
from bot.model.reports import Shipped
from bot.model.tags import TagSpan, tag_of, tagged
from bot.model.threads import Repo
from bot.store import reports, repos
from bot.text import clip
from bot.times import GitHubTime, iso
from config.errors import Mistake

MOST_SUGGESTED = 3
TAG_WIDTH = 60


class UnstoredTag(Mistake):
    """No stored release has a tag. An older one may."""


def shipped_in_span(bot: Bot, scope: Scope, span: TagSpan) -> Shipped:
    """What was merged after one release was published, up to another or the present.

    The scope is of one repository.
    """
    (repo,) = scope.repos
    stored = reports.releases(bot.store, repo.id)
    if missing := [tag for tag in span.tags if not tagged(stored, tag)]:
        floor = repos.freshness(bot.store, repo).floor or bot.now()
        raise UnstoredTag(_no_release(repo, missing, stored, f" since {iso(floor)[:10]}"))
    ends = _in_order(stored, span)
    since, until, *_ = [*(release.at for release in ends), bot.now()]
    # What happened in the second of a release belongs to that release.
    shipped = shipped_between(bot, scope, GitHubTime(since + 1), GitHubTime(until + 1))
    covered = replace(shipped.coverage, since=since, until=until)
    return replace(shipped, coverage=covered, tags=tuple(map(tag_of, ends)))


def start_on_github(bot: Bot, repo: Repo, span: TagSpan) -> GitHubTime:
    """When a span begins, however long ago that was."""
    from bot.github.batches import run_one
    from bot.github.tags import releases_back_to

    listed = run_one(bot.github.client(repo.owner), releases_back_to(repo.id, span.tags))
    listed.sort(key=lambda release: release.at)
    if missing := [tag for tag in span.tags if not tagged(listed, tag)]:
        raise Mistake(_no_release(repo, missing, listed))
    return _in_order(listed, span)[0].at


def _in_order(releases: Sequence[Release], span: TagSpan) -> list[Release]:
    """The releases that a span names. The first must be the older."""
    ends = [release for tag in span.tags if (release := tagged(releases, tag))]
    first, last = tag_of(ends[0]), tag_of(ends[-1])
    if span.last and first == last:
        raise Mistake(f"Both tags are {first}. Write {first}.. for all that came after it.")
    if ends[0].at > ends[-1].at:
        raise Mistake(f"{last} was released before {first}. Write {last}..{first}.")
    return ends


def _no_release(repo: Repo, tags: Sequence[str], known: Sequence[Release], when: str = "") -> str:
    named = " or ".join(f'"{clip(tag, TAG_WIDTH)}"' for tag in tags)
    problem = f"{repo.name} has no release with the tag {named}{when}."
    if latest := [clip(tag_of(each), TAG_WIDTH) for each in reversed(known[-MOST_SUGGESTED:])]:
        return f"{problem} Its latest: {', '.join(latest)}."
    return f"{problem} A tag counts only once it has a published release."
