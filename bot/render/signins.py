"""What people are told as they sign in and out."""

from collections.abc import Collection

from bot.model.signins import Code
from bot.render.document import Button, Page, Part, Span, bold, code, line, notice, page

SIGN_IN = Button("Sign in", "pick", "signin")


def code_page(waiting: Code) -> Page:
    """The code, and where to type it."""
    address = Span(waiting.url.partition("://")[2], waiting.url)
    return page(
        line("Type ", code(waiting.user_code), " at ", address),
        line(
            "Keep it to yourself: I act for you as whoever types it. I will DM you the outcome.",
            kind="note",
        ),
    )


def signed_in(login: str, command: str) -> Page:
    """The end of a sign-in that worked."""
    return page(
        line("You are signed in to GitHub as ", bold(login), "."),
        line(
            "You get this login's alerts, see what it may read, and can approve, reply and merge "
            f"from here. {command} signout ends that.",
            kind="note",
        ),
    )


def not_signed_in(why: str) -> Page:
    """The end of one that did not."""
    return page(line(why), buttons=[SIGN_IN])


def displaced(login: str, command: str) -> Page:
    """For someone who was linked to a login that another person has proved to be theirs."""
    return notice(
        f"Someone else has signed in as {login}, so your link to that login has ended. "
        f"If it is yours too, type {command} signin."
    )


def signed_out(settings_url: str, configured: Collection[str], *, is_revoked: bool) -> Page:
    """The answer to signing out. The links to the `configured` logins stay."""
    token: Part = "Your token is erased."
    if not is_revoked:
        settings = Span("your settings", settings_url)
        token = ["Your token is erased here, but not revoked on GitHub. Do that in ", settings, "."]
    link = "Your link has ended too."
    if configured:
        link = f"You still get the alerts of {', '.join(configured)}, as pullbrief.toml links you."
    return notice("Signed out. ", token, " ", link)
