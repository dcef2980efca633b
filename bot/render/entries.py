"""A digest's lines: what each thread gets, in which section, and how much it matters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import log2
from urllib.parse import quote_plus

from bot.model import DAY, PUSHES, Event, Item, Repo
from bot.render import phrases
from bot.render.document import Line, Part, Span, joined, line
from bot.render.phrases import Setting, count, fold, names
from bot.summary.news import News, Story
from bot.summary.text import clip

READY, AUTHOR, REVIEW = "Ready to merge", "Author's turn", "Waiting for review"
RELEASED, MERGED, CLOSED, NEW = "Released", "Merged", "Closed unmerged", "New"
ISSUES, AFTERWARDS, OVERDUE, ROUTINE = "Issues", "Discussed, now closed", "Overdue", "Routine"

WEIGHTS = {
    READY: 80, AUTHOR: 50, REVIEW: 45, RELEASED: 100, MERGED: 55, CLOSED: 45, NEW: 45,
    ISSUES: 35, AFTERWARDS: 25, OVERDUE: 25, ROUTINE: 15,
}  # fmt: skip
"""The sections in their order, with what an entry in each is worth before its own merits."""

_CHORES = {"dependencies": "Dependency updates", "backport": "Backports"}


@dataclass(frozen=True)
class Entry:
    """Its lines are drawn only if needed: on a flooded day most entries are just a number."""

    section: str
    weight: float
    repo: Repo
    links: Sequence[Span]
    draw: Callable[[], Sequence[Line]]
    draw_details: Callable[[], Sequence[Line | None]] = tuple

    @cached_property
    def short(self) -> Sequence[Line]:
        return self.draw()

    @cached_property
    def full(self) -> Sequence[Line]:
        return [*self.short, *filter(None, self.draw_details())]


def entries(news: News, setting: Setting) -> list[Entry]:
    told = [story for story in news.stories if story.is_told]
    chores = [story for story in told if _is_chore(story)]
    own_line = {story.item.thread.id for story in told}
    overdue = [item for item in news.reminders if item.thread.id not in own_line]
    return [
        *(_story(story, news, setting) for story in told if not _is_chore(story)),
        *(_release(repo, e, setting) for repo, e in news.shipped if e.kind == "release"),
        *(_reminder(item, news, setting) for item in overdue),
        *_routine(news, chores, own_line, setting),
    ]


def github_list(repo: Repo, query: str) -> str:
    return f"{repo.url}/issues?q={quote_plus(query)}"


def _is_chore(story: Story) -> bool:
    """Unless someone had something to say about it."""
    objected = any(
        v.stance in ("objected", "changes_requested") for v in story.item.summary.verdicts
    )
    return bool(story.item.summary.chore) and not objected and len(story.talk) < 4


def _story(story: Story, news: News, setting: Setting) -> Entry:
    section = _section(story)
    return Entry(
        section,
        WEIGHTS[section] + _merit(story, section),
        story.item.repo,
        [setting.number(story.item)],
        lambda: [line(joined([setting.headline(story.item), *_facts(story, section, setting)]))],
        partial(_details, story, news.prose.get(story.item.thread.id)),
    )


def _section(story: Story) -> str:
    thread, role = story.item.thread, story.item.summary.turn.role
    if not thread.is_pull:
        return ISSUES
    if thread.state == "merged" and "merged" in story.kinds:
        return MERGED
    if thread.state == "closed" and "closed" in story.kinds:
        return CLOSED
    if role == "merge":
        return READY
    reviewed = any(event.actor != thread.author for event in story.talk)
    if "opened" in story.kinds and not (reviewed and role == "author"):
        return NEW
    return {"author": AUTHOR, "reviewers": REVIEW}.get(role, AFTERWARDS)


def _merit(story: Story, section: str) -> float:
    thread, summary = story.item.thread, story.item.summary
    voices = {event.actor for event in story.talk} - {thread.author}
    merit = 5 * log2(1 + len(story.talk)) + 5 * min(len(voices), 4) + 4 * bool(story.quotes)
    fresh = {v.stance for v in summary.verdicts if v.at >= story.events[0].at}
    if thread.is_open:
        merit += 18 * bool(fresh & {"objected", "changes_requested"}) + 8 * ("approved" in fresh)
        merit += 12 * ("ready_for_review" in story.kinds) + 6 * ("review_requested" in story.kinds)
    if section in (MERGED, CLOSED):
        merit += 3 * log2(1 + summary.comments)  # the end of a long debate is news
    return merit - 15 * (thread.state == "draft")


def _facts(story: Story, section: str, setting: Setting) -> Iterator[Part]:
    item, thread, kinds = story.item, story.item.thread, story.kinds
    author = names([thread.author])
    if section == ISSUES:
        yield from _issue_facts(story)
        return
    if section in (MERGED, CLOSED):
        lasted = (thread.closed_at or 0) - thread.created_at
        after = f", after {setting.age(setting.now - lasted)}" if lasted > 14 * DAY else ""
        closer = next(
            (e.actor for e in reversed(story.events) if e.kind == "closed"), thread.author
        )
        withdrawn = (
            "withdrawn by " if closer == thread.author else f"closed by {names([closer])}, by "
        )
        yield f"{withdrawn if section == CLOSED else ''}{author}{after}"
    elif section == NEW:
        yield author
        yield _state_of_new(item)
    elif section == AFTERWARDS:
        yield thread.state
    else:
        yield "new" if "opened" in kinds else "reopened" if "reopened" in kinds else ""
        yield "no longer a draft" if "ready_for_review" in kinds and thread.state == "open" else ""
        yield _turn(item, section)
        fresh = [v for v in item.summary.verdicts if v.at >= story.events[0].at and v.current]
        yield phrases.verdicts([v for v in fresh if v.login not in item.summary.turn.reason])
    if section != CLOSED and (same := [x for x in thread.closes if x.repo_id == thread.repo_id]):
        yield ["fixes ", joined((Span(f"#{x.number}", x.url) for x in same[:3]), ", ")]


def _turn(item: Item, section: str) -> str:
    """The heading has already said what kind of turn it is."""
    turn = item.summary.turn
    if section == READY or (section == REVIEW and not turn.logins):
        return turn.reason
    return phrases.turn_with_reason(item)


def _state_of_new(item: Item) -> str:
    if item.thread.state != "open":
        return "draft" if item.thread.is_open else f"since {item.thread.state}"
    turn = item.summary.turn
    if turn.role == "author":
        return turn.reason
    return phrases.whose_turn(item) if turn.logins else ""


def _issue_facts(story: Story) -> Iterator[str]:
    thread = story.item.thread
    if "opened" in story.kinds:
        yield f"new, by {names([thread.author])}"
    elif "reopened" in story.kinds and thread.is_open:
        yield "reopened"
    if not thread.is_open:
        why = next((e.state for e in reversed(story.events) if e.kind == "closed"), "")
        yield {"NOT_PLANNED": "closed as not planned", "DUPLICATE": "duplicate"}.get(why, "closed")
    elif "assigned" in story.kinds and thread.assignees:
        yield f"assigned to {names(thread.assignees)}"
    if len(story.talk) > 1 or (story.talk and not story.quotes):
        yield count(len(story.talk), "comment")


def _details(story: Story, prose: str | None) -> list[Line | None]:
    gist = story.item.summary.gist if story.kinds & {"opened", "merged"} else ""
    quoted = story.quotes and story.talk
    return [
        line(gist, kind="quote") if gist and (story.item.thread.is_pull or not quoted) else None,
        phrases.quote_line(story.quotes[0]) if quoted else None,
        phrases.generated_line(prose) if quoted else None,
    ]


def _release(repo: Repo, release: Event, setting: Setting) -> Entry:
    name = Span(
        f"{setting.prefixes.get(repo.id, '')} {clip(release.subject, 80)}".strip(), release.url
    )
    notes = release.reading.gist or release.reading.quote
    return Entry(
        RELEASED,
        WEIGHTS[RELEASED],
        repo,
        [name],
        lambda: [line(joined([name, names([release.actor])]))],
        lambda: [line(notes, kind="quote") if notes else None],
    )


def _reminder(item: Item, news: News, setting: Setting) -> Entry:
    since = item.summary.turn.since
    waiting = f"{phrases.whose_turn(item)} for {setting.age(since)}"
    # One that has just become overdue can still be helped; a months-old one is background.
    weight = WEIGHTS[OVERDUE] + 20 * (news.until - since < 10 * DAY)
    draw = partial(line, joined([setting.headline(item), waiting]))
    return Entry(OVERDUE, weight, item.repo, [setting.number(item)], lambda: [draw()])


def _routine(
    news: News, chores: Sequence[Story], own_line: set[str], setting: Setting
) -> Iterator[Entry]:
    def folded(label: Part, items: Sequence[Item], merit: int) -> Entry:
        links = list(dict.fromkeys(map(setting.number, items)))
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
    yield from _pushes(news, setting)
    quiet = [story for story in news.stories if story.item.thread.id not in own_line]
    if pushed := [story.item for story in quiet if story.kinds & PUSHES]:
        yield folded("New commits only", pushed, 2)
    if news.bot_comments:
        who = names(event.actor for _, event in news.bot_comments)
        label = f"{count(len(news.bot_comments), 'bot comment')} by {who}"
        yield folded(label, [item for item, _ in news.bot_comments], 0)


def _pushes(news: News, setting: Setting) -> Iterator[Entry]:
    branches: dict[tuple[Repo, str], list[Event]] = {}
    for repo, event in news.shipped:
        if event.kind == "push":
            branches.setdefault((repo, event.subject), []).append(event)
    for (repo, branch), pushes in branches.items():
        place = f"{setting.prefixes.get(repo.id, '')} {clip(branch, 60)}".strip()
        label = f"Pushed to {place} by {names(push.actor for push in pushes)}"
        links = [Span(clip(p.body, 60) if len(pushes) < 3 else p.sha[:7], p.url) for p in pushes]
        yield Entry(ROUTINE, WEIGHTS[ROUTINE] + 30, repo, links, partial(fold, label, links))
