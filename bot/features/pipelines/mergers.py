"""Who merged the first red commit of a spell."""

from bot.core import Bot
from bot.model.breakages import Breakage
from bot.model.landings import Landing
from bot.model.spells import Spell
from bot.store import trunk
from bot.store.main_state import since_green
from bot.summary.bots import is_bot


def merger_of(bot: Bot, repo_id: str, spell: Spell) -> str:
    """A login. Empty where that is not known yet, or where no change is at fault."""
    for breakage in spell.breakages:
        if _follows_a_change(bot, repo_id, breakage):
            landings = trunk.at(bot.store, repo_id, breakage.first.sha)
            return next((_person_behind(bot, each) for each in reversed(landings)), "")
    return ""


def _follows_a_change(bot: Bot, repo_id: str, breakage: Breakage) -> bool:
    """A scheduled run may fail on a commit that is weeks old, or that has passed before."""
    landed = since_green(bot.store, repo_id, breakage)
    if landed is None:
        return breakage.first.event == "push"
    return bool(landed)


def _person_behind(bot: Bot, landing: Landing) -> str:
    """A merge queue or a merge bot acts for the pull request's owner."""
    if landing.actor and not is_bot(landing.actor, bot.policy):
        return landing.actor
    if landing.item and (landing.actor or landing.item.summary.landed):
        return landing.item.summary.owner or ""
    return ""
