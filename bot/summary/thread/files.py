"""Inline discussion, grouped by file."""

from collections import defaultdict
from collections.abc import Sequence

from bot.model.events import Event
from bot.model.summaries import FileTalk, Policy
from bot.model.threads import Thread
from bot.summary.thread.quotes import pick_quotes
from bot.summary.thread.talk import resolved_roots


def talk_by_file(thread: Thread, talk: Sequence[Event], policy: Policy) -> tuple[FileTalk, ...]:
    """What people said about each file. Files with the most open review threads come first."""
    by_path: dict[str, list[Event]] = defaultdict(list)
    for event in talk:
        if event.kind == "review_comment":
            by_path[event.path].append(event)
    resolved = resolved_roots(thread)
    files = [_file_talk(thread, comments, resolved, policy) for comments in by_path.values()]
    return tuple(sorted(files, key=lambda file: (-file.open_threads, -file.comments)))


def _file_talk(
    thread: Thread, comments: Sequence[Event], resolved: set[str], policy: Policy
) -> FileTalk:
    unresolved = [event for event in comments if _root_of(event) not in resolved]
    quotable = unresolved or comments
    quote = next(iter(pick_quotes(thread, quotable, policy)), None)
    linked = quote or quotable[-1]
    return FileTalk(
        path=comments[0].path,
        url=linked.url,
        comments=len(comments),
        open_threads=len({_root_of(event) for event in unresolved}),
        quote=quote,
    )


def _root_of(comment: Event) -> str:
    return comment.root or comment.id
