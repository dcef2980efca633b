"""Draws the messages about spells, runs, deployments and branches, with what may be seen then."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot.core import Bot
from bot.features.pipelines import personal
from bot.features.pipelines.telling import tell_deployment, tell_run, tell_spell
from bot.features.scope import Scope
from bot.model.alerts import Alert
from bot.model.audiences import Channel, Person
from bot.model.pipelines import BranchEvent, Deployment, Run
from bot.model.subscriptions import Subscription
from bot.model.threads import Repo
from bot.model.told import Told, ToldBranch
from bot.outbox.kinds import DELETED, NotYet
from bot.privacy import carries, may_see
from bot.render.document import Page
from bot.render.pipelines.branches import branches_page
from bot.render.pipelines.offers import pipeline_buttons
from bot.render.pipelines.pages import pipeline_page
from bot.render.pipelines.red_main import green_again_page
from bot.routing import pipelines as rules
from bot.store import alerts, outbox, people, pipelines, relayed, repos, spells, subscriptions
from bot.store.outbox import Message

RED_MAIN = "red_main"
GREEN_AGAIN = "green_again"
RUNS = "runs"
DEPLOYMENTS = "deployments"
BRANCHES = "branches"
PIPELINE_DM = "pipeline_dm"

_HEARS: dict[str, Callable[[Subscription], bool]] = {
    RED_MAIN: rules.hears_of_main,
    GREEN_AGAIN: rules.hears_of_main,
    RUNS: rules.hears_of_runs,
    DEPLOYMENTS: rules.hears_of_deployments,
    BRANCHES: rules.hears_of_branches,
}


def draw_red_main(bot: Bot, message: Message) -> Page | None:
    """A red default branch. One that has recovered before it could be posted is not."""
    found = []
    for scope, repo, spell_id in _visible(bot, message):
        spell = spells.get(bot.store, spell_id)
        if spell and (message.ts or spell.ended_at is None):
            found.append(tell_spell(bot, scope, repo, spell))
    return _page(bot, found)


def draw_green_again(bot: Bot, message: Message) -> Page | None:
    """The end of a spell, in a channel that was told of its beginning."""
    told = relayed.messages(bot.store, message.repo_id, message.event_id)
    beginning = outbox.get(bot.store, told.get(message.destination, ""))
    if beginning and beginning.ts is None and beginning.is_due:
        raise NotYet
    spell = spells.get(bot.store, message.event_id)
    scope = _scope(bot, message, message.repo_id)
    if not (beginning and beginning.ts and spell and scope):
        return None
    return green_again_page(scope.repos[0], spell)


def draw_runs(bot: Bot, message: Message) -> Page | None:
    """A run, or a list of many."""
    visible = list(_visible(bot, message))
    found = []
    for scope, repo, run_id in visible:
        run = pipelines.get(bot.store, repo.id, Run, run_id)
        if run and (message.ts or _is_still_asked_for(bot, message, repo, run)):
            found.append(tell_run(bot, scope, repo, run))
    if visible and not found:
        return DELETED
    return _page(bot, [each for each in found if each])


def draw_deployments(bot: Bot, message: Message) -> Page | None:
    """A deployment, or a list of many."""
    visible = list(_visible(bot, message))
    found = []
    for scope, repo, deployment_id in visible:
        if deployment := pipelines.get(bot.store, repo.id, Deployment, deployment_id):
            found.append(tell_deployment(bot, scope, repo, deployment))
    if visible and not found:
        return DELETED
    return _page(bot, found)


def draw_branches(bot: Bot, message: Message) -> Page | None:
    """The branches that were created and deleted within some minutes."""
    found = []
    for _, repo, event_id in _visible(bot, message):
        if event := pipelines.get(bot.store, repo.id, BranchEvent, event_id):
            found.append(ToldBranch(repo, event))
    if not found:
        return None
    return branches_page(found)


def draw_pipeline_dm(bot: Bot, message: Message) -> Page | None:
    """A DM about a spell or a waiting run, or about several. What is over is not posted."""
    user = message.destination
    own = alerts.in_message(bot.store, message.key)
    if message.ts:
        return _corrected(bot, user, own)
    if people.preferences(bot.store, user).absence:
        alerts.hold_again(bot.store, own)
        return None
    if personal.in_doubt(bot, user, own):
        raise NotYet
    personal.tell_of_withheld(bot, user, own)
    calling = personal.calling_alerts(bot, user, own)
    subjects = {each.id for each in calling}
    alerts.drop(bot.store, [alert for alert in own if alert.thread_id not in subjects])
    return _page(bot, calling)


def _corrected(bot: Bot, user: str, own: Sequence[Alert]) -> Page | None:
    if found := personal.tell_alerts(bot, user, own):
        return _page(bot, found)
    for alert in own:
        repo = repos.get(bot.store, alert.repo_id)
        is_gone = not pipelines.get(bot.store, alert.repo_id, Run, alert.thread_id)
        if repo and is_gone and may_see(bot, repo, Person(user)):
            return DELETED
    return None


def _page(bot: Bot, found: Sequence[Told]) -> Page | None:
    if not found:
        return None
    page = pipeline_page(found, bot.context())
    if len(found) == 1 and bot.environment.can_sign_in:
        return replace(page, buttons=tuple(pipeline_buttons(found[0])))
    return page


def _is_still_asked_for(bot: Bot, message: Message, repo: Repo, run: Run) -> bool:
    """A run that was queued for its wait is no news once that is over."""
    branch = pipelines.default_branch(bot.store, repo.id)
    own = _hearing(bot, message, repo)
    return any(rules.asks_for_run(each, run, branch) for each in own)


def _visible(bot: Bot, message: Message) -> Iterator[tuple[Scope, Repo, str]]:
    """The ids that a message tells of and its channel may see, with their scope and repository."""
    subjects = relayed.in_message(bot.store, message.key)
    scopes = {repo_id: _scope(bot, message, repo_id) for repo_id in dict(subjects)}
    for repo_id, subject_id in subjects:
        if scope := scopes[repo_id]:
            yield scope, scope.repos[0], subject_id


def _scope(bot: Bot, message: Message, repo_id: str) -> Scope | None:
    """One repository as the message's channel sees it. None if it does not."""
    channel = Channel(message.destination)
    repo = repos.get(bot.store, repo_id)
    if repo is None or not may_see(bot, repo, channel):
        return None
    own = _hearing(bot, message, repo)
    if not own:
        return None
    return Scope([repo], (), channel, {repo.id: [each.filters for each in own]}, channel.id)


def _hearing(bot: Bot, message: Message, repo: Repo) -> list[Subscription]:
    """The subscriptions that bring a message. One that is posted is kept true by any."""
    covering = subscriptions.covering(bot.store, [repo.id], message.destination)[repo.id]
    carrying = [each for each in covering if carries(bot, each, repo)]
    hearing = list(filter(_HEARS[message.kind], carrying))
    if message.ts and not hearing:
        return carrying
    return hearing
