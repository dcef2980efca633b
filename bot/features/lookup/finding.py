"""From a reference to its thread: from the store at once, or else from GitHub."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.features.lookup.organizations import in_its_repository
from bot.model.audiences import Audience, Operator
from bot.model.threads import Item, Repo
from bot.privacy import may_see, may_see_thread, visible_repos, visible_threads
from bot.refs import Ref
from bot.store import repos, subscriptions, threads
from bot.times import DAY, MINUTE
from config.errors import Mistake, Problem

FRESH_SECONDS = MINUTE
MOST_GUESSES = 20
"""A bare number that the store lacks is looked for in this many repositories at the most."""
MOST_NAMED = 3


class NotFound(Problem):
    """There is no such thread, or the asker may not see it. The two must read the same."""


@dataclass(frozen=True)
class Lookup:
    """Finds threads for one audience."""

    bot: Bot
    audience: Audience
    nearby: Sequence[Repo] = ()
    """Where a reference without an owner is looked for. The audience may see them."""
    before_fetching: Callable[[], None] = lambda: None
    """It may refuse a request to GitHub by raising a Problem."""
    offline: bool = False

    def find(self, ref: Ref) -> list[Item]:
        """The best match first, then the same number in other repositories."""
        ref = in_its_repository(self.bot, ref, self.audience)
        places = self._places(ref)
        names = [ref.repo] if ref.owner else [repo.name for repo in places]
        found = threads.numbered(self.bot.store, [repo.id for repo in places], ref.number)
        found = visible_threads(self.bot, found, self.audience)
        if not self.offline:
            found = self._up_to_date(ref, names, found)
        if not found:
            raise self._not_found(ref, names)
        return found

    def only(self, ref: Ref) -> Item:
        """The one thread that a reference can mean, for a write. A stored one is not read anew."""
        places = self._places(ref)
        found = threads.numbered(self.bot.store, [repo.id for repo in places], ref.number)
        found = visible_threads(self.bot, found, self.audience)
        if not found:
            found = self.find(ref)
        elif len(found) == 1 and len(places) > 1:  # the store may lack another's older threads
            others = [repo.name for repo in places if repo.id != found[0].repo.id]
            found += Lookup(self.bot, self.audience)._up_to_date(ref, others, [])
        if len(found) > 1:
            choices = " or ".join(item.name for item in found[:MOST_NAMED])
            raise Mistake(f"Several repositories have {ref}. Write {choices}.")
        return found[0]

    def only_repo(self, ref: Ref) -> Repo:
        """The one repository that a reference's name can mean."""
        places = self._places(ref)
        if not places and ref.owner:
            places = self._fetch_repo(ref.repo)
        if len(places) == 1:
            return places[0]
        if places:
            raise Mistake(f"Several repositories are called {ref.name}. Write owner/name.")
        visible_repos(self.bot, self.audience)  # it fails where a private one would
        raise NotFound(f"I found no repository {ref.repo}. Check the name, and write owner/name.")

    def stored(self, thread_id: str) -> Item:
        """The thread of a button as the store has it, if it may still be seen."""
        item = threads.get(self.bot.store, thread_id)
        if item is None or not may_see_thread(self.bot, item, self.audience):
            raise NotFound("That pull request, issue or discussion is no longer available.")
        return item

    def by_id(self, thread_id: str) -> Item:
        """The thread of a button, which may be clicked long after it was shown."""
        return self.find(_ref_of(self.stored(thread_id)))[0]

    def _places(self, ref: Ref) -> list[Repo]:
        """The stored repositories that a reference may mean."""
        if not ref.owner:
            return [repo for repo in self.nearby if ref.name in ("", repo.short_name.lower())]
        known = repos.named(self.bot.store, ref.repo)
        if known and self._surely_sees(known):
            return [known]
        return []

    def _surely_sees(self, repo: Repo) -> bool:
        """False in doubt too: the lookup must then go as it would for an unknown repository."""
        try:
            return may_see(self.bot, repo, self.audience)
        except Problem:
            return False

    def _up_to_date(self, ref: Ref, names: Sequence[str], stored: list[Item]) -> list[Item]:
        if not stored:
            if not names or len(names) > MOST_GUESSES:
                raise Mistake(f"Which repository is {ref} in? Write owner/name#{ref.number}.")
            return self._fetch(names, ref.number)
        best, *others = stored
        if self.is_current(best):
            return stored
        try:
            return self._fetch([_ref_of(best).repo], ref.number) + others
        except Problem:
            if isinstance(self.audience, Operator) or not self._is_polled(best):
                raise
            return stored  # its card says since when its repository has not synced

    def _is_polled(self, item: Item) -> bool:
        return bool(subscriptions.of_repo(self.bot.store, item.repo.id))

    def is_current(self, item: Item) -> bool:
        """Whether the store's copy of a thread is as good as asking GitHub."""
        store = self.bot.store
        if isinstance(self.audience, Operator):
            return False  # no service may be running, and the terminal can wait
        now = self.bot.now()
        if not self._is_polled(item):
            return now - threads.fetched_at(store, item.thread.id) <= FRESH_SECONDS
        # Polling does not see a closed thread being deleted, and checks for that only daily.
        return item.thread.is_open or now - threads.confirmed_at(store, item.thread.id) <= DAY

    def _fetch(self, names: Sequence[str], number: int) -> list[Item]:
        from bot.features.lookup.fetching import fetch_numbered  # PyGithub is slow to import

        self.before_fetching()
        repo_ids = fetch_numbered(self.bot, names, number, self.audience)
        found = threads.numbered(self.bot.store, repo_ids, number)
        return visible_threads(self.bot, found, self.audience)

    def _fetch_repo(self, name: str) -> list[Repo]:
        from bot.features.lookup.fetching import fetch_repo

        self.before_fetching()
        repo = fetch_repo(self.bot, name)
        if repo is None or not may_see(self.bot, repo, self.audience):
            return []
        with self.bot.store.transaction():
            repos.save(self.bot.store, repo, asked_as=name)
        return [repo]

    def _not_found(self, ref: Ref, names: Sequence[str]) -> NotFound:
        if self.offline:
            return NotFound(f"{ref} is not in the store. Leave out --offline to fetch it.")
        # While Slack cannot list members, a private repository fails that way; so must any other.
        visible_repos(self.bot, self.audience)
        place = ""
        if not ref.name:
            place = f" in {', '.join(names[:MOST_NAMED])}"
            if len(names) > MOST_NAMED:
                place += "…"
        missing = f"pull request, issue or discussion {ref}{place}"
        return NotFound(f"I found no {missing}. Check the number and the name.")


def _ref_of(item: Item) -> Ref:
    return Ref(item.thread.number, item.repo.short_name.lower(), item.repo.owner.lower())
