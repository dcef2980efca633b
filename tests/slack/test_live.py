"""The live relay: a card for each thread, and its discussion beneath."""

import pytest

from tests.fakes.slack import BOB, DEV
from tests.slack.service import PEOPLE, links, shown, subscription, text


@pytest.fixture
def pull(service, repo):
    """With its card posted."""
    service.start(PEOPLE, subscription(live="live"))
    made = repo.pull("Add a cache")
    service.poll()
    return made


def test_a_card_is_updated_in_place_as_checks_verdicts_and_state_change(service, slack, pull):
    [card] = slack.messages(DEV)
    for change, word in (
        (lambda: pull.set_checks("FAILURE"), "checks failed"),
        (lambda: pull.approve("bob"), "bob"),
        (lambda: pull.merge("carol"), "merged"),
    ):
        assert word not in card.text.lower()
        change()
        service.poll(after=200)
        assert word in card.text.lower()

    assert slack.posts(DEV) == [card]
    assert len(slack.replies(card)) == 2, "the approval and the merge, not its close or its push"


def test_comments_of_one_second_are_relayed_in_their_order(service, slack, pull):
    comments = [pull.comment("bob", f"Remark {n}.") for n in range(3)]
    service.poll()

    replies = slack.replies(slack.posts(DEV)[0])
    assert [reply.links[0] for reply in replies] == [comment.url for comment in comments]


def test_a_review_with_twenty_inline_comments_is_one_reply(service, slack, pull):
    review = pull.review("bob", inline=[(f"src/{n}.py", n, f"Remark {n}.") for n in range(1, 21)])
    service.poll()

    [reply] = slack.replies(slack.posts(DEV)[0])
    assert {comment.url for comment in review.inline} <= set(reply.links)


def test_edits_and_deletions_reach_the_relayed_text(service, slack, pull):
    edited, deleted = pull.comment("bob", "First draft."), pull.comment("carol", "Regretted.")
    inline = pull.review(
        "dave", inline=[("a.py", 1, "Typo hree."), ("b.py", 1, "Mistaken.")]
    ).inline
    service.poll()
    edited.edit("Second thoughts.")
    inline[0].edit("Typo here.")
    deleted.delete()
    inline[1].delete()
    service.poll()

    said = text(slack.messages(DEV))
    assert len(slack.messages(DEV)) == 4
    assert all(words in said for words in ("Second thoughts.", "Typo here."))
    assert not any(words in said for words in ("First draft", "Regretted", "hree", "Mistaken"))


def test_a_thread_removed_on_github_leaves_no_text_in_slack(service, slack, pull):
    pull.comment("spammer", "Buy cheap watches.")
    service.poll()
    pull.delete(quietly=True)
    service.poll(after=200)

    assert len(slack.messages(DEV)) == 2
    assert not any(words in text(slack.messages(DEV)) for words in ("watches", pull.title))


def test_bots_comments_and_pending_reviews_post_nothing(service, slack, pull):
    pull.comment("coverage[bot]", "Coverage decreased by 2.1% to 81%.")
    pull.review("linter[bot]", inline=[("a.py", 1, "Unused import.")])
    pull.review("bob", "PENDING", inline=[("a.py", 2, "Not sure yet.")])
    service.poll()

    assert len(slack.messages(DEV)) == 1


def test_a_relayed_comment_is_bounded_and_pings_nobody(service, slack, pull):
    pull.comment("bob", "@alice @here `<!channel>` `<https://evil.test|x>`\n\n" + "row\n\n" * 200)
    service.poll()

    reply = slack.messages(DEV)[1]
    assert "<https://evil.test|x>" in reply.text
    assert "https://evil.test" not in reply.links
    assert reply.mentions == []
    assert len(reply.text.splitlines()) < 30


def test_a_release_and_a_push_get_a_line_each(service, slack, repo, pull):
    repo.release("v2.0")
    repo.push("Fix a typo")
    repo.push("Fix another")
    repo.push("An experiment", branch="side")
    service.poll()

    lines = slack.posts(DEV)[1:]
    assert len(lines) == 2
    assert f"{repo.url}/releases/tag/v2.0" in links(lines)
    assert "Fix a typo" in text(lines)
    assert "experiment" not in text(lines)


