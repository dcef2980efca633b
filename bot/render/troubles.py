"""What admins and subscribers are told when something keeps news from arriving."""

from collections.abc import Sequence
from typing import assert_never

from bot.model.audiences import Person, slack_audience
from bot.model.subscriptions import Pause, Subscription
from bot.model.threads import Repo
from bot.render.context import RenderContext
from bot.render.document import Page, Part, Span, code, line, notice, page
from bot.render.phrases import names
from bot.times import GitHubTime

MOST_REPOS = 20

_INVITE = "Type /invite @Pullbrief there, or remove its subscriptions."
_CHANNEL_REMEDIES = {
    "is_archived": "Unarchive it, or remove its subscriptions.",
    "not_in_channel": _INVITE,
    "channel_not_found": _INVITE,
}
_ALLOW_POSTING = "Let Pullbrief post there, in the channel's settings, or remove its subscriptions."


def closed_page(destination: str, error: str) -> Page:
    """The notice that a channel or a person takes no messages."""
    if isinstance(slack_audience(destination), Person):
        remedy = "If they have left, remove their link."
    else:
        remedy = _CHANNEL_REMEDIES.get(error, _ALLOW_POSTING)
    return notice(
        "I cannot post to ", _place(destination), f" ({error}), so its news waits. {remedy}"
    )


def paused_page(subscription: Subscription, pause: Pause, command: str) -> Page:
    """The notice that a subscription may not bring its repositories into its channel."""
    place = _place(subscription.channel)
    pattern = subscription.pattern
    match pause:
        case "shared":
            return page(
                line(
                    place,
                    " is shared with another organisation, "
                    f"so what is private in {pattern} is kept out of it.",
                ),
                line("To let them see it, ", _how_to_add_external(subscription, command), "."),
            )
        case "private":
            return page(
                line(f"{pattern} is paused in ", place, ": it has turned private, or is gone."),
                line(
                    "If it is private, an admin can type ",
                    code(f"{command} subscribe {pattern}"),
                    " there.",
                ),
            )
        case _:
            assert_never(pause)


def dropped_page(gone: Sequence[Repo]) -> Page:
    """The notice that repositories have left `owner/*`."""
    listed = names((repo.name for repo in gone), MOST_REPOS)
    return page(
        line(f"{gone[0].owner}/* no longer includes {listed}."),
        line(
            "That is as it should be after archiving, deleting or moving. If not, check that the "
            "GitHub token may read all repositories: what was missed is then made up."
        ),
    )


def expiring_page(expires_at: GitHubTime, context: RenderContext) -> Page:
    """The notice that the GitHub token is about to expire."""
    return notice(
        "GITHUB_TOKEN expires ",
        context.moment(expires_at),
        ", and I will then read nothing. Make a new one, and restart me with it.",
    )


def _place(slack_id: str) -> Span:
    return Span(slack_id, slack_id=slack_id)


def _how_to_add_external(subscription: Subscription, command: str) -> Part:
    if subscription.is_configured:
        return ["add ", code("external = true"), " to its subscription in pullbrief.toml"]
    return [
        "an admin can type ",
        code(f"{command} subscribe {subscription.pattern} external"),
        " there",
    ]
