"""Turns the changes of runs, deployments and branches into messages, alerts and corrections."""

import logging
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from bot.core import Bot
from bot.features.live.messages import CARD
from bot.features.people.teams import refresh_teams
from bot.features.pipelines import alerting
from bot.features.pipelines.news import PipelineNews
from bot.features.pipelines.queueing import ChannelQueue
from bot.features.pipelines.red_main import follow_spells
from bot.model.pipelines import Deployment, Run
from bot.model.spells import Spell
from bot.model.syncing import OVERLAP
from bot.routing.people import is_team
from bot.store import deployed, notices, pipelines, relayed, spells, subscriptions, upsets
from bot.store.database import Store
from bot.times import HOUR

CORRECTED_FOR = HOUR
"""How long a message about something that has ended learns of its merges."""

log = logging.getLogger(__name__)


def route_pipelines(bot: Bot, only: Collection[str] | None = None) -> None:
    """Queue what the waiting changes call for, in all repositories or some, and drop them."""
    store = bot.store
    repo_ids = pipelines.changed_repo_ids(store) | upsets.repo_ids(store)
    if only is not None:
        repo_ids &= set(only)
    if not repo_ids:
        return
    unknown_teams = refresh_teams(bot, _teams_asked(store, repo_ids))
    with store.transaction():
        channels = ChannelQueue(bot)
        for repo_id in sorted(repo_ids):
            with _isolating(store, repo_id):
                _route(bot, repo_id, channels, unknown_teams)
        channels.queue()


@contextmanager
def _isolating(store: Store, repo_id: str) -> Iterator[None]:
    """A repository that cannot be routed keeps its changes, and holds up no other."""
    try:
        with store.savepoint():
            yield
    except sqlite3.Error:
        raise
    except Exception:
        if notices.first_time(store, "unroutable", repo_id):
            log.exception("Cannot route the runs and deployments of %s. They are kept.", repo_id)


def _route(bot: Bot, repo_id: str, channels: ChannelQueue, unknown_teams: set[str]) -> None:
    store = bot.store
    changed = [each.event for each in pipelines.take_changes(store, repo_id)]
    subscribed = subscriptions.begun_for_repo(store, repo_id)
    news = PipelineNews(store, repo_id, changed, subscribed, bot.now())
    deleted = upsets.take(store, repo_id)
    current = follow_spells(news)
    _correct(news, current, deleted)
    alerting.alert_mergers(bot, news, current)
    alerting.alert_approvers(bot, news)
    channels.add(news, current)
    for run in news.runs:
        if _teams_of(run) & unknown_teams:
            pipelines.keep_change(store, repo_id, run)


def _correct(news: PipelineNews, current: list[Spell], deleted: list[str]) -> None:
    """Have all drawn again that has changed, or whose merges may have come to be known."""
    recent = [each for each in news.all_deployments if _may_change(each, news)]
    subjects = [each.id for each in [*news.changed, *recent]]
    for spell in spells.latest(news.store, news.repo_id):
        if spell in current or news.now - (spell.ended_at or news.now) < CORRECTED_FOR:
            subjects.append(spell.id)
    relayed.redraw(news.store, news.repo_id, subjects + deleted)
    _correct_cards(news, recent, deleted)


def _correct_cards(news: PipelineNews, recent: list[Deployment], deleted: list[str]) -> None:
    """Have the live cards drawn again whose change may be deployed elsewhere now."""
    shipping = [each for each in news.deployments if each.succeeded_at]
    is_settling = any(news.now - (each.succeeded_at or 0) < OVERLAP for each in recent)
    if shipping or deleted or is_settling:
        carried = deployed.carried_ids(news.store, news.repo_id, shipping)
        relayed.redraw_cards(news.store, news.repo_id, CARD, carried)


def _may_change(deployment: Deployment, news: PipelineNews) -> bool:
    return deployment.state == "waiting" or news.now - deployment.updated_at < CORRECTED_FOR


def _teams_asked(store: Store, repo_ids: Collection[str]) -> set[str]:
    names: set[str] = set()
    for repo_id in repo_ids:
        for changed in pipelines.changes(store, repo_id):
            if isinstance(changed.event, Run):
                names |= _teams_of(changed.event)
    return names


def _teams_of(run: Run) -> set[str]:
    return {name.lower() for gate in run.gates for name in gate.reviewers if is_team(name)}
