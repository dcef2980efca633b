"""What the words of a command add to a subscription, or take out of it."""

from dataclasses import astuple, replace

from bot.features.subscriptions.wording import Wording
from bot.model.subscriptions import Subscription
from config.errors import Mistake, did_you_mean
from config.schedule import OFF, USUAL_SCHEDULES, ScheduleKind
from config.selection import LIVE_KINDS
from config.workflow_filters import WorkflowFilter, is_workflow_filter, parse_workflow_filter


def extended(base: Subscription, wording: Wording, typists_zone: str) -> Subscription:
    """A subscription with the wording's parts."""
    board = _schedule_after(base, wording, "board")
    return replace(
        base,
        digest=_schedule_after(base, wording, "digest"),
        board=board,
        ping=_ping_after(base, wording, board),
        shipped=_schedule_after(base, wording, "shipped"),
        timezone=_zone_after(base, wording, typists_zone),
        live=_live_with(base, wording),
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
    _require_workflow_filters(subscription, wording)
    turned_off = replace(wording, schedules=dict.fromkeys(wording.schedules, OFF))
    board = _schedule_after(subscription, turned_off, "board")
    return replace(
        subscription,
        live=_live_after(subscription, wording),
        filter_words=_other_filters(subscription, wording),
        digest=_schedule_after(subscription, turned_off, "digest"),
        board=board,
        ping=subscription.ping and wording.ping is None and board != OFF,
        shipped=_schedule_after(subscription, turned_off, "shipped"),
        external=subscription.external and not wording.external,
    )


def _schedule_after(base: Subscription, wording: Wording, kind: ScheduleKind) -> str:
    typed = wording.schedules.get(kind)
    if typed == "" and kind not in base.schedules:
        return USUAL_SCHEDULES[kind]
    return typed or base.text_of(kind)


def _ping_after(base: Subscription, wording: Wording, board: str) -> bool:
    if wording.ping is None:
        return base.ping and board != OFF
    if wording.ping and board == OFF:
        raise Mistake(
            f"ping is for the scheduled board, and {base.pattern} has none, so nothing was "
            f'changed. Add board:"{USUAL_SCHEDULES["board"]}".'
        )
    return wording.ping


def _zone_after(base: Subscription, wording: Wording, typists_zone: str) -> str:
    """A new schedule is in the typist's zone, unless that would move one which stays."""
    if wording.timezone:
        return wording.timezone
    rewritten = {kind for kind, text in wording.schedules.items() if text}
    has_new_time = any(wording.schedules[kind] != OFF for kind in rewritten)
    if has_new_time and base.schedules.keys() <= rewritten:
        return typists_zone
    return base.timezone


def _live_after(subscription: Subscription, wording: Wording) -> tuple[str, ...]:
    named = set(map(_comparable, wording.live))
    prefixes = []
    if set(LIVE_KINDS) <= named:
        prefixes.append("commits:")  # `live` takes the named branches with it
    if "workflows" in named:
        prefixes.append("workflows:")  # as in GitHub's app
    kept = [word for word in subscription.live if _comparable(word) not in named]
    return tuple(word for word in kept if not word.startswith(tuple(prefixes)))


def _comparable(live_word: str) -> str:
    """One spelling for the workflow filters that differ only in case or in order."""
    if not is_workflow_filter(live_word):
        return live_word
    values = astuple(parse_workflow_filter(live_word.lower()))
    return str(WorkflowFilter(*(tuple(sorted(each)) for each in values)))


def _live_with(base: Subscription, wording: Wording) -> tuple[str, ...]:
    words = {_comparable(word): word for word in [*base.live, *wording.live]}
    return tuple(words.values())


def _require_workflow_filters(subscription: Subscription, wording: Wording) -> None:
    present = set(map(_comparable, subscription.live))
    for word in filter(is_workflow_filter, wording.live):
        if _comparable(word) not in present:
            raise Mistake(
                f"{subscription.pattern} has no {word}, so nothing was changed. The word "
                "workflows alone takes out all of them."
            )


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
