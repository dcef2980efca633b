"""One of each kind of message, drawn from the fictional day by the real renderers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.demo import acting_samples, pipeline_samples
from bot.demo.day import Day, quoted_alerts
from bot.features.alerts import messages as alerts
from bot.features.backfill.messages import BACKFILL
from bot.features.board.gathering import board_of, slack_board
from bot.features.catchup.messages import WELCOME_BACK
from bot.features.live import messages as live
from bot.features.lookup.cards import card_for
from bot.features.lookup.unfurls import UNFURL
from bot.features.pipelines import messages as pipelines
from bot.features.queue.mornings import MORNING
from bot.features.recurring.messages import OUTBOX_NAMES
from bot.features.shipped.gathering import shipped_between
from bot.features.stats.gathering import stats_between
from bot.model.audiences import Operator
from bot.model.backfills import Backfill
from bot.model.threads import Item
from bot.outbox.prepared import PREPARED
from bot.render.acting.offers import Reader
from bot.render.alerts.bundle import catch_up_page
from bot.render.alerts.dm import alert_page, ping_page
from bot.render.backfill import progress_page
from bot.render.card import compact_card, full_card
from bot.render.catchup import CatchUp, catchup_page
from bot.render.comments import reply_page
from bot.render.digest.contents import entries
from bot.render.digest.layout import MOST_REPLIES, digest_pages
from bot.render.digest.replies import reply_lines
from bot.render.document import Page, notice, page
from bot.render.queue.contents import Queue, QueuePart
from bot.render.queue.layout import queue_page
from bot.render.repo_events import repo_events_page
from bot.render.shipped.layout import shipped_pages
from bot.render.stats import stats_page
from bot.routing.missed import settled_without
from bot.store import events, threads
from bot.times import WEEK, GitHubTime


@dataclass(frozen=True)
class Sample:
    """A message with its thread."""

    name: str
    kinds: Sequence[str]
    """The outbox's kinds that it stands for."""
    draw: Callable[[Day], Sequence[Page]]
    rich: bool = True
    """False for what Slack takes only without rich text."""
    needs_acting: bool = False


def samples_for(*, acting: bool) -> list[Sample]:
    """What to post. Where acting is off, no button for it shows anywhere."""
    return [sample for sample in SAMPLES if acting or not sample.needs_acting]


def home(day: Day, *, acting: bool) -> Page:
    """The reader's Home tab."""
    shown = _queue(day)
    if acting:
        shown = replace(shown, reader=Reader([day.reader]))
    return queue_page(shown, day.bot.context())


def _digest(day: Day) -> list[Page]:
    """The day fits one screen, so its thread repeats what a busier day would leave to it."""
    context = day.bot.context()
    first, *_ = digest_pages(day.news, context)
    replies = reply_lines(entries(day.news, context), day.news, MOST_REPLIES)
    return [first, *(page(*lines) for lines in replies)]


def _longest(day: Day) -> list[Page]:
    """Slack's limit on the size of a message is undocumented, so ours is a guess."""
    first, *_ = digest_pages(day.news, day.bot.context())
    overfull = Page(first.lines * 10)
    return [notice("The reply below is as long as a message of Pullbrief's gets."), overfull]


def _lookup(day: Day) -> list[Page]:
    return [full_card(card_for(day.bot, day.item, Operator()), day.bot.context())]


def _compact_card(day: Day) -> list[Page]:
    return [compact_card(card_for(day.bot, day.item, Operator()), day.bot.context())]


def _live_card(day: Day) -> list[Page]:
    said = events.of_thread(day.bot.store, day.item.thread.id, texts=True)
    review = next(event for event in said if event.kind == "review")
    inline = events.of_review(day.bot.store, day.item.thread.id, review.id)
    return [*_compact_card(day), reply_page(day.item, review, inline)]


def _release(day: Day) -> list[Page]:
    repo, release = day.news.repo_events[0]
    return [repo_events_page(repo, [release])]


