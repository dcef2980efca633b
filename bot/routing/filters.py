"""Whether a thread passes a subscription's filters."""

from collections.abc import Callable, Mapping, Sequence
from typing import assert_never

from bot.globs import glob_matches
from bot.model.threads import Thread
from bot.routing.paths import changed_files
from config.selection import Filter, FilterKind

Teams = Mapping[str, Sequence[str]]
"""Members' logins by team, in lower case."""

_Matcher = Callable[[str, str], bool]
"""Says whether a filter's pattern fits one of a thread's values."""


def passes(thread: Thread, filters: Sequence[Filter], teams: Teams) -> bool:
    """Whether filters let a thread through.

    `+` filters of one kind are alternatives, kinds must all hold, and `-` wins.
    """
    by_kind: dict[FilterKind, list[Filter]] = {}
    for each in filters:
        by_kind.setdefault(each.kind, []).append(each)
    return all(_passes_kind(thread, kind, alike, teams) for kind, alike in by_kind.items())


def passes_by_names(filters: Sequence[Filter], author: str, bases: Sequence[str] = ()) -> bool:
    """Whether `author:` and `base:` let through something of which no more is known."""
    by_author = [each for each in filters if each.kind == "author"]
    by_base = [each for each in filters if each.kind == "base"]
    if bases and not _allowed(bases, by_base, glob_matches):
        return False
    return _allowed([author], by_author, _is_author)


def _passes_kind(thread: Thread, kind: FilterKind, filters: list[Filter], teams: Teams) -> bool:
    match kind:
        case "drafts":
            return thread.state != "draft"
        case "label":
            return _allowed(thread.labels, filters, glob_matches)
        case "author":
            return _allowed([thread.author], filters, _is_author)
        case "team":
            return _allowed(_teams_of(thread, teams), filters, _is_team)
        case "base":
            return _passes_base(thread, filters)
        case "path":
            return _passes_paths(thread, filters)
    assert_never(kind)


def _teams_of(thread: Thread, teams: Teams) -> list[str]:
    """The teams that were asked for a review, and the author's own."""
    author = thread.author.lower()
    own = [name for name, members in teams.items() if author in members]
    return [*thread.teams_asked, *own]


def _passes_base(thread: Thread, filters: list[Filter]) -> bool:
    if thread.kind != "pull":
        return True  # only a pull request has a base
    return _allowed([thread.base], filters, glob_matches)


def surely_passes(thread: Thread, filters: Sequence[Filter], teams: Teams) -> bool:
    """Whether it passes, and not only for want of a list of its files."""
    lacks_files = thread.kind == "pull" and not thread.files
    if lacks_files and any(each.kind == "path" for each in filters):
        return False
    return passes(thread, filters, teams)


def _passes_paths(thread: Thread, filters: list[Filter]) -> bool:
    if thread.kind != "pull":
        return True  # only a pull request has files
    including, excluding = _patterns(filters)
    if not thread.files:
        return True  # GitHub lists no files of a huge diff, which may well touch any path
    # File by file: touching the docs too does not hide a change to the source.
    files = changed_files(thread.files)
    hidden = frozenset[str]().union(*map(files.under, excluding))
    wanted = map(files.under, including or ["*"])
    return any(not paths <= hidden for paths in wanted)


def _allowed(values: Sequence[str], filters: list[Filter], matches: _Matcher) -> bool:
    """Whether no `-` filter fits a value, and a `+` filter does if there are any."""
    including, excluding = _patterns(filters)
    if _any_fits(excluding, values, matches):
        return False
    return not including or _any_fits(including, values, matches)


def _patterns(filters: list[Filter]) -> tuple[list[str], list[str]]:
    """The patterns of the `+` filters, and those of the `-` filters."""
    including = [each.value for each in filters if each.include]
    excluding = [each.value for each in filters if not each.include]
    return including, excluding


def _any_fits(patterns: list[str], values: Sequence[str], matches: _Matcher) -> bool:
    return any(matches(pattern, value) for pattern in patterns for value in values)


def _is_author(pattern: str, login: str) -> bool:
    pattern = pattern.removeprefix("@").removeprefix("app/")
    return glob_matches(pattern, login) or glob_matches(f"{pattern}[bot]", login)


def _is_team(pattern: str, team: str) -> bool:
    pattern = pattern.removeprefix("@")
    if "/" not in pattern:
        pattern = f"*/{pattern}"
    return glob_matches(pattern, team)
