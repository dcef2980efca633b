"""All of a digest's entries, with what is routine folded into lines."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.model import sources
from bot.model.news import News, Story, Sweep
from bot.model.readings import AGAINST
from bot.model.repo_events import Push, Release
from bot.model.summaries import Chore
from bot.model.threads import Item, Repo
from bot.render import calls, phrases
from bot.render.context import RenderContext
from bot.render.digest.entries import Entry, Section
from bot.render.digest.stories import group_of, story_entries
from bot.render.document import Part, Span, cited, joined, line
from bot.render.phrases import count, fold, names, short_sha
from bot.text import clip, with_emoji
from bot.times import DAY

DEBATE_COMMENTS = 4
"""A chore with this many comments is not routine."""
MOST_COMMIT_HEADLINES = 2
NEWLY_OVERDUE = 10 * DAY

RELEASE_WEIGHT = 2.0
NEWLY_OVERDUE_WEIGHT = 1.1
"""A review that has just become overdue can still be helped; a months-old one is background."""
LONG_OVERDUE_WEIGHT = 0.4
BRANCH_WEIGHT = 1.0
CHORES_WEIGHT = 0.7
SWEEP_WEIGHT = 0.7

_CHORES: dict[Chore, str] = {"dependencies": "Dependency updates", "backport": "Backports"}


def entries(news: News, context: RenderContext) -> list[Entry]:
    """Everything that a digest could show."""
    told = [story for story in news.stories if story.is_told]
    told_ids = {story.item.thread.id for story in told}
    found = story_entries([story for story in told if not _is_routine(story)], news, context)
    found += _releases(news, context)
    found += _reminders(news, told_ids, context)
    found += _chores([story.item for story in told if _is_routine(story)], context)
    found += [_sweep(sweep, context) for sweep in news.sweeps]
    found += _branches(news, context)
    return found


def _is_routine(story: Story) -> bool:
    """Whether it is a chore that nobody objected to, debated or reverted."""
    summary = story.item.summary
    if not summary.chore or len(story.talk) >= DEBATE_COMMENTS or summary.reverted_by:
        return False
    return not any(verdict.stance in AGAINST for verdict in summary.verdicts)


def _releases(news: News, context: RenderContext) -> list[Entry]:
    found = []
    for repo, event in news.repo_events:
        if isinstance(event, Release):
            found.append(_release(repo, event, context))
    return found


def _release(repo: Repo, release: Release, context: RenderContext) -> Entry:
    name = Span(
        in_repo(repo, clip(with_emoji(release.name), 80), context), release.url, source=release.id
    )
    lines = [
        line(joined([name, names([release.actor])]), kind="entry"),
        phrases.gist_line(release.id, release.gist),
    ]
    return Entry(Section.RELEASED, RELEASE_WEIGHT, repo, [name], lambda: lines)


def _reminders(news: News, told_ids: set[str], context: RenderContext) -> list[Entry]:
    untold = [item for item in news.reminders if item.thread.id not in told_ids]
    return [_reminder(item, news, context) for item in untold]


def _reminder(item: Item, news: News, context: RenderContext) -> Entry:
    since = item.summary.turn.since
    is_new = news.until - since < NEWLY_OVERDUE
    call = joined([calls.call(item), context.waited(item)], ", ")
    return Entry(
        Section.NEEDS,
        weight=NEWLY_OVERDUE_WEIGHT if is_new else LONG_OVERDUE_WEIGHT,
        repo=item.repo,
        links=[context.number(item)],
        draw=lambda: [line(joined([call, context.linked_title(item)]), kind="entry")],
        called=calls.called(item),
        group=group_of(item),
    )


def _chores(routine: Sequence[Item], context: RenderContext) -> list[Entry]:
    found = []
    for chore, label in _CHORES.items():
        if items := [item for item in routine if item.summary.chore == chore]:
            found.append(_folded(f"{label} ({_states(items)})", items, CHORES_WEIGHT, context))
    return found


def _states(items: Sequence[Item]) -> str:
    """How many are in each state, such as "2 merged, 1 open"."""
    counts = Counter(item.state for item in items)
    return ", ".join(f"{number} {state}" for state, number in sorted(counts.items()))


def _sweep(sweep: Sweep, context: RenderContext) -> Entry:
    first = sweep.comments[0]
    who = names(event.actor for event in sweep.comments)
    comments = Span(count(len(sweep.comments), "similar comment"), first.url)
    label: list[Part] = [comments, f" by {who}"]
    if first.reading.quote:
        sample = f", like “{clip(first.reading.quote, 70)}”"
        label.append(cited(sample, sources.comment(first.url)))
    return _folded(label, sweep.items, SWEEP_WEIGHT, context)


def _branches(news: News, context: RenderContext) -> list[Entry]:
    """An entry for each branch that was pushed to without a pull request."""
    by_branch: dict[tuple[Repo, str], list[Push]] = {}
    for repo, event in news.repo_events:
        if isinstance(event, Push):
            by_branch.setdefault((repo, event.branch), []).append(event)
    return [_branch(repo, name, pushes, context) for (repo, name), pushes in by_branch.items()]


def _branch(repo: Repo, name: str, pushes: Sequence[Push], context: RenderContext) -> Entry:
    who = names(push.actor for push in pushes)
    label = f"Pushed to {in_repo(repo, clip(name, 60), context)} by {who}"
    if len(pushes) <= MOST_COMMIT_HEADLINES:
        links = [Span(clip(with_emoji(push.headline), 60), push.url) for push in pushes]
    else:
        links = [Span(short_sha(push.sha), push.url) for push in pushes]
    return Entry(Section.ROUTINE, BRANCH_WEIGHT, repo, links, partial(fold, label, links))


def _folded(label: Part, items: Sequence[Item], weight: float, context: RenderContext) -> Entry:
    """A routine entry: a label, and then the number of each thread once."""
    links = list(dict.fromkeys(map(context.number, items)))
    return Entry(Section.ROUTINE, weight, items[0].repo, links, partial(fold, label, links))


def in_repo(repo: Repo, name: str, context: RenderContext) -> str:
    """A release's or a branch's name, after its repository's where the digest has several."""
    prefix = context.prefixes.get(repo.id, "")
    return f"{prefix} {name}".strip()
