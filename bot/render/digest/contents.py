"""All of a digest's entries, with what is routine folded into lines."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.model.events import PUSHES
from bot.model.news import News, Story
from bot.model.repo_events import Push, Release
from bot.model.threads import Item, Repo
from bot.render import phrases
from bot.render.context import RenderContext
from bot.render.digest.entries import OVERDUE, RELEASED, ROUTINE, WEIGHTS, Entry
from bot.render.digest.stories import story_entry
from bot.render.document import Part, Span, joined, line
from bot.render.phrases import count, fold, names
from bot.text import clip
from bot.times import DAY

_CHORES = {"dependencies": "Dependency updates", "backport": "Backports"}


def entries(news: News, context: RenderContext) -> list[Entry]:
    told = [story for story in news.stories if story.is_told]
    chores = [story for story in told if _is_chore(story)]
    own_line = {story.item.thread.id for story in told}
    overdue = [item for item in news.reminders if item.thread.id not in own_line]
    return [
        *(story_entry(story, news, context) for story in told if not _is_chore(story)),
        *(_release(repo, e, context) for repo, e in news.repo_events if isinstance(e, Release)),
        *(_reminder(item, news, context) for item in overdue),
        *_routine(news, chores, own_line, context),
    ]


def _is_chore(story: Story) -> bool:
    """Unless someone had something to say about it."""
    objected = any(
        v.stance in ("objected", "changes_requested") for v in story.item.summary.verdicts
    )
    return bool(story.item.summary.chore) and not objected and len(story.talk) < 4


def _release(repo: Repo, release: Release, context: RenderContext) -> Entry:
    name = Span(
        f"{context.prefixes.get(repo.id, '')} {clip(release.name, 80)}".strip(), release.url
    )
    notes = release.gist
    return Entry(
        RELEASED,
        WEIGHTS[RELEASED],
        repo,
        [name],
        lambda: [line(joined([name, names([release.actor])]))],
        lambda: [line(notes, kind="quote") if notes else None],
    )


def _reminder(item: Item, news: News, context: RenderContext) -> Entry:
    since = item.summary.turn.since
    waiting = f"{phrases.whose_turn(item)} for {context.age(since)}"
    # One that has just become overdue can still be helped; a months-old one is background.
    weight = WEIGHTS[OVERDUE] + 20 * (news.until - since < 10 * DAY)
    draw = partial(line, joined([context.headline(item), waiting]))
    return Entry(OVERDUE, weight, item.repo, [context.number(item)], lambda: [draw()])


def _routine(
    news: News, chores: Sequence[Story], own_line: set[str], context: RenderContext
) -> Iterator[Entry]:
    def folded(label: Part, items: Sequence[Item], merit: int) -> Entry:
        links = list(dict.fromkeys(map(context.number, items)))
        draw = partial(fold, label, links)
        return Entry(ROUTINE, WEIGHTS[ROUTINE] + merit, items[0].repo, links, draw)

    for chore, label in _CHORES.items():
        if items := [story.item for story in chores if story.item.summary.chore == chore]:
            states = [item.thread.state for item in items]
            tally = ", ".join(f"{states.count(state)} {state}" for state in sorted(set(states)))
            yield folded(f"{label} ({tally})", items, 25)
    for sweep in news.sweeps:
        first, who = sweep.comments[0], names(event.actor for event in sweep.comments)
        sample = f", like “{clip(first.reading.quote, 70)}”" if first.reading.quote else ""
        label_parts: list[Part] = [
            Span(count(len(sweep.comments), "similar comment"), first.url),
            f" by {who}",
        ]
        yield folded([*label_parts, sample], sweep.items, 25)
    yield from _pushes(news, context)
    quiet = [story for story in news.stories if story.item.thread.id not in own_line]
    if pushed := [story.item for story in quiet if story.kinds & PUSHES]:
        yield folded("New commits only", pushed, 2)
    if news.bot_comments:
        who = names(event.actor for _, event in news.bot_comments)
        label = f"{count(len(news.bot_comments), 'bot comment')} by {who}"
        yield folded(label, [item for item, _ in news.bot_comments], 0)


def _pushes(news: News, context: RenderContext) -> Iterator[Entry]:
    branches: dict[tuple[Repo, str], list[Push]] = {}
    for repo, event in news.repo_events:
        if isinstance(event, Push):
            branches.setdefault((repo, event.branch), []).append(event)
    for (repo, branch), pushes in branches.items():
        place = f"{context.prefixes.get(repo.id, '')} {clip(branch, 60)}".strip()
        label = f"Pushed to {place} by {names(push.actor for push in pushes)}"
        links = [
            Span(clip(p.headline, 60) if len(pushes) < 3 else p.sha[:7], p.url) for p in pushes
        ]
        yield Entry(ROUTINE, WEIGHTS[ROUTINE] + 30, repo, links, partial(fold, label, links))
