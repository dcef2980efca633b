"""A person's queue: what waits on them, and where their own pull requests stand."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.model.threads import Item, Repo
from bot.render import phrases, turns
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext, prefixes
from bot.render.document import Line, Page, Part, Span, bold, code, joined, line, page
from bot.render.phrases import count


@dataclass(frozen=True)
class QueuePart:
    """Part of a queue. Only the first few are loaded."""

    items: Sequence[Item] = ()
    total: int = 0


@dataclass(frozen=True)
class Queue:
    """The open pull requests that concern one person."""

    logins: Sequence[str] = ()
    """The person's own, in lower case."""
    waiting: QueuePart = field(default_factory=QueuePart)
    """Those that wait for their review."""
    own: QueuePart = field(default_factory=QueuePart)
    following: QueuePart = field(default_factory=QueuePart)
    idle: QueuePart = field(default_factory=QueuePart)
    snoozed: int = 0

    @property
    def is_empty(self) -> bool:
        """Whether they have neither a review to give nor an active pull request of their own."""
        return not (self.waiting.total or self.own.total)


def queue_page(queue: Queue, context: RenderContext) -> Page:
    """A person's queue, or how to get one if they have linked no login."""
    if not queue.logins:
        return _unlinked_page(context.command)
    context = replace(context, prefixes=prefixes(_repos(queue)))
    lines = [line(_title(queue.waiting.total), kind="title")]
    lines += [_review_line(item, queue, context) for item in queue.waiting.items]
    lines += _not_shown(queue.waiting)
    lines += _section("Your pull requests", queue.own, queue, context)
    lines += _section("Following", queue.following, queue, context)
    lines += _idle_lines(queue.idle, context)
    if queue.snoozed:
        lines.append(line(f"{queue.snoozed} snoozed", kind="note"))
    return page(*lines)


def _unlinked_page(command: str) -> Page:
    return page(
        line("Tell me your GitHub login to see what waits on you: ", code(f"{command} link LOGIN")),
        line(code(f"{command} help"), " lists everything else.", kind="note"),
    )


def _repos(queue: Queue) -> set[Repo]:
    repos: set[Repo] = set()
    for part in (queue.waiting, queue.own, queue.following, queue.idle):
        repos.update(item.repo for item in part.items)
    return repos


def _title(waiting: int) -> str:
    if not waiting:
        return "No review waits on you"
    return f"{count(waiting, 'review waits', 'reviews wait')} on you"


def _review_line(item: Item, queue: Queue, context: RenderContext) -> Line:
    thread = item.thread
    turn = item.summary.turn
    facts: list[Part] = [context.headline(item, SHORT_TITLE_WIDTH), phrases.names([thread.author])]
    is_asked_in_person = any(login.lower() in queue.logins for login in turn.logins)
    if not is_asked_in_person:
        teams = [name for name in turn.logins if "/" in name]
        facts.append(f"for {phrases.names(teams)}")
    if thread.changed_files:
        facts.append(phrases.lines_changed(thread))
    facts.append(f"waiting {context.age(turn.since)}")
    return line(joined(facts))


def _section(heading: str, part: QueuePart, queue: Queue, context: RenderContext) -> list[Line]:
    """Where each of some pull requests stands. Those that wait on reviewers come last."""
    lines = []
    if part.items:
        lines.append(line(heading, kind="heading"))
    for item in sorted(part.items, key=lambda item: item.summary.turn.role == "reviewers"):
        headline = context.headline(item, SHORT_TITLE_WIDTH)
        age = context.age(item.summary.turn.since)
        lines.append(line(joined([headline, _whose_turn(item, queue), age])))
    return lines + _not_shown(part)


def _whose_turn(item: Item, queue: Queue) -> Part:
    if item.summary.turn.role == "author" and item.thread.author.lower() in queue.logins:
        return [bold("your turn"), f": {turns.short_reason(item)}"]
    return turns.whose_turn(item)


def _idle_lines(idle: QueuePart, context: RenderContext) -> list[Line]:
    links = [context.number(item) for item in idle.items]
    if idle.total > len(links):
        links.append(Span("…"))
    if not links:
        return []
    return phrases.fold(f"{idle.total:,} idle for 14 days", links)


def _not_shown(part: QueuePart) -> list[Line]:
    hidden = part.total - len(part.items)
    if not hidden:
        return []
    return [line(f"and {hidden:,} more", kind="note")]
