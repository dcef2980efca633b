"""Whether a login that someone typed exists."""

from collections.abc import Callable

from bot.core import Bot
from bot.github.batches import run_one
from bot.github.tasks import ask
from bot.model.audiences import Person
from bot.privacy import visible_repos
from bot.store import threads
from config.errors import Mistake, Problem, did_you_mean


def check_login(bot: Bot, user: str, login: str, before_fetching: Callable[[], None]) -> str:
    """A doubt about a login, which is empty for one at work here. A Mistake if there is none such.

    A slip of the finger often gives a stranger's login, so existing does not end all doubt.
    `before_fetching` may refuse the request to GitHub by raising a Problem.
    """
    known = _known_to(bot, user)
    if login in known:
        return ""
    hint = did_you_mean(login, known)
    match _exists(bot, login, before_fetching):
        case True:
            return f"That login exists, but I see no open pull request or review of it yet.{hint}"
        case False:
            raise Mistake(f"GitHub has no user {login}, so nothing was changed.{hint}")
        case None:
            return f"I could not check that login on GitHub, so mind its spelling.{hint}"


def _known_to(bot: Bot, user: str) -> list[str]:
    """The logins at work in what a person may see. A hint at any other would give it away."""
    try:
        repos = visible_repos(bot, Person(user))
    except Problem:
        return []
    return threads.busiest_logins(bot.store, [repo.id for repo in repos])


def _exists(bot: Bot, login: str, before_fetching: Callable[[], None]) -> bool | None:
    """None where GitHub cannot say. It lists no App's account among its users."""
    if login.endswith("[bot]"):
        return None
    try:
        before_fetching()
        client = bot.github.client(_any_owner(bot))
        return run_one(client, ask("FindUser", login=login)) is not None
    except Problem:
        return None


def _any_owner(bot: Bot) -> str:
    """An owner whose client to ask with. A token has one client for all owners."""
    if not bot.environment.github_app_id:
        return ""
    return next(iter(bot.github.installed_on()), "")
