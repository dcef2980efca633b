"""Inline discussion, grouped by file."""

from collections import defaultdict
from collections.abc import Sequence

from bot.model.events import Event
from bot.model.summaries import FileTalk, Policy
from bot.model.threads import Thread
from bot.summary.thread.quotes import pick_quotes


def talk_by_file(thread: Thread, talk: Sequence[Event], policy: Policy) -> tuple[FileTalk, ...]:
    """`talk` is what people said. Files with the most open review threads come first."""
    by_path: dict[str, list[Event]] = defaultdict(list)
    for event in talk:
        if event.kind == "review_comment":
            by_path[event.path].append(event)
    resolved = {conversation.root for conversation in thread.conversations if conversation.resolved}
    files = []
    for path, comments in by_path.items():
        unresolved = [event for event in comments if (event.root or event.id) not in resolved]
        quotes = pick_quotes(thread, unresolved or comments, policy)
        files.append(
            FileTalk(
                path,
                url=quotes[0].url if quotes else (unresolved or comments)[-1].url,
                comments=len(comments),
                open_threads=len({event.root or event.id for event in unresolved}),
                quote=quotes[0] if quotes else None,
            )
        )
    return tuple(sorted(files, key=lambda file: (-file.open_threads, -file.comments)))
