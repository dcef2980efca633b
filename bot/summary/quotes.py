"""The comments that tell where a thread stands."""

import math
from collections.abc import Sequence

from bot.model import TALK, Event, Thread
from bot.summary.bots import is_bot
from bot.summary.shapes import Policy, Quote


def pick_quotes(thread: Thread, events: Sequence[Event], policy: Policy) -> tuple[Quote, ...]:
    said = [e for e in events if e.kind in TALK and e.reading.quote and not is_bot(e.actor, policy)]
    said.sort(key=lambda e: -math.log1p(e.reading.words) - (e.kind != "review_comment"))
    return tuple(Quote(e.actor, e.reading.quote, e.url, e.at, e.path) for e in said[:3])
