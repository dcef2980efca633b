"""All of a digest's entries, with what is routine folded into lines."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.model import sources
from bot.model.events import PUSHES
from bot.model.news import News, Story, Sweep
from bot.model.readings import AGAINST
from bot.model.repo_events import Push, Release
from bot.model.summaries import Chore
from bot.model.threads import Item, Repo
from bot.render import turns
from bot.render.context import RenderContext
from bot.render.digest.entries import Entry, Section
from bot.render.digest.stories import story_entry
from bot.render.document import Part, Span, cited, joined, line
from bot.render.phrases import count, fold, names
from bot.render.repo_events import commit_name
from bot.text import clip
from bot.times import DAY

DEBATE_COMMENTS = 4
"""A chore with this many comments is not routine."""
MOST_COMMIT_HEADLINES = 2
NEWLY_OVERDUE = 10 * DAY

NEWLY_OVERDUE_MERIT = 20
BRANCH_MERIT = 30
CHORES_MERIT = 25
SWEEP_MERIT = 25
NEW_COMMITS_MERIT = 2
BOT_COMMENTS_MERIT = 0

_CHORES: dict[Chore, str] = {"dependencies": "Dependency updates", "backport": "Backports"}


def entries(news: News, context: RenderContext) -> list[Entry]:
    """Everything that a digest could show."""
    told = [story for story in news.stories if story.is_told]
    told_ids = {story.item.thread.id for story in told}
    found = [story_entry(story, news, context) for story in told if not _is_routine(story)]
    found += _releases(news, context)
    found += _reminders(news, told_ids, context)
    found += _chores([story.item for story in told if _is_routine(story)], context)
    found += [_sweep(sweep, context) for sweep in news.sweeps]
    found += _branches(news, context)
    found += _new_commits(news, told_ids, context)
    found += _bot_comments(news, context)
    return found


def _is_routine(story: Story) -> bool:
    """Whether it is a chore that nobody objected to or debated."""
    summary = story.item.summary
    if not summary.chore or len(story.talk) >= DEBATE_COMMENTS:
        return False
    return not any(verdict.stance in AGAINST for verdict in summary.verdicts)


def _releases(news: News, context: RenderContext) -> list[Entry]:
    found = []
    for repo, event in news.repo_events:
        if isinstance(event, Release):
            found.append(_release(repo, event, context))
    return found


def _release(repo: Repo, release: Release, context: RenderContext) -> Entry:
    name = Span(_in_repo(repo, clip(release.name, 80), context), release.url, source=release.id)
    return Entry(
        Section.RELEASED,
        merit=0,
        repo=repo,
        links=[name],
        draw=lambda: [line(joined([name, names([release.actor])]))],
        draw_details=lambda: [
            line(cited(release.gist, sources.description(release.id)), kind="quote")
        ],
    )


def _reminders(news: News, told_ids: set[str], context: RenderContext) -> list[Entry]:
    untold = [item for item in news.reminders if item.thread.id not in told_ids]
    return [_reminder(item, news, context) for item in untold]


def _reminder(item: Item, news: News, context: RenderContext) -> Entry:
    since = item.summary.turn.since
    waiting = f"{turns.whose_turn(item)} for {context.age(since)}"
    # One that has just become overdue can still be helped; a months-old one is background.
    merit = NEWLY_OVERDUE_MERIT if news.until - since < NEWLY_OVERDUE else 0
    return Entry(
        Section.OVERDUE,
        merit=merit,
        repo=item.repo,
        links=[context.number(item)],
        draw=lambda: [line(joined([context.headline(item), waiting]))],
    )


def _chores(routine: Sequence[Item], context: RenderContext) -> list[Entry]:
    found = []
    for chore, label in _CHORES.items():
        if items := [item for item in routine if item.summary.chore == chore]:
            found.append(_folded(f"{label} ({_states(items)})", items, CHORES_MERIT, context))
    return found


def _states(items: Sequence[Item]) -> str:
    """How many are in each state, such as "2 merged, 1 open"."""
    counts = Counter(item.thread.state for item in items)
    return ", ".join(f"{number} {state}" for state, number in sorted(counts.items()))


def _sweep(sweep: Sweep, context: RenderContext) -> Entry:
    first = sweep.comments[0]
    who = names(event.actor for event in sweep.comments)
    comments = Span(count(len(sweep.comments), "similar comment"), first.url)
    label: list[Part] = [comments, f" by {who}"]
    if first.reading.quote:
        sample = f", like “{clip(first.reading.quote, 70)}”"
        label.append(cited(sample, sources.comment(first.url)))
    return _folded(label, sweep.items, SWEEP_MERIT, context)


def _branches(news: News, context: RenderContext) -> list[Entry]:
    """An entry for each branch that was pushed to without a pull request."""
    by_branch: dict[tuple[Repo, str], list[Push]] = {}
    for repo, event in news.repo_events:
        if isinstance(event, Push):
            by_branch.setdefault((repo, event.branch), []).append(event)
    return [_branch(repo, name, pushes, context) for (repo, name), pushes in by_branch.items()]


def _branch(repo: Repo, name: str, pushes: Sequence[Push], context: RenderContext) -> Entry:
    who = names(push.actor for push in pushes)
    label = f"Pushed to {_in_repo(repo, clip(name, 60), context)} by {who}"
    if len(pushes) <= MOST_COMMIT_HEADLINES:
        links = [Span(clip(push.headline, 60), push.url) for push in pushes]
    else:
        links = [Span(commit_name(push), push.url) for push in pushes]
    return Entry(Section.ROUTINE, BRANCH_MERIT, repo, links, partial(fold, label, links))


def _new_commits(news: News, told_ids: set[str], context: RenderContext) -> list[Entry]:
    pushed = [story.item for story in news.stories if story.kinds & PUSHES]
    untold = [item for item in pushed if item.thread.id not in told_ids]
    if not untold:
        return []
    return [_folded("New commits only", untold, NEW_COMMITS_MERIT, context)]


def _bot_comments(news: News, context: RenderContext) -> list[Entry]:
    if not news.bot_comments:
        return []
    who = names(event.actor for _, event in news.bot_comments)
    label = f"{count(len(news.bot_comments), 'bot comment')} by {who}"
    items = [item for item, _ in news.bot_comments]
    return [_folded(label, items, BOT_COMMENTS_MERIT, context)]


def _folded(label: Part, items: Sequence[Item], merit: int, context: RenderContext) -> Entry:
    """A routine entry: a label, and then the number of each thread once."""
    links = list(dict.fromkeys(map(context.number, items)))
    return Entry(Section.ROUTINE, merit, items[0].repo, links, partial(fold, label, links))


def _in_repo(repo: Repo, name: str, context: RenderContext) -> str:
    """A release's or a branch's name, after its repository's where the digest has several."""
    prefix = context.prefixes.get(repo.id, "")
    return f"{prefix} {name}".strip()
