"""Commands about a channel's subscriptions."""

from bot.features import subscribing
from bot.privacy import may_see
from bot.render import slack
from bot.render.document import line, page
from bot.render.guidance import subscription_line
from bot.store import repos, subscriptions
from bot.wishes import Subscription
from handlers.slack.asking import Answer, Asking, say


def subscribe(asking: Asking, text: str) -> Answer:
    wording = subscribing.parse_wording(text)
    made = subscribing.subscribe(asking.bot, asking.user, asking.channel, wording)
    asking.desk.poll_soon()
    first = any(each.schedule and not each.handled for each in made)
    notes = [
        "A digest of the last 24 hours follows once the sync is done, if there is news." * first,
        "owner/* takes in public repositories only." * any("*" in each.pattern for each in made),
    ]
    lines = [line("Subscribed", kind="title"), *map(subscription_line, made)]
    return Answer([page(*lines, line(" ".join(filter(None, notes)), kind="note"))])


def unsubscribe(asking: Asking, text: str) -> Answer:
    wording = subscribing.parse_wording(text)
    remaining = subscribing.unsubscribe(asking.bot, asking.user, asking.channel, wording)
    if not remaining:
        return say(f"Unsubscribed from {', '.join(wording.patterns)}.")
    return Answer([page(line("Changed", kind="title"), *map(subscription_line, remaining))])


def listing(asking: Asking, _: str) -> Answer:
    own = subscriptions.of_channel(asking.bot.store, asking.channel)
    if not own:
        command = asking.bot.settings.command
        return say(f"This channel has no subscriptions. Type {command} subscribe owner/name.")
    lines = [line("This channel's subscriptions", kind="title")]
    lines += [subscription_line(each, _is_paused(asking, each)) for each in own]
    return Answer(slack.pages_of(lines))


def _is_paused(asking: Asking, subscription: Subscription) -> bool:
    repo = repos.named(asking.bot.store, subscription.pattern)
    return bool(repo and not may_see(asking.bot, repo, asking.channel))
