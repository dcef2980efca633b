"""Syncs from the fake GitHub, and reads back what was stored."""

from bot.features.polling import sync_patterns, sync_subscriptions
from bot.model.repo_events import Push, Release
from bot.model.subscriptions import Subscription
from bot.store import changes, events, repo_events, repos, subscriptions, threads


class Mirror:
    def __init__(self, github, make_bot):
        self.github, self._make_bot = github, make_bot
        self.restart()

    def restart(self, config_text="", **environment):
        self.bot = self._make_bot(config_text, **environment)
        return self

    @property
    def store(self):
        return self.bot.store

    def try_sync(self, *patterns, since=None):
        """As the terminal does. Gives the problems."""
        return sync_patterns(self.bot, patterns or ["acme/api"], since, lambda *_: None)

    def sync(self, *patterns, since=None):
        problems = self.try_sync(*patterns, since=since)
        assert not problems, problems

    def settle(self, *patterns):
        """Sync once all has come to rest, so that only a later change causes another fetch."""
        self.github.advance(20 * 60)
        self.sync(*patterns)
        self.github.advance(60)
        self.github.requests.clear()

    def subscribe(self, pattern="acme/api", trusted=True, **more):
        subscriptions.save(
            self.store, Subscription("C1", pattern, "daily 09:00", "UTC", trusted=trusted, **more)
        )

    def poll(self, after=0):
        """As the service does. Gives the problems."""
        self.github.advance(after)
        return sync_subscriptions(self.bot, subscriptions.every(self.store), lambda *_: None)

    def item(self, built):
        return threads.get(self.store, built.id)

    def thread(self, built):
        item = self.item(built)
        return item and item.thread

    def events(self, built, *kinds):
        stored = events.of_thread(self.store, built.id, texts=True)
        return [event for event in stored if not kinds or event.kind in kinds]

    def repo_events(self, repo, kind=Release | Push):
        stored = repo_events.between(self.store, repo.id, 0, 2**40)
        return [event for event in stored if isinstance(event, kind)]

    def texts(self, built, *kinds):
        return [e.body for e in self.events(built, *kinds or ["comment", "review_comment"])]

    def freshness(self, repo):
        return repos.freshness(self.store, repos.get(self.store, repo.id))

    def take_changes(self):
        """What routing would be handed now."""
        pending, position = changes.pending(self.store)
        changes.drop_up_to(self.store, position, keeping=())
        return [change for changed in pending for change in changed.changes]

    def contents(self):
        """All that must not depend on how it was polled."""
        found = {}
        for repo in repos.synced(self.store):
            found[repo.id] = repo, {event.id: event for event in self.repo_events(repo)}
            for item in threads.select(self.store, "t.repo_id = ?", repo.id):
                found[item.thread.id] = item.thread, self._by_id(item.thread)
        return found

    def _by_id(self, thread):
        stored = events.of_thread(self.store, thread.id, texts=True)
        if thread.kind == "discussion":  # its other events are what polls happened to see
            stored = [event for event in stored if event.kind in ("opened", "comment")]
        # GitHub forgets the commits that a force push dropped, and never says when one was pushed.
        return {event.id: event for event in stored if event.kind != "commit"}
