"""Gathers what a person's alerts about spells and waiting runs tell of."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import Bot
from bot.features.alerts.withholding import tell_withheld
from bot.features.pipelines.mergers import merger_of
from bot.features.pipelines.telling import tell_run, tell_spell
from bot.features.scope import Scope
from bot.model.alerts import Alert, by_thread
from bot.model.audiences import Person
from bot.model.pipelines import Run
from bot.model.threads import Repo
from bot.model.told import ToldRun, ToldSpell
from bot.privacy import is_withheld_in_doubt, may_see
from bot.store import pipelines, repos, spells


def tell_alerts(bot: Bot, user: str, alerted: Sequence[Alert]) -> list[ToldSpell | ToldRun]:
    """What those alerts are about, as far as it exists and the person may see it."""
    found = []
    for own in by_thread(alert for alert in alerted if alert.repo_id).values():
        repo = repos.get(bot.store, own[0].repo_id)
        if repo and may_see(bot, repo, Person(user)):
            found.append(_told(bot, Scope([repo], (), Person(user)), repo, own))
    return [each for each in found if each]


def calling_alerts(bot: Bot, user: str, alerted: Sequence[Alert]) -> list[ToldSpell | ToldRun]:
    """Only those whose branch is still red, or whose run still waits for the person."""
    return list(filter(_still_calls, tell_alerts(bot, user, alerted)))


def in_doubt(bot: Bot, user: str, alerted: Sequence[Alert]) -> list[Alert]:
    """Those of which it cannot be told yet whether the person may see them."""
    doubtful = set()
    for repo_id in {alert.repo_id for alert in alerted}:
        repo = repos.get(bot.store, repo_id)
        if repo and is_withheld_in_doubt(bot, repo, user):
            doubtful.add(repo_id)
    return [alert for alert in alerted if alert.repo_id in doubtful]


def tell_of_withheld(bot: Bot, user: str, alerted: Sequence[Alert]) -> None:
    """Have a person told once that alerts are kept from them, if any of these are."""
    for repo in repos.get_many(bot.store, {alert.repo_id for alert in alerted}):
        names = [alert.name for alert in alerted if alert.repo_id == repo.id]
        tell_withheld(bot, user, repo, names)


def _still_calls(told: ToldSpell | ToldRun) -> bool:
    if isinstance(told, ToldSpell):
        return told.is_theirs and told.spell.ended_at is None
    return bool(told.awaited)


def _told(bot: Bot, scope: Scope, repo: Repo, own: list[Alert]) -> ToldSpell | ToldRun | None:
    first = own[0]
    if spell := spells.get(bot.store, first.thread_id):
        is_theirs = merger_of(bot, repo.id, spell) == first.name
        return replace(tell_spell(bot, scope, repo, spell), is_theirs=is_theirs)
    run = pipelines.get(bot.store, repo.id, Run, first.thread_id)
    told = run and tell_run(bot, scope, repo, run)
    if not told:
        return None
    return replace(told, asked_for=tuple(alert.cause.partition(":")[2] for alert in own))