@pytest.mark.parametrize(
    ("word", "relayed"),
    [
        ("pulls", {"A new pull"}),
        ("issues", {"A new issue"}),
        ("reviews", {"A review"}),
        ("comments", {"A comment"}),
        ("commits", {"On main"}),
        ("commits:stable*", {"On stable"}),
        ("releases", {"v2.0"}),
    ],
)
def test_each_word_relays_only_its_kind(service, slack, repo, word, relayed):
    old = repo.pull("Old")
    repo.push("Begin")
    repo.push("Branch off", branch="stable-1")
    service.start(subscription(live=word))
    repo.pull("A new pull")
    repo.issue("A new issue")
    old.approve("bob", "A review")
    old.comment("bob", "A comment")
    repo.push("On main")
    repo.push("On stable", branch="stable-1")
    repo.release("v2.0")
    service.poll()

    kinds = ("A new pull", "A new issue", "A review", "A comment", "On main", "On stable", "v2.0")
    assert {kind for kind in kinds if kind in text(slack.messages(DEV))} == relayed


def test_overlapping_subscriptions_post_once(service, slack, repo):
    service.start(subscription(repos=["acme/api", "acme/*"], live="live"))
    repo.pull().comment("bob")
    repo.release("v1")
    service.poll()

    assert len(slack.messages(DEV)) == 3


def test_more_than_ten_threads_at_once_are_one_message(service, slack, repo):
    service.start(subscription(live="live"))
    issues = [repo.issue(f"Flood {n}") for n in range(25)]
    service.poll()

    assert len(slack.messages(DEV)) == 1
    assert shown(slack.messages(DEV), issues) == issues


def test_more_than_300_events_between_polls_are_all_relayed(service, slack, pull):
    said = []
    for number in range(310):
        service.wait(1)
        said.append(pull.comment("bob", f"Remark {number}.").url)
    service.poll()

    assert [reply.links[0] for reply in slack.messages(DEV)[1:]] == said


def test_an_old_draft_is_announced_when_it_is_marked_ready(service, slack, repo):
    service.start(subscription(live="live", filters="-drafts"))
    draft = repo.pull(draft=True)
    service.poll()
    assert not slack.messages(DEV)

    draft.ready()
    service.poll()
    assert len(slack.messages(DEV)) == 1


def test_a_thread_is_announced_when_a_label_makes_it_match(service, slack, repo):
    service.start(subscription(live="pulls", filters="+label:api"))
    pull = repo.pull()
    service.poll()
    assert not slack.messages(DEV)

    pull.label("api")
    service.poll()
    assert pull.url in links(slack.messages(DEV))


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        (["+label:bug", "+label:area/*"], [1, 2]),
        (["+label:bug", "+label:area/*", "-label:WIP"], [1]),
        (["+label:bug", "+author:bob"], []),
        (["-author:dependabot"], [1, 2, 4]),
        (["+path:src/**"], [1, 2]),
        (["-path:docs"], [1, 2, 3]),
        (["+base:release/*"], [4]),
        (["+team:core"], [2, 3]),
    ],
)
def test_filters_choose_the_cards_and_leave_alerts_alone(
    service, slack, github, repo, filters, numbers
):
    github.team("acme/core", ["carol"])
    service.start(PEOPLE, subscription(live="live", filters=filters))
    repo.pull(labels=["bug"], files=["src/deep/a.py"])
    repo.pull(author="carol", labels=["area/api", "wip"], files=["src/b.py", "docs/b.md"])
    repo.pull(author="dependabot[bot]", files=["uv.lock"]).request_review("acme/core")
    repo.pull(base="release/2", files=["docs/c.md"])
    for pull in repo.threads:
        pull.assign("bob")
    service.poll()

    assert [pull.number for pull in shown(slack.messages(DEV), repo.threads)] == numbers
    assert len(slack.messages(BOB)) == 4
