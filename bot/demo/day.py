"""Sends the fictional day through the real store, summarizer, routing and renderer."""

import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, time
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core import Bot
from bot.demo.pipelines import store_pipelines
from bot.demo.script import Script, Table, moment
from bot.features.digest.gathering import news_between
from bot.features.lookup.cards import card_for
from bot.features.scope import Scope
from bot.model.alerts import Alert, Change, QuotedAlert
from bot.model.audiences import Operator
from bot.model.events import Event
from bot.model.news import News, Story
from bot.model.repo_events import Release
from bot.model.syncing import EPOCH, Position, Snapshot
from bot.model.threads import Item, Repo
from bot.render.alerts.bundle import Told
from bot.render.alerts.dm import alert_page
from bot.render.card import full_card
from bot.render.context import RenderContext
from bot.render.document import Page
from bot.routing.alerts import ThreadRouter
from bot.routing.people import People
from bot.store import events, repo_events, repos, saving, threads
from bot.summary.comment.reading import words_to
from bot.times import DAY, GitHubTime
from config.environment import Environment
from config.settings import Settings


@dataclass(frozen=True)
class Showing:
    """What the demo shows: the day's news, one thread's card, and one reader's DM."""

    news: News
    context: RenderContext
    item: Item
    """The thread that the card is of."""
    card: Page
    reader: str
    alert: Page


class _BotThatDay(Bot):
    """A bot whose clock stands at the end of the fictional day."""

    def __init__(self, database: Path, end_of_day: GitHubTime) -> None:
        super().__init__(Environment(pullbrief_db=str(database)), Settings(timezone="UTC"))
        self._end_of_day = end_of_day

    def now(self) -> GitHubTime:
        return self._end_of_day


@dataclass(frozen=True)
class Day:
    """The fictional day, once it is in a store of its own."""

    bot: Bot
    scope: Scope
    news: News
    item: Item
    """The thread that is looked up."""
    reader: str

    @property
    def repo(self) -> Repo:
        """The company's one repository."""
        return self.item.repo

    def numbered(self, number: int) -> Item:
        """One of its threads."""
        return threads.numbered(self.bot.store, [self.repo.id], number)[0]

    def first_alerts(self) -> Told:
        """The first new pull request that concerns the reader, with their alerts."""
        for story in self.news.stories:
            if "opened" not in story.kinds:
                continue
            if quoted := quoted_alerts(self.bot, story, self.reader):
                return story.item, quoted
        raise ValueError(f"day.toml has no new pull request for {self.reader}")


@contextmanager
def stored_day() -> Iterator[Day]:
    """The fictional day, in a database that lasts as long as the block."""
    with TemporaryDirectory() as folder:
        day = _new_day(Path(folder, "demo.db"))
        with closing(day.bot.store):
            yield day


def play_the_day(database: Path) -> Showing:
    """Store the fictional day in a new database, and read back what the demo shows."""
    day = _new_day(database)
    context = day.bot.context()
    card = full_card(card_for(day.bot, day.item, Operator()), context)
    alert = alert_page(*day.first_alerts(), context, muted=False, logins=[day.reader])
    day.bot.store.close()
    return Showing(day.news, context, day.item, card, day.reader, alert)


def _new_day(database: Path) -> Day:
    day = tomllib.loads((files("bot.demo") / "day.toml").read_text(encoding="utf-8"))
    midnight = GitHubTime(int(datetime.combine(day["date"], time(), UTC).timestamp()))
    bot = _BotThatDay(database, GitHubTime(midnight + DAY))
    repo = Repo("demo", day["repo"], f"https://github.example/{day['repo']}", private=True)
    _store_day(bot, repo, day, midnight)

    scope = Scope([repo], ())
    news = news_between(bot, scope, midnight, bot.now())
    item = threads.numbered(bot.store, [repo.id], day["lookup"])[0]
    return Day(bot, scope, news, item, day["reader"])


def _store_day(bot: Bot, repo: Repo, day: Table, midnight: GitHubTime) -> None:
    """Write what a sync at the end of the day would have."""
    store = bot.store
    releases = [_release(repo, written, midnight) for written in day["releases"]]
    with store.transaction():
        for written in day["threads"]:
            _store_thread(bot, repo, Script(repo, written, midnight))
        repo_events.save(store, repo.id, releases)
        store_pipelines(store, repo, midnight)
        repos.save_position(store, repo.id, Position(floor=EPOCH, cursor=bot.now()))
        repos.record_outcome(store, (), {}, [repo.id])


def _store_thread(bot: Bot, repo: Repo, script: Script) -> None:
    for revision, (thread, happened) in enumerate(script.play()):
        snapshot = Snapshot(repo, thread, bot.now(), revision, happened)
        saving.save_snapshot(bot.store, snapshot)


def _release(repo: Repo, written: Table, midnight: GitHubTime) -> Release:
    return Release(
        id=written["name"],
        actor=written["by"],
        at=moment(written["at"], midnight),
        url=f"{repo.url}/releases",
        name=written["name"],
        notes=written["notes"],
    )


def quoted_alerts(bot: Bot, story: Story, reader: str) -> list[QuotedAlert]:
    """The alerts that a story's events cause for the reader."""
    thread_id = story.item.thread.id
    stored = {event.id: event for event in events.of_thread(bot.store, thread_id, texts=True)}
    router = ThreadRouter(story.item, stored, People({reader: [reader]}, {}), bot.policy)
    alerts: list[Alert] = []
    for event in story.events:
        alerts += router.alerts(Change(thread_id, "new", event.at, event.id), {})
    return [_quote(alert, stored[alert.event_id]) for alert in alerts]


def _quote(alert: Alert, event: Event) -> QuotedAlert:
    """An alert with the words that its event addresses to the reader, if there are any."""
    return QuotedAlert(alert, event, words_to(event.body, alert.name))
