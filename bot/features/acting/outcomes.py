"""What a person is told of something that they asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.model.actions import Action
from bot.model.threads import Repo
from bot.render.acting import results
from bot.render.document import Page
from bot.render.signins import SIGN_IN
from bot.signins.keyring import NotSignedIn
from config.errors import Problem


@dataclass(frozen=True)
class Outcome:
    """A page, and the repositories that it shows."""

    page: Page
    repos: Sequence[Repo] = ()
    failed: bool = False
    """It is certain that nothing was written."""


def require_login(bot: Bot, user: str) -> str:
    """The login as which a person acts."""
    if not bot.environment.can_sign_in:
        raise Problem("Acting on GitHub from Slack is turned off here.")
    if login := bot.login_of(user):
        return login
    raise NotSignedIn(f"Sign in to GitHub first, with {bot.settings.command} signin.")


def not_done(problem: Problem, action: Action) -> Outcome:
    """Why nothing was written, with the person's words. It names nothing that they did not."""
    buttons = []
    if isinstance(problem, NotSignedIn):
        buttons.append(SIGN_IN)
    return Outcome(results.not_done(str(problem), action, buttons), failed=True)
