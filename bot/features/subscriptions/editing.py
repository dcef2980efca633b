"""What the words of a command add to a subscription, or take out of it."""

from dataclasses import replace

from bot.features.subscriptions.wording import Wording
from bot.model.subscriptions import Subscription
from config.errors import Mistake, did_you_mean
from config.schedule import DEFAULT
from config.selection import LIVE_KINDS


def extended(base: Subscription, wording: Wording, typists_zone: str) -> Subscription:
    """A subscription with the wording's parts. A new schedule is in the typist's zone."""
    timezone = typists_zone if wording.digest else base.timezone
    return replace(
        base,
        digest=_digest_after(base, wording),
        timezone=wording.timezone or timezone,
        live=tuple(dict.fromkeys([*base.live, *wording.live])),
        filter_words=tuple(dict.fromkeys([*_other_filters(base, wording), *wording.filters])),
        external=base.external or wording.external,
    )


def asks_for_a_part(wording: Wording) -> bool:
    """Whether it names anything besides repositories."""
    return wording != Wording(wording.patterns)


def reduced(subscription: Subscription, wording: Wording) -> Subscription:
    """A subscription without the wording's parts. A part that it cannot lose is a Mistake."""
    if wording.timezone:
        raise Mistake(
            "A time zone cannot be taken out, so nothing was changed. Subscribe with another to "
            "change it."
        )
    _require_filters(subscription, wording)
    digest = subscription.digest if wording.digest is None else "off"
    return replace(
        subscription,
        live=_live_after(subscription, wording),
        filter_words=_other_filters(subscription, wording),
        digest=digest,
        external=subscription.external and not wording.external,
    )


def _digest_after(base: Subscription, wording: Wording) -> str:
    if wording.digest:
        return wording.digest
    if wording.digest == "" and base.schedule is None:
        return DEFAULT
    return base.digest


def _live_after(subscription: Subscription, wording: Wording) -> tuple[str, ...]:
    if set(LIVE_KINDS) <= set(wording.live):
        return ()  # `live` takes the named branches with it
    return tuple(word for word in subscription.live if word not in wording.live)


def _require_filters(subscription: Subscription, wording: Wording) -> None:
    present = set(map(_unsigned, subscription.filter_words))
    for word in wording.filters:
        if _unsigned(word) not in present:
            hint = did_you_mean(word, subscription.filter_words)
            raise Mistake(
                f"{subscription.pattern} has no filter {word}, so nothing was changed.{hint}"
            )


def _other_filters(subscription: Subscription, wording: Wording) -> tuple[str, ...]:
    """The filters that the wording does not name, with either sign."""
    named = set(map(_unsigned, wording.filters))
    return tuple(word for word in subscription.filter_words if _unsigned(word) not in named)


def _unsigned(filter_word: str) -> str:
    return filter_word[1:].lower()
