"""Any history, cut into any polls with any faults and restarts, ends in the same messages."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.times import DAY, HOUR
from tests.fakes.github.history import History
from tests.fakes.slack import ALICE, BOB, CAROL, DEV, SECRET
from tests.slack.hooks import about, follow, look
from tests.slack.service import PEOPLE, Crash, crash_before_write, links, shown, subscription, text

USERS = {"alice": ALICE, "bob": BOB, "carol": CAROL}
METHODS = ("chat.postMessage", "chat.postMessage", "chat.update", "conversations.history", "*")
STEPS = 40


class Talk:
    """Makes things happen on GitHub, and notes what each must lead to in Slack."""

    def __init__(self, repo, random):
        self.repo, self.random = repo, random
        self.pulls, self.issues, self.said = [], [], []
        self.causes = {user: [] for user in USERS.values()}

    def step(self):
        choose = self.random.choice
        if len(self.pulls) < 3:
            self.pulls.append(self.repo.pull(author=choose(list(USERS))))
        elif len(self.issues) < 7 and self.random.random() < 0.2:
            self.issues.append(self.repo.issue(f"Trouble {len(self.issues)}"))
        else:
            self._discuss(choose(self.pulls), *self.random.sample(list(USERS), 2))

    def _discuss(self, pull, actor, other):
        words, concerned = f"Point {len(self.said)} needs thought.", {pull.author}
        match self.random.choice(["comment", "mention", "review", "noise"]):
            case "comment":
                said = pull.comment(actor, words)
            case "mention":
                said = pull.comment(actor, f"@{other} {words}")
                concerned.add(other)
            case "review":
                said = pull.review(actor, "CHANGES_REQUESTED", words)
            case _:
                pull.comment("linter[bot]", f"@{other} {words}")
                return
        self.said.append(said.url)
        for login in concerned - {actor}:
            self.causes[USERS[login]].append(said.url)


def glance(service, random):
    """Webhooks come or not, for what has changed or not, and some end in a crash."""
    threads = [each for repo in service.github.world.repos for each in repo.threads]
    hooks = [about(random.choice(threads)) for _ in range(random.randrange(4)) if threads]
    with suppress(Crash), crash_before_write(random.randrange(200)):
        follow(service, *hooks)
        look(service)
        return
    restart(service)


def disturb(service, random):
    if random.random() < 0.5:
        glance(service, random)
    match random.choice(["poll", "poll", "slack", "slack", "crash", "restart", "terminal", ""]):
        case "poll":
            service.poll()
        case "slack":
            how = random.choice(["drop", 500, "internal_error", 429])
            stored = how != 429 and random.random() < 0.7
            service.slack.fail(random.choice(METHODS), how, stored=stored, skip=random.randrange(3))
            service.poll()
        case "crash":
            with suppress(Crash), crash_before_write(random.randrange(60)):
                service.poll()
            restart(service)
        case "restart":
            restart(service)
        case "terminal":
            service.sync_in_terminal("acme/api")


def restart(service):
    """The service refuses to start while Slack is down, so the faults resume after it has."""
    faults, service.slack.faults = service.slack.faults, []
    service.boot()
    service.slack.faults = faults


def calm_down(service):
    service.slack.heal()
    for _ in range(2):
        service.poll(after=DAY)
        service.retry()


@pytest.mark.parametrize("seed", range(4))
def test_each_cause_relayed_event_and_digest_item_is_in_slack_once(service, slack, repo, seed):
    history, chaos = Talk(repo, Random(seed % 2)), Random(seed)
    service.start(PEOPLE, subscription(live="live"), subscription("#secret", digest="daily 09:00"))
    for _ in range(STEPS):
        service.wait(chaos.choice([1, 60, HOUR, DAY // 2]))
        history.step()
        disturb(service, chaos)
    calm_down(service)

    cards = Counter(card.links[0] for card in slack.posts(DEV))
    assert cards == Counter(thread.url for thread in repo.threads)
    replies = [reply.links[0] for card in slack.posts(DEV) for reply in slack.replies(card)]
    assert Counter(replies) == Counter(history.said)

    digests = [[post, *slack.replies(post)] for post in slack.posts(SECRET)]
    listed = Counter(issue for digest in digests for issue in shown(digest, history.issues))
    assert listed == Counter(history.issues)

    for user, causes in history.causes.items():
        rows = service.bot.store.run(
            "SELECT e.url, o.ts FROM alerts a JOIN events e ON e.id = a.event_id"
            " JOIN outbox o ON o.key = a.message WHERE a.user = ?",
            user,
        ).fetchall()
        dms = {dm.ts: dm for dm in slack.posts(user)}
        assert Counter(url for url, _ in rows) == Counter(causes)
        assert {ts for _, ts in rows} == dms.keys()
        assert all(url.partition("#")[0] in dms[ts].links for url, ts in rows)
        linked = Counter(link for dm in dms.values() for link in set(dm.links) if link in causes)
        assert set(linked.values()) == {1}
        keys = [each.body["metadata"]["event_payload"]["key"] for each in slack.messages(user)]
        assert len(keys) == len(set(keys))


@pytest.mark.parametrize("seed", range(4))
def test_slack_ends_up_showing_what_github_does(service, slack, github, repo, seed):
    history, chaos = History(github, [repo], seed), Random(seed)
    service.start(PEOPLE, subscription(live="live"))
    play(service, history, chaos)

    talk = [c for t in history.threads() for c in t.comments if c.exists]
    reviews = [r for t in history.threads() for r in getattr(t, "reviews", ()) if r.submitted_at]
    talk += [c for review in reviews for c in [review, *review.inline] if c.body and c.exists]
    replies = [reply for card in slack.posts(DEV) for reply in slack.replies(card)]
    relayed = Counter(links(replies))
    assert [(c.url, relayed[c.url]) for c in talk] == [(c.url, 1) for c in talk]
    # The generator ends each text in a number of its own.
    assert numbers(text(replies)) == numbers(" ".join(comment.body for comment in talk))


@pytest.mark.parametrize("seed", range(3))
def test_slack_ends_up_showing_what_discussions_do(service, slack, github, repo, seed):
    history, chaos = History(github, [repo], seed, discussing=True), Random(seed)
    service.start(PEOPLE, subscription(live=["discussions", "comments"]))
    play(service, history, chaos)

    cards = {card.links[0]: card for card in slack.posts(DEV) if card.links}
    for talk in history.discussions():
        card = cards[talk.url]
        replies = [reply for reply in slack.replies(card) if " chose " not in reply.text]
        assert numbers(text(replies)) == numbers(
            " ".join(c.body for c in talk.comments if c.exists)
        )
        assert ("answered" in card.text.lower()) == bool(talk.answer)


def play(service, history, chaos):
    github = service.github
    for _ in range(STEPS):
        then = github.now
        history.play(2)
        passed, github.now = github.now - then, then
        service.wait(passed)
        disturb(service, chaos)
    calm_down(service)


def numbers(words):
    return sorted(re.findall(r"\((\d+)\)", words))
