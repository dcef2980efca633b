"""Where to glance between whole polls, and glancing there.

Nothing here costs more for the repositories and subscriptions that are not looked at.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from bot.core import Bot
from bot.features.polling import subscribers
from bot.github.client import Client
from bot.model.hints import Hint
from bot.model.threads import Repo
from bot.store import activity, pulses, repos
from bot.store.database import Store
from bot.sync.glances import Glance, Place
from bot.sync.steps import Enough, Work
from bot.times import HOUR, GitHubTime
from config.errors import Problem

ACTIVE_SECONDS = 10
"""How often the active repositories are looked at, where `poll_seconds` is unset."""
ACTIVE_FOR = HOUR
"""How long after a change or a push a repository counts as active."""
MOST_ACTIVE = 140
"""Their probes fill two requests."""

log = logging.getLogger(__name__)


def active_places(bot: Bot, failing: Collection[str]) -> list[Place]:
    """The subscribed repositories where things are happening, unless their patterns fail."""
    active = activity.latest(bot.store, GitHubTime(bot.now() - ACTIVE_FOR), MOST_ACTIVE)
    places = [place for repo in active if (place := _place(bot, repo, failing))]
    for place in places:
        place.parts.add("listing")
    return places


def hinted_places(bot: Bot, hints: Iterable[Hint]) -> list[Place]:
    """What these hints name, as far as it is subscribed."""
    places = []
    for place, own in _by_place(bot, hints):
        for hint in own:
            _add_hint(bot.store, place, hint)
        commits = {hint.commit for hint in own if hint.commit}
        place.thread_ids.update(activity.headed_by(bot.store, place.repo.id, commits))
        places.append(place)
    return places


def not_borne_out(bot: Bot, hints: Iterable[Hint]) -> Iterator[Hint]:
    """The hints at threads that a replica showed too early, or whose merge GitHub is trying."""
    for place, own in _by_place(bot, (hint for hint in hints if hint.number)):
        undecided = pulses.undecided(bot.store, [place.repo.id], bot.now())
        for hint in own:
            stored = activity.numbered(bot.store, place.repo.id, hint.number)
            thread_id, updated_at = stored or ("", 0)
            if updated_at < hint.updated_at or thread_id in undecided:
                yield hint


def glance(bot: Bot, places: Sequence[Place], on_news: Callable[[], None], enough: Enough) -> None:
    """Read the threads' news, and then the feeds until it is enough. `on_news` follows each."""
    each_token = []
    for client, own in _by_client(bot, places).items():
        with _leaving_problems():
            looking = Glance(Work(bot.store, client, routine=True), own)
            each_token.append(looking.read_news())
    on_news()
    for feeds in each_token:
        with _leaving_problems():
            feeds.read(enough)
    on_news()


def _place(bot: Bot, repo: Repo, failing: Collection[str] = ()) -> Place | None:
    subscribed = subscribers(bot, repo, failing)
    if not subscribed:
        return None
    return Place(repo, frozenset().union(*(each.branches for each in subscribed)))


def _by_place(bot: Bot, hints: Iterable[Hint]) -> Iterator[tuple[Place, list[Hint]]]:
    """A repository that was never probed is left to the whole poll, which is about to do that."""
    by_name = defaultdict(list)
    for hint in hints:
        by_name[hint.repo].append(hint)
    by_repo: dict[Repo, list[Hint]] = defaultdict(list)
    for name, own in by_name.items():
        for repo in repos.matching(bot.store, [name]):
            by_repo[repo] += own
    for repo, own in by_repo.items():
        if place := _place(bot, repo):
            yield place, own


def _add_hint(store: Store, place: Place, hint: Hint) -> None:
    """A thread that is not stored is found as a poll finds it, so no id is taken from a webhook."""
    place.parts |= hint.parts
    if not hint.number:
        return
    if stored := activity.numbered(store, place.repo.id, hint.number):
        place.thread_ids.add(stored[0])
    else:
        place.parts.add("listing")


def _by_client(bot: Bot, places: Iterable[Place]) -> dict[Client, list[Place]]:
    by_client = defaultdict(list)
    for place in places:
        with _leaving_problems():
            by_client[bot.github.client(place.repo.owner)].append(place)
    return by_client


@contextmanager
def _leaving_problems() -> Iterator[None]:
    """The next whole poll meets the same problem if it lasts, and names it."""
    try:
        yield
    except Problem as problem:
        log.debug("A glance is left to the next poll. %s", problem)
