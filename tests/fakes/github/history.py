"""A seeded stream of whatever people do on GitHub.

    history = History(github, [github.repo("acme/api")], seed=7)
    for _ in range(40):
        history.step()   # the clock moves, one thing happens; poll in between as you like

A seed always gives the same history, however it is polled. `only_adding=True` leaves out what is
later changed or taken back: edits, deletions, force pushes, dismissals and renames.
`hiding=True` also hides comments as spam, and `merging=True` adds checks and the merge queue.
`discussing=True` adds discussions, whose replies and answers may leave `updatedAt` alone.
"""

from random import Random

from tests.fakes.github.discussions import Discussion
from tests.fakes.github.nodes import existing
from tests.fakes.github.threads import Pull

PEOPLE = ("alice", "bob", "carol", "dave")
PAUSES = (0, 0, 1, 5, 40, 200, 1200)
SENTENCES = (
    "Could this be simpler?",
    "I think the lock is held for too long here, because the retry sleeps inside it.",
    "@bob what do you make of this?",
    "@carol this touches your parser.",
    "LGTM",
    "Will rebase tomorrow.",
)


class History:
    def __init__(
        self,
        github,
        repos,
        seed,
        *,
        only_adding=False,
        hiding=False,
        merging=False,
        discussing=False,
    ):
        self.github = github
        self.repos = repos
        self.random = Random(seed)
        self._actions = _ADDING if only_adding else _ADDING + _CHANGING
        if hiding:
            self._actions = self._actions + _HIDING
        if merging:
            self._actions = self._actions + _MERGING
        if discussing:
            self._actions = self._actions + _DISCUSSING

    def step(self):
        self.github.advance(self.random.choice(PAUSES))
        while not self.random.choice(self._actions)(self):
            pass

    def play(self, steps):
        for _ in range(steps):
            self.step()

    def pick(self, among):
        among = list(among)
        return self.random.choice(among) if among else None

    def person(self, but=None):
        return self.pick(name for name in PEOPLE if name != but)

    def words(self):
        return f"{self.pick(SENTENCES)} ({self.random.randrange(10**6)})"

    def threads(self):
        return [thread for repo in self.repos for thread in existing(repo.threads)]

    def releases(self):
        return [release for repo in self.repos for release in existing(repo.releases)]

    def pulls(self):
        return [t for t in self.threads() if isinstance(t, Pull) and t.state == "OPEN"]

    def discussions(self):
        return [thread for thread in self.threads() if isinstance(thread, Discussion)]

    def posts(self):
        return [each for each in self.comments() if isinstance(each.thread, Discussion)]

    def is_quiet(self):
        return self.random.random() < 0.3

    def reviews(self, *states):
        reviews = [review for pull in self.pulls() for review in existing(pull.reviews)]
        return [review for review in reviews if review.state in states]

    def inline(self):
        reviews = self.reviews("COMMENTED", "APPROVED", "CHANGES_REQUESTED", "DISMISSED")
        return [comment for review in reviews for comment in existing(review.inline)]

    def comments(self):
        comments = [comment for thread in self.threads() for comment in existing(thread.comments)]
        return [comment for comment in comments if comment.body] + self.inline()


def _on(candidates, act):
    """An action on one of the candidates. It is false where there is none."""

    def action(history):
        chosen = history.pick(candidates(history))
        if chosen is not None:
            act(history, chosen)
        return chosen is not None

    return action


def _repos(history):
    return history.repos


def _review(history, pull):
    state = history.pick(["APPROVED", "CHANGES_REQUESTED", "COMMENTED", "PENDING"])
    lines = range(history.random.randrange(3))
    inline = [("src/app.py", 1 + line, history.words()) for line in lines]
    body = history.pick(["", history.words()]) if inline else history.words()
    pull.review(history.person(but=pull.author), state, body, inline)


def _toggle(history, thread):
    if thread.state == "OPEN":
        thread.close(history.person())
    elif thread.state == "CLOSED":
        thread.reopen(history.person())