def _alert(day: Day) -> list[Page]:
    item, told = day.first_alerts()
    alert = alert_page(item, told, day.bot.context(), muted=False, logins=[day.reader])
    return [alert, ping_page(item, told, day.reader)]


def _many_alerts(day: Day) -> list[Page]:
    stories = day.news.stories
    told = [(story.item, quoted_alerts(day.bot, story, day.reader)) for story in stories]
    return [catch_up_page([each for each in told if each[1]], day.bot.context())]


def _morning(day: Day) -> list[Page]:
    return [queue_page(_queue(day), day.bot.context())]


def _catch_up(day: Day) -> list[Page]:
    stories = [settled_without(story, (), [day.reader]) for story in day.news.stories]
    settled = replace(day.news, stories=[story for story in stories if story])
    missed = CatchUp(_queue(day), (), settled, ())
    return [catchup_page(missed, day.bot.context(), "While you were away")]


def _board(day: Day) -> list[Page]:
    return slack_board(day.bot, board_of(day.bot, day.scope), day.bot.context())


def _shipped(day: Day) -> list[Page]:
    return shipped_pages(shipped_between(day.bot, day.scope, *_week(day)), day.bot.context())


def _stats(day: Day) -> list[Page]:
    return [stats_page(stats_between(day.bot, day.scope, *_week(day)), day.bot.context())]


def _backfill(day: Day) -> list[Page]:
    since, _ = _week(day)
    progress = Backfill("", day.repo.id, since, stored=120, remaining=45)
    return [progress_page({day.repo: progress}, day.bot.context())]


def _week(day: Day) -> tuple[GitHubTime, GitHubTime]:
    return GitHubTime(day.news.until - WEEK), day.news.until


def _queue(day: Day) -> Queue:
    """The reader's queue. The real one would ask Slack what they may see."""
    store = day.bot.store
    repo_ids = [day.repo.id]
    waiting = [wait.thread_id for wait in threads.awaiting(store, day.reader, repo_ids)]
    own = threads.authored(store, [day.reader], repo_ids)
    return Queue(
        [day.reader],
        waiting=_part(threads.get_many(store, waiting)),
        own=_part(threads.get_many(store, own)),
    )


def _part(items: dict[str, Item]) -> QueuePart:
    return QueuePart(list(items.values()), len(items))


SAMPLES = (
    Sample("digest", [OUTBOX_NAMES["digest"]], _digest),
    Sample("card", [PREPARED], _lookup),
    Sample("live card and reply", [live.CARD, live.REPLY], _live_card),
    Sample("link preview", [UNFURL], _compact_card, rich=False),
    Sample("release", [live.REPO_EVENTS], _release),
    Sample("alert", [alerts.DM, alerts.PING], _alert),
    Sample("bundle of alerts", [alerts.CATCH_UP], _many_alerts),
    Sample("morning queue", [MORNING], _morning),
    Sample("catch-up", [WELCOME_BACK], _catch_up),
    Sample("board", [OUTBOX_NAMES["board"]], _board),
    Sample("shipped report", [OUTBOX_NAMES["shipped"]], _shipped),
    Sample("stats", [PREPARED], _stats),
    Sample("backfill", [BACKFILL], _backfill),
    Sample("red main", [pipelines.RED_MAIN, pipelines.GREEN_AGAIN], pipeline_samples.red_main),
    Sample("failed run", [pipelines.RUNS], pipeline_samples.failed_run),
    Sample("waiting run", [pipelines.PIPELINE_DM], pipeline_samples.waiting_run),
    Sample("deployment", [pipelines.DEPLOYMENTS], pipeline_samples.deployment),
    Sample("new branch", [pipelines.BRANCHES], pipeline_samples.branch),
    Sample("offer to review", [], acting_samples.review_request, needs_acting=True),
    Sample("offer to re-run", [], acting_samples.red_check, needs_acting=True),
    Sample("offer to merge", [], acting_samples.merging, needs_acting=True),
    Sample("offer to deploy", [], pipeline_samples.approval_offer, needs_acting=True),
    Sample("longest message", [], _longest),
)
