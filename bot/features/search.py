"""Search, from the words as typed to the threads that matched."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.core import Bot
from bot.features.backfill.asking import time_to_offer
from bot.features.freshness import gaps
from bot.features.scope import Scope
from bot.features.search_lines import best_hit
from bot.features.search_terms import parse_search, repos_called
from bot.model.threads import Item, Repo
from bot.privacy import visible_threads
from bot.render.search import Findings
from bot.store import backfills, search, teams, threads
from bot.store.search import Query

MOST_HITS = 10
READ_AT_ONCE = 50


def find(bot: Bot, typed: str, scope: Scope) -> Findings:
    """The best matches in a scope, one for each thread, and how far the search could look."""
    query = parse_search(typed)
    repos = repos_called(scope.repos, query.repos)
    best = list(islice(_in_scope(bot, query, repos, scope), MOST_HITS))
    reach = max(backfills.reach(bot.store, [repo.id for repo in repos]).values(), default=None)
    return Findings(
        typed=typed,
        hits=[best_hit(bot, item, seq, query) for item, seq in best],
        repos=repos,
        named_repos=query.repos,
        has_words=bool(query.terms),
        is_filtered=any(scope.is_filtered(repo.id) for repo in repos),
        reach=reach,
        further=time_to_offer(bot, reach) if reach else None,
        gaps=gaps(bot, repos, (), bot.now(), bot.now()),
    )


def _in_scope(
    bot: Bot, query: Query, repos: Sequence[Repo], scope: Scope
) -> Iterator[tuple[Item, int | None]]:
    """The matches that pass the filters and may be seen, each with the place of its event."""
    rosters = teams.with_linked_logins(bot.store)
    matches = search.find(bot.store, query, [repo.id for repo in repos])
    while some := dict(islice(matches, READ_AT_ONCE)):
        items = threads.get_many(bot.store, some)
        ranked = [items[thread_id] for thread_id in some if thread_id in items]
        passing = [item for item in ranked if scope.includes(item.thread, rosters)]
        for item in visible_threads(bot, passing, scope.audience):
            yield item, some[item.thread.id]
