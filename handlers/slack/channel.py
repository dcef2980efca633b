"""Commands about a channel's subscriptions."""

from bot.features.subscriptions import subscribing
from bot.features.subscriptions.permissions import missing_permissions
from bot.features.subscriptions.wording import Wording, parse_wording
from bot.model.subscriptions import NEVER
from bot.render import block_kit
from bot.render.document import line, page
from bot.render.subscriptions import subscription_line
from bot.store import subscriptions
from handlers.slack.request import Answer, Request, say


def subscribe(request: Request, text: str) -> Answer:
    """`/pr subscribe`."""
    wording = parse_wording(text)
    made = subscribing.subscribe(request.bot, request.user, request.channel, wording)
    request.shared.poll_soon()
    notes = []
    if any("digest" in each.schedules and each.handled == NEVER for each in made):
        notes.append(
            "A digest of the last 24 hours follows once the sync is done, if there is news."
        )
    if any("*" in each.pattern for each in made):
        notes.append("owner/* takes in public repositories only.")
    lines = [line("Subscribed", kind="title")]
    lines += map(subscription_line, made)
    lines += map(line, _missing_permissions(request, wording))
    lines.append(line(" ".join(notes), kind="note"))
    return Answer([page(*lines)])


def unsubscribe(request: Request, text: str) -> Answer:
    """`/pr unsubscribe`."""
    wording = parse_wording(text)
    remaining = subscribing.unsubscribe(request.bot, request.user, request.channel, wording)
    if not remaining:
        return say(f"Unsubscribed from {', '.join(wording.patterns)}.")
    return Answer([page(line("Changed", kind="title"), *map(subscription_line, remaining))])


def listing(request: Request, _: str) -> Answer:
    """`/pr list`."""
    bot = request.bot
    own = subscriptions.of_channel(bot.store, request.channel)
    if not bot.slack.member(request.user).is_full:  # a paused one's name may be a secret
        own = [each for each in own if subscribing.pause_of(bot, each) is None]
    if not own:
        command = bot.settings.command
        return say(f"This channel has no subscriptions. Type {command} subscribe owner/name.")
    lines = [line("This channel's subscriptions", kind="title")]
    lines += [subscription_line(each, subscribing.pause_of(bot, each)) for each in own]
    return Answer(block_kit.pages_of(lines))


def _missing_permissions(request: Request, wording: Wording) -> list[str]:
    """What GitHub withholds of the kinds that were just asked for, each sentence once."""
    sentences = []
    for pattern in wording.patterns:
        sentences += missing_permissions(request.bot, pattern, wording.live)
    return list(dict.fromkeys(sentences))
