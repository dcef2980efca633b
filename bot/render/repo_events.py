"""Releases and pushes, as a live channel hears of them."""

from collections.abc import Sequence

from bot.model import sources
from bot.model.repo_events import Push, Release, RepoEvent
from bot.model.threads import Repo
from bot.render.comments import body_lines
from bot.render.document import Page, Span, code, line, page
from bot.render.phrases import count, names, short_sha
from bot.text import clip

MOST_COMMITS = 8


def repo_events_page(repo: Repo, events: Sequence[RepoEvent]) -> Page:
    """A release, or the commits pushed to one branch."""
    if isinstance(events[0], Release):
        return _release_page(repo, events[0])
    return _pushes_page(repo, [event for event in events if isinstance(event, Push)])


def _release_page(repo: Repo, release: Release) -> Page:
    name = Span(clip(release.name, 120), release.url, source=release.id)
    heading = line(names([release.actor]), " released ", name, f" of {repo.name}")
    return page(
        heading,
        *body_lines(
            release.notes, sources.description(release.id), most_characters=400, most_lines=6
        ),
    )


def _pushes_page(repo: Repo, pushes: Sequence[Push]) -> Page:
    who = names(push.actor for push in pushes)
    branch = code(clip(pushes[0].branch, 80))
    lines = [line(f"{who} pushed {count(len(pushes), 'commit')} to ", branch, f" of {repo.name}")]
    for push in pushes[-MOST_COMMITS:]:
        commit = Span(short_sha(push.sha), push.url)
        lines.append(line(commit, " ", clip(push.headline, 100), kind="quote"))
    if earlier := pushes[:-MOST_COMMITS]:
        history = f"{repo.url}/commits/{pushes[-1].sha}"
        lines.append(line(Span(f"and {len(earlier)} earlier", history), kind="note"))
    return page(*lines)
