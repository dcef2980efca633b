"""`/pr signin` and `/pr signout`. Where sign-in is off, they stand for `link` and `unlink`."""

from bot.features.people import signing_in
from bot.github.device_flow import web_url
from bot.render import signins
from bot.store import people
from handlers.slack import personal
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
    people.unlink(bot.store, request.user)
    is_revoked = signing_in.sign_out(bot, request.user)
    settings_url = f"{web_url(bot.github.base_url)}/settings/apps/authorizations"
    return Answer([signins.signed_out(settings_url, is_revoked=is_revoked)])
