"""A channel's subscriptions."""

from bot.model.subscriptions import Pause, Subscription
from bot.render.document import Line, Part, bold, joined, line
from config.selection import LIVE_KINDS

_PAUSES: dict[Pause, str] = {
    "private": "paused: not found, or private",
    "shared": "what is private is paused: this channel is shared with another organisation",
}


def subscription_line(subscription: Subscription, pause: Pause | None = None) -> Line:
    """What a subscription sends, and when."""
    facts: list[Part] = [
        bold(subscription.pattern),
        *_schedules(subscription),
        _live(subscription),
        " ".join(word for word in subscription.live if not _is_part_of_live(word)),
        " ".join(subscription.filter_words),
    ]
    if subscription.external:
        facts.append("external")
    if subscription.is_configured:
        facts.append("from pullbrief.toml")
    if pause:
        facts.append(_PAUSES[pause])
    return line(joined(facts))


def _schedules(subscription: Subscription) -> list[str]:
    """One fact for each. They share a zone, which is named once."""
    facts: list[str] = []
    for kind, schedule in subscription.schedules.items():
        fact = f"{kind} {schedule}"
        if not facts:
            fact += f" ({subscription.timezone})"
        if kind == "board" and subscription.ping:
            fact += " with ping"
        facts.append(fact)
    if "digest" not in subscription.schedules:
        facts.insert(0, "no digest")
    return facts


def _live(subscription: Subscription) -> str:
    words = list(filter(_is_part_of_live, subscription.live))
    if not words:
        return ""
    if set(LIVE_KINDS).issubset(words):  # "live" alone stands for all of these
        words = [word for word in words if word not in LIVE_KINDS]
    return " ".join(["live", *words])


def _is_part_of_live(word: str) -> bool:
    return word.partition(":")[0] in LIVE_KINDS
