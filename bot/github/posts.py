"""A discussion's comments and their replies: all are listed, and only changed ones are read."""

from itertools import chain

from bot.github import payloads, stamps
from bot.github.tasks import Json, Pages, Task, ask_each, together
from bot.model.events import Event
from bot.model.syncing import Known


def read_stamps(node: Json) -> Task[list[Json]]:
    """The stamps of all of them, going on from the page that came with the discussion's node."""
    pages = Pages("MorePosts", "comments", {"id": node["id"]}).starting_with(node["comments"])
    comments = yield from pages.read()
    with_replies = [each["id"] for each in comments if each["replies"]["totalCount"]]
    readings = [Pages("Replies", "replies", {}, node=each).read() for each in with_replies]
    replies = yield from together(*readings)
    return [*comments, *chain.from_iterable(replies)]


def read_changed(
    listed: list[Json], known: Known | None
) -> Task[tuple[list[Event], frozenset[str]]]:
    """Those that may be new or edited, and the ids of the stored ones that are gone or hidden.

    One that is missing from the list counts as deleted only when GitHub, asked by id, says so.
    """
    stored = _stored(known)
    unchanged = {stamp["id"] for stamp in listed if not _may_differ(stamp, known)}
    wanted = {stamp["id"] for stamp in listed}.union(stored) - unchanged
    texts = yield from ask_each("PostTexts", sorted(wanted))
    gone = {key for key, node in texts.items() if node is None or payloads.is_hidden(node)}
    written = [payloads.post(node) for key, node in texts.items() if node and key not in gone]
    return written, frozenset(gone & stored)


def _stored(known: Known | None) -> set[str]:
    if known is None:
        return set()
    return {event.id for event in known.events.values() if event.kind == "comment"}


def _may_differ(stamp: Json, known: Known | None) -> bool:
    if known and stamp["id"] in known.events:
        return stamps.may_differ(known.events[stamp["id"]], stamp, known.fetched_at)
    return not payloads.is_hidden(stamp)
