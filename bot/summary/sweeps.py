"""Near-identical comments left across many threads."""

from collections import defaultdict
from collections.abc import Sequence

from bot.model import Event


def find_sweeps(comments: Sequence[tuple[str, Event]]) -> list[list[tuple[str, Event]]]:
    groups = defaultdict(list)
    for thread, event in comments:
        if event.reading.words >= 3 and not event.reading.stance:
            groups[event.reading.fingerprint].append((thread, event))
    return [group for group in groups.values() if len({thread for thread, _ in group}) >= 3]
