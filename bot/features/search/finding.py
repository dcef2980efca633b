"""Search, from the words as typed to the threads that matched."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from bot.core import Bot
from bot.features.backfill.asking import time_to_offer
from bot.features.freshness import gaps
from bot.features.repo_words import repos_called
from bot.features.scope import Scope
from bot.features.search.lines import best_hit
from bot.features.search.terms import parse_search
from bot.model.threads import Item
from bot.privacy import visible_threads
from bot.render.search import Findings
from bot.store import backfills, teams, threads
from bot.store.finding import Finder, Sieve
from bot.store.search import Query

MOST_HITS = 10
READ_AT_ONCE = 50


def find(bot: Bot, typed: str, scope: Scope) -> Findings:
    """The best matches in a scope, one for each thread, and how far the search could look."""
    query = parse_search(typed)
    if query.repos:
        scope = scope.narrowed(repos_called(scope.repos, query.repos))
    best = list(islice(_visible_matches(bot, query, scope), MOST_HITS))
    reaches = backfills.reach(bot.store, [repo.id for repo in scope.repos])
    reach = max(reaches.values(), default=None)
    return Findings(
        typed=typed,
        hits=[best_hit(bot, item, seq, query) for item, seq in best],
        repos=scope.repos,
        named_repos=query.repos,
        has_words=bool(query.terms),
        is_filtered=bool(scope.filter_kinds),
        reach=reach,
        further=time_to_offer(bot, reach),
        gaps=gaps(bot, scope.repos, scope.patterns, bot.now(), bot.now()),
    )


def _visible_matches(bot: Bot, query: Query, scope: Scope) -> Iterator[tuple[Item, int | None]]:
    """The matches that pass the filters and may be seen, each with the place of its event."""
    passes = partial(scope.includes, rosters=teams.with_linked_logins(bot.store))
    repo_ids = [repo.id for repo in scope.repos]
    matches = Finder(bot.store, query, repo_ids, Sieve(scope.filter_kinds, passes)).matches()
    while some := dict(islice(matches, READ_AT_ONCE)):
        ranked = threads.in_order(bot.store, some)
        for item in visible_threads(bot, ranked, scope.audience):
            yield item, some[item.thread.id]
