"""Sends the fictional day through the real store, summarizer, routing and renderer."""

import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime, time
from importlib.resources import files
from pathlib import Path
from typing import Any

from bot.core import Bot
from bot.demo.script import Script, moment
from bot.features.digest.gathering import news_between
from bot.features.digest.scope import Scope
from bot.features.lookup.cards import card_for
from bot.model.alerts import Change, QuotedAlert
from bot.model.audiences import Operator
from bot.model.news import News
from bot.model.repo_events import Release
from bot.model.syncing import Position, Snapshot
from bot.model.threads import Item, Repo
from bot.render.alerts import alert_page
from bot.render.card import full_card
from bot.render.context import RenderContext
from bot.render.document import Page
from bot.routing.alerts import People, ThreadRouter
from bot.store import events, repo_events, repos, saving, threads
from bot.summary.comment.reading import words_to
from bot.times import DAY
from config.environment import Environment
from config.settings import Settings


@dataclass(frozen=True)
class Showing:
    news: News
    context: RenderContext
    item: Item
    card: Page
    reader: str
    alert: Page


class _BotThatDay(Bot):
    def __init__(self, database: Path, evening: int) -> None:
        super().__init__(Environment(pullbrief_db=str(database)), Settings(timezone="UTC"))
        self._evening = evening

    def now(self) -> int:
        return self._evening


def play_the_day(database: Path) -> Showing:
    day = tomllib.loads((files("bot.demo") / "day.toml").read_text(encoding="utf-8"))
    midnight = int(datetime.combine(day["date"], time(), UTC).timestamp())
    bot = _BotThatDay(database, midnight + DAY)
    repo = Repo("demo", day["repo"], f"https://github.example/{day['repo']}", private=False)
    with bot.store.transaction():
        _store(bot, repo, day, midnight)
    news = news_between(bot, Scope([repo], ()), midnight, bot.now())
    item = threads.numbered(bot.store, [repo.id], day["lookup"])[0]
    card = full_card(card_for(bot, item, Operator()), bot.context())
    showing = Showing(
        news, bot.context(), item, card, day["reader"], _alert(bot, news, day["reader"])
    )
    bot.store.close()
    return showing


def _store(bot: Bot, repo: Repo, day: dict[str, Any], midnight: int) -> None:
    store = bot.store
    for written in day["threads"]:
        for revision, (thread, happened) in enumerate(Script(repo, written, midnight).play()):
            saving.save_snapshot(
                store, Snapshot(repo, thread, bot.now(), revision, happened), bot.policy
            )
    releases = [
        Release(
            r["name"],
            r["by"],
            moment(r["at"], midnight),
            f"{repo.url}/releases",
            r["name"],
            r["notes"],
        )
        for r in day["releases"]
    ]
    repo_events.save(store, repo.id, releases)
    repos.save_position(store, repo.id, Position(floor=0, cursor=bot.now()))
    repos.record_outcome(store, (), {}, [repo.id])


def _alert(bot: Bot, news: News, reader: str) -> Page:
    """The DM about the new pull request that concerns the reader."""
    people = People({reader: [reader]}, {})
    for story in (story for story in news.stories if "opened" in story.kinds):
        id = story.item.thread.id
        stored = {event.id: event for event in events.of_thread(bot.store, id, texts=True)}
        audience = ThreadRouter(story.item, stored, people, bot.policy)
        changes = (Change(id, "new", event.at, event.id) for event in story.events)
        if found := [alert for change in changes for alert in audience.alerts(change, {})]:
            told = [
                QuotedAlert(a, stored[a.event_id], words_to(stored[a.event_id].body, a.name))
                for a in found
            ]
            return alert_page(story.item, told, bot.context(), muted=False)
    raise ValueError(f"day.toml has no new pull request for {reader}")
