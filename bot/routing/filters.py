"""Whether a thread passes a subscription's filters."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.globs import glob_matches
from bot.model.threads import Thread
from config.selection import Filter

Teams = Mapping[str, Sequence[str]]
"""Members' logins by team, in lower case."""


def passes(thread: Thread, filters: Sequence[Filter], teams: Teams) -> bool:
    """`+` filters of one kind are alternatives, kinds must all hold, and `-` wins."""
    return all(
        _passes_kind(thread, kind, [each for each in filters if each.kind == kind], teams)
        for kind in {each.kind for each in filters}
    )


def _passes_kind(thread: Thread, kind: str, filters: list[Filter], teams: Teams) -> bool:
    match kind:
        case "drafts":
            return thread.state != "draft"
        case "label":
            return _allowed(thread.labels, filters, glob_matches)
        case "author":
            return _allowed([thread.author], filters, _is_author)
        case "team":
            own = (name for name, members in teams.items() if thread.author.lower() in members)
            return _allowed([*thread.teams_asked, *own], filters, _is_team)
        case "base":
            return thread.kind != "pull" or _allowed([thread.base], filters, glob_matches)
    if not thread.files:
        return thread.kind != "pull" or _allowed([], filters, _is_under)
    # File by file: touching the docs too does not hide a change to the source.
    return any(_allowed([path], filters, _is_under) for path in thread.files)


def _allowed(
    values: Iterable[str], filters: list[Filter], matches: Callable[[str, str], bool]
) -> bool:
    hit = {each.include for value in values for each in filters if matches(each.value, value)}
    return False not in hit and (True in hit or not any(each.include for each in filters))


def _is_author(pattern: str, login: str) -> bool:
    pattern = pattern.removeprefix("@").removeprefix("app/")
    return glob_matches(pattern, login) or glob_matches(f"{pattern}[bot]", login)


def _is_team(pattern: str, team: str) -> bool:
    pattern = pattern.removeprefix("@")
    return glob_matches(pattern if "/" in pattern else f"*/{pattern}", team)


def _is_under(pattern: str, path: str) -> bool:
    pattern = pattern.removeprefix("./").strip("/")
    spellings = {pattern, pattern.replace("**/", ""), f"{pattern}/*"}
    return any(glob_matches(spelling, path) for spelling in spellings)
