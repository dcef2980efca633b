"""Gathers what one audience may be told of a spell, a run or a deployment."""

from collections.abc import Sequence

from bot.core import Bot
from bot.features.scope import Scope, in_scope
from bot.model.landings import Landing
from bot.model.pipelines import Deployment, Run
from bot.model.spells import Spell
from bot.model.threads import Repo
from bot.model.told import Changes, ToldDeployment, ToldRun, ToldSpell
from bot.privacy import is_filtered_for
from bot.store.deployed import cargo, pulls_of, waiting_run
from bot.store.main_state import since_green


def tell_spell(bot: Bot, scope: Scope, repo: Repo, spell: Spell) -> ToldSpell:
    """A spell, with the merges since the last green run of the workflow that began it."""
    landed = since_green(bot.store, repo.id, spell.breakages[0])
    if landed is None:
        return ToldSpell(repo, spell)
    return ToldSpell(repo, spell, changes(bot, scope, repo, landed))


def tell_run(bot: Bot, scope: Scope, repo: Repo, run: Run) -> ToldRun | None:
    """A run. None where it may be for a pull request that is closed to the audience."""
    pulls = in_scope(bot, scope, pulls_of(bot.store, repo.id, run))
    if run.is_for_a_pull and not pulls and is_filtered_for(bot, [repo], scope.audience):
        return None
    return ToldRun(repo, run, tuple(pulls))


def tell_deployment(bot: Bot, scope: Scope, repo: Repo, deployment: Deployment) -> ToldDeployment:
    """A deployment, with what it brings or takes back."""
    run = waiting_run(bot.store, repo.id, deployment)
    carried = cargo(bot.store, repo.id, deployment)
    if carried is None:
        return ToldDeployment(repo, deployment, waiting_run=run)
    brings = changes(bot, scope, repo, carried.brings)
    takes_back = changes(bot, scope, repo, carried.takes_back)
    return ToldDeployment(repo, deployment, brings, takes_back, run)


def changes(bot: Bot, scope: Scope, repo: Repo, landed: Sequence[Landing]) -> Changes:
    """The merges that pass the filters. No filter can vouch for a direct push."""
    items = in_scope(bot, scope, [each.item for each in landed if each.item])
    passing = {item.thread.id for item in items}
    is_filtered = _is_narrowed(scope, repo) or is_filtered_for(bot, [repo], scope.audience)
    shown = []
    for each in landed:
        if (each.item and each.item.thread.id in passing) or (each.push and not is_filtered):
            shown.append(each)
    return Changes(tuple(shown), has_others=len(shown) < len(landed))


def _is_narrowed(scope: Scope, repo: Repo) -> bool:
    return scope.filters is not None and all(scope.filters[repo.id])