def _toggle_draft(history, pull):
    if pull.draft:
        pull.ready()
    else:
        pull.to_draft()


def _label(history, thread):
    name = history.pick(["bug", "wip"])
    if name in thread.labels:
        thread.unlabel(name)
    else:
        thread.label(name)


def _assign(history, thread):
    name = history.person()
    if name in thread.assignees:
        thread.unassign(name)
    else:
        thread.assign(name)


def _merge(history, pull):
    if len(pull.reviews) > 1:
        pull.merge(history.person())


def _check(history, pull):
    state = history.pick(["SUCCESS", "FAILURE", "CANCELLED", "IN_PROGRESS"])
    pull.check(history.pick(["lint", "tests"]), state)


def _toggle_queue(history, pull):
    if pull.in_queue:
        pull.dequeue()
    else:
        pull.enqueue()


def _toggle_answer(history, post):
    talk = post.thread
    talk.choose(None if talk.answer is post else post, quietly=history.is_quiet())


def _delete(history, thread):
    if len(history.threads()) > 3:
        thread.delete()


# An action is listed more than once to make it more frequent.
_ADDING = [
    *[_on(_repos, lambda h, repo: repo.pull(h.words(), h.person(), h.words()))] * 2,
    *[_on(History.threads, lambda h, thread: thread.comment(h.person(), h.words()))] * 4,
    *[_on(History.pulls, _review)] * 4,
    *[_on(History.inline, lambda h, comment: comment.reply(h.person(), h.words()))] * 3,
    _on(_repos, lambda h, repo: repo.issue(h.words(), h.person(), h.words())),
    _on(_repos, lambda h, repo: repo.release(f"v{len(repo.releases) + 1}", notes=h.words())),
    _on(_repos, lambda h, repo: repo.push(h.words(), h.person())),
    _on(lambda h: h.reviews("PENDING"), lambda h, review: review.submit()),
    _on(History.pulls, lambda h, pull: pull.request_review(h.person(but=pull.author))),
    _on(History.pulls, lambda h, pull: pull.push(h.words())),
    _on(History.pulls, _toggle_draft),
    _on(History.pulls, _merge),
    _on(History.threads, _toggle),
    _on(History.threads, _label),
    _on(History.threads, _assign),
]
_CHANGING = [
    *[_on(History.comments, lambda h, comment: comment.edit(h.words()))] * 2,
    *[_on(History.comments, lambda h, comment: comment.delete())] * 2,
    _on(History.threads, lambda h, thread: thread.edit(h.words())),
    _on(History.threads, lambda h, thread: thread.rename(h.words())),
    _on(History.threads, _delete),
    _on(History.comments, lambda h, comment: comment.delete(quietly=True)),
    _on(History.releases, lambda h, release: release.delete()),
    _on(History.inline, lambda h, comment: comment.resolve(not comment.conversation.resolved)),
    _on(History.pulls, lambda h, pull: pull.push(h.words(), force=True)),
    _on(History.pulls, lambda h, pull: pull.set_checks(h.pick(["SUCCESS", "FAILURE", "PENDING"]))),
    _on(lambda h: h.reviews("APPROVED", "CHANGES_REQUESTED"), lambda h, review: review.dismiss()),
]
_HIDING = [_on(History.comments, lambda h, comment: comment.hide(h.pick(["spam", "abuse"])))]
_MERGING = [
    *[_on(History.pulls, _check)] * 4,
    *[_on(History.pulls, _toggle_queue)] * 2,
    _on(History.pulls, lambda h, pull: pull.update_branch()),
]
_DISCUSSING = [
    *[_on(_repos, lambda h, repo: repo.discussion(h.words(), h.person(), h.words()))] * 2,
    *[_on(History.discussions, lambda h, talk: talk.comment(h.person(), h.words()))] * 3,
    *[_on(History.posts, lambda h, to: to.reply(h.person(), h.words(), quietly=h.is_quiet()))] * 4,
    *[_on(History.posts, _toggle_answer)] * 2,
]
