"""What people are told as they sign in and out."""

from bot.model.signins import Code
from bot.render.document import Button, Page, Span, bold, code, line, notice, page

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


def signed_out(settings_url: str, *, is_revoked: bool) -> Page:
    """The answer to signing out."""
    if is_revoked:
        return notice("Signed out. Your token is erased, and your link with it.")
    return notice(
        "Signed out. Your token is erased here, but GitHub has not revoked it. Do that in ",
        Span("your settings", settings_url),
        ".",
    )
