"""Queues what channels get of spells, runs, deployments and branches."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.clock import local_now
from bot.core import Bot
from bot.features.pipelines.messages import BRANCHES, DEPLOYMENTS, GREEN_AGAIN, RED_MAIN, RUNS
from bot.features.pipelines.news import PipelineNews
from bot.features.pipelines.red_main import failure_time, fresh_failures
from bot.model.pipelines import BranchEvent, Deployment, Run
from bot.model.spells import Spell
from bot.model.subscriptions import Subscription
from bot.routing import pipelines as rules
from bot.routing.bundling import BACKLOG_SECONDS, MOST_AT_ONCE
from bot.store import closures, outbox, pipelines, relayed, teams
from bot.store.deployed import pulls_of, waiting_run
from bot.store.relayed import Subject
from bot.times import DAY, MINUTE, GitHubTime, LocalTime

BRANCHES_GATHER_FOR = 15 * MINUTE
"""For so long, further branches join a channel's message about branches."""


class ChannelQueue:
    """Collects a poll's news by channel and kind, so that a flood can become one message."""

    def __init__(self, bot: Bot) -> None:
        self._store = bot.store
        self._teams = teams.with_linked_logins(bot.store)
        self._late_before = GitHubTime(int(bot.now() - BACKLOG_SECONDS - bot.settings.poll_seconds))
        self._due: dict[tuple[str, str], list[Subject]] = defaultdict(list)
        self._recovered: dict[str, list[Subject]] = defaultdict(list)

    def add(self, news: PipelineNews, spells: Sequence[Spell]) -> None:
        """Note what each channel is to get of one repository."""
        for spell in spells:
            self._add_spell(news, spell, spells)
        for deployment in news.deployments:
            self._add_deployment(news, deployment)
        for run in news.runs:
            self._add_run(news, run, spells)
        for event in news.branch_events:
            self._add_branch(news, event)

    def queue(self) -> None:
        """Queue what was noted."""
        for channel, subjects in self._recovered.items():
            if len(subjects) <= MOST_AT_ONCE:  # of more, the edits have to do
                self._queue_recoveries(channel, subjects)
        for (channel, kind), subjects in self._due.items():
            earlier = self._message_to_join(channel, kind)
            if earlier or kind == BRANCHES or len(subjects) > MOST_AT_ONCE:
                relayed.add(self._store, channel, kind, subjects, earlier)
                continue
            for subject in subjects:
                relayed.add(self._store, channel, kind, [subject])

    def _add_spell(self, news: PipelineNews, spell: Spell, spells: Sequence[Spell]) -> None:
        if spell.ended_at is None:
            times = [failure_time(run) for run in fresh_failures(news) if spell.holds(run)]
            hearing = filter(rules.hears_of_main, news.subscriptions)
            if times:
                self._note(news, RED_MAIN, spell.id, _begun_by(max(times), hearing))
        elif spell.is_mended and not _is_red_again(spell, spells):
            for channel in relayed.messages(self._store, news.repo_id, spell.id):
                self._recovered[channel].append((news.repo_id, spell.id))

    def _add_deployment(self, news: PipelineNews, deployment: Deployment) -> None:
        hearing = _begun_by(deployment.updated_at, news.subscriptions)
        hearing = list(filter(rules.hears_of_deployments, hearing))
        is_only_replaced = deployment.state == "inactive" and not self._is_new(deployment)
        if hearing and not is_only_replaced and not self._is_over(deployment, news.all_deployments):
            self._take_over_waits(news, deployment, {each.channel for each in hearing})
            self._note(news, DEPLOYMENTS, deployment.id, hearing)

    def _take_over_waits(
        self, news: PipelineNews, deployment: Deployment, channels: set[str]
    ) -> None:
        """Where a run's wait was seen first, its message becomes that of its deployment."""
        store = self._store
        channels -= {each.channel for each in news.subscriptions if each.workflow_filters}
        channels -= relayed.messages(store, news.repo_id, deployment.id).keys()
        run = waiting_run(store, news.repo_id, deployment)
        if run is None:
            return
        for channel, key in relayed.messages(store, news.repo_id, run.id).items():
            if channel in channels and len(relayed.in_message(store, key)) == 1:
                relayed.add(store, channel, DEPLOYMENTS, [(news.repo_id, deployment.id)], key)

    def _add_run(self, news: PipelineNews, run: Run, spells: Sequence[Spell]) -> None:
        branch = pipelines.default_branch(self._store, news.repo_id)
        asking = _begun_by(run.updated_at, news.subscriptions)
        asking = [each for each in asking if rules.asks_for_run(each, run, branch)]
        if not asking or self._is_over(run, news.all_runs):
            return
        pulls = [item.thread for item in pulls_of(self._store, news.repo_id, run)]
        asking = [each for each in asking if rules.run_passes(each, run, pulls, self._teams)]
        told = self._told_otherwise(news, run, spells)
        self._note(news, RUNS, run.id, [each for each in asking if each.channel not in told])

    def _add_branch(self, news: PipelineNews, event: BranchEvent) -> None:
        alike = [each for each in news.branch_events if each.branch == event.branch]
        came_and_went = (alike[0].what, alike[-1].what) == ("created", "deleted")
        if came_and_went and alike[0].created_at < self._late_before:
            return
        hearing = [each for each in news.subscriptions if rules.relays_branch(each, event)]
        self._note(news, BRANCHES, event.id, hearing)

    def _told_otherwise(self, news: PipelineNews, run: Run, spells: Sequence[Spell]) -> set[str]:
        """The channels where the message of a spell or of a deployment stands for a run."""
        channels: set[str] = set()
        for spell in spells:
            if spell.breakages[0].first.id == run.id:
                channels |= self._channels_told(news, RED_MAIN, spell.id)
        if run.awaits_approval:
            for deployment in news.all_deployments:
                if deployment.is_made_by(run):
                    channels |= self._channels_told(news, DEPLOYMENTS, deployment.id)
        return channels

    def _channels_told(self, news: PipelineNews, kind: str, subject_id: str) -> set[str]:
        told = set(relayed.messages(self._store, news.repo_id, subject_id))
        for each in news.subscriptions:
            if (news.repo_id, subject_id) in self._due.get((each.channel, kind), ()):
                told.add(each.channel)
        return told

    def _note(
        self, news: PipelineNews, kind: str, subject_id: str, hearing: Sequence[Subscription]
    ) -> None:
        channels = {each.channel for each in hearing}
        for channel in channels - relayed.messages(self._store, news.repo_id, subject_id).keys():
            self._due[channel, kind].append((news.repo_id, subject_id))

    def _is_new(self, deployment: Deployment) -> bool:
        return deployment.created_at >= self._late_before and deployment.succeeded_at is not None

    def _is_over(self, event: Run | Deployment, others: Sequence[Run | Deployment]) -> bool:
        """Whether it ended while nobody was looking, and no longer says how anything stands."""
        return event.updated_at < self._late_before and rules.is_overtaken(event, others)

    def _message_to_join(self, channel: str, kind: str) -> str:
        """The key of a message that is to take further news, if there is one."""
        if kind == BRANCHES:
            since = LocalTime(local_now() - BRANCHES_GATHER_FOR)
            return relayed.latest_message(self._store, channel, kind, since)
        if not closures.is_closed(self._store, channel):
            return ""
        key = relayed.latest_message(self._store, channel, kind, LocalTime(local_now() - 30 * DAY))
        waiting = outbox.get(self._store, key)
        if waiting and waiting.ts is None:
            return key
        return ""

    def _queue_recoveries(self, channel: str, subjects: list[Subject]) -> None:
        for repo_id, spell_id in subjects:
            key = f"{GREEN_AGAIN}:{channel}:{spell_id}"
            outbox.add_once(
                self._store, key, channel, GREEN_AGAIN, repo_id=repo_id, event_id=spell_id
            )


def _begun_by(at: GitHubTime, subscribed: Iterable[Subscription]) -> list[Subscription]:
    return [each for each in subscribed if rules.is_fresh(at, each)]


def _is_red_again(ended: Spell, spells: Sequence[Spell]) -> bool:
    """Whether a later spell has begun already, which makes the end of this one old news."""
    return any(each.since >= (ended.ended_at or 0) for each in spells if each.ended_at is None)
