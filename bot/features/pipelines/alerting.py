"""Finds who is to hear of a red default branch or a waiting deployment, and queues their DMs."""

from collections.abc import Iterable, Sequence

from bot.core import Bot
from bot.features.people.directory import directory
from bot.features.pipelines.mergers import merger_of
from bot.features.pipelines.messages import PIPELINE_DM
from bot.features.pipelines.news import PipelineNews
from bot.model.alerts import Alert, by_thread
from bot.model.pipelines import Run
from bot.model.spells import Spell
from bot.routing.bundling import is_backlog
from bot.routing.people import People
from bot.routing.pipelines import alerts_approvers, is_fresh
from bot.store import alerts, outbox, people, relayed


def alert_mergers(bot: Bot, news: PipelineNews, spells: Sequence[Spell]) -> None:
    """Store an alert for whoever merged the first red commit of each spell that lasts."""
    for spell in spells:
        if spell.is_fresh and not spell.ended_at:
            _add(bot, _for_merger(bot, news.repo_id, spell))


def alert_approvers(bot: Bot, news: PipelineNews) -> None:
    """Store an alert for each person whose approval a run has come to wait for."""
    hearing = list(filter(alerts_approvers, news.subscriptions))
    for run in news.runs:
        if run.awaits_approval and any(is_fresh(run.updated_at, each) for each in hearing):
            _add(bot, _for_approvers(news.repo_id, run, directory(bot)))


def release(bot: Bot, user: str, held: Sequence[Alert], *, were_held: bool) -> None:
    """Queue a DM for each spell or run; or one for all, where they are many or late."""
    groups: Iterable[Sequence[Alert]] = by_thread(held).values()
    if held and is_backlog(held, bot.now(), bot.settings.poll_seconds, were_held):
        groups = [held]
    for group in groups:
        key = f"{PIPELINE_DM}:{user}:{group[0].thread_id}:{group[0].cause}"
        outbox.add(bot.store, key, user, PIPELINE_DM)
        relayed.name_repos(bot.store, key, {alert.repo_id for alert in group})
        alerts.assign(bot.store, group, key)


def _for_merger(bot: Bot, repo_id: str, spell: Spell) -> Iterable[Alert]:
    if login := merger_of(bot, repo_id, spell):
        for user in directory(bot).called(login):
            yield Alert(user, spell.id, "red", "red", spell.since, repo_id, login)


def _for_approvers(repo_id: str, run: Run, known: People) -> Iterable[Alert]:
    for gate in run.gates:
        cause = f"{run.attempt}:{gate.environment}"
        for name in gate.reviewers:
            if known.is_crowd(name):
                continue
            for user in known.called(name):
                yield Alert(user, run.id, cause, "deployment", run.updated_at, repo_id, name)


def _add(bot: Bot, found: Iterable[Alert]) -> None:
    for alert in found:
        if alert.reason not in people.preferences(bot.store, alert.user).off:
            alerts.add(bot.store, [alert])
