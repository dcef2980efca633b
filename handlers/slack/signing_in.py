"""`/pr signin` and `/pr signout`. Where sign-in is off, they stand for `link` and `unlink`."""

from contextlib import suppress

from bot.features.people import signing_in
from bot.github.device_flow import web_url
from bot.render import signins
from bot.store import people
from config.errors import Problem
from handlers.slack import personal
from handlers.slack.home import publish_home
from handlers.slack.request import Answer, Request


def sign_in(request: Request, text: str) -> Answer:
    """Show the asker, and nobody else, a code to type on GitHub."""
    if not request.bot.environment.can_sign_in:
        return personal.link(request, text)
    request.shared.allowance.spend(request.user)
    return Answer([signins.code_page(signing_in.begin(request.bot, request.user))])


def sign_out(request: Request, text: str) -> Answer:
    """End the asker's sign-in and link."""
    bot = request.bot
    if not bot.environment.can_sign_in:
        return personal.unlink(request, text)
    personal.require_oneself(request, text, "signout")
    is_revoked = signing_in.sign_out(bot, request.user)
    people.unlink(bot.store, request.user)
    with suppress(Problem):  # Slack keeps Home as it was drawn, with all that the sign-in opened
        publish_home(request)
    settings_url = f"{web_url(bot.github.base_url)}/settings/apps/authorizations"
    configured = people.logins(bot.store, request.user)
    return Answer([signins.signed_out(settings_url, configured, is_revoked=is_revoked)])
