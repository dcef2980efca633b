"""Answers for a whole channel: mentions, unfurls and the Share button; and the discussion."""

import pytest

from tests.fakes.slack import ADMIN, ALICE, BOB, DEV, LOCKED
from tests.slack.service import links, shown, subscription


@pytest.fixture
def pull(service, repo):
    made = repo.pull("Add a *cache* <!here>")
    made.comment("bob", "The eviction order breaks under load.")
    service.start(subscription())
    return made


def test_a_mention_is_answered_in_its_thread_once_however_often_delivered(service, slack, pull):
    thread = slack.write(BOB, DEV, {"text": "Where is the cache?"})
    slack.mention(ALICE, DEV, "pr 1", thread.ts, deliveries=3)
    service.send()
    service.start()

    [answer] = slack.messages(DEV)
    assert answer.thread_ts == thread.ts
    assert pull.url in answer.links


def test_a_mention_outside_a_thread_starts_one(service, slack, pull):
    asked = slack.mention(ALICE, DEV, "search eviction")
    service.send()

    assert pull.url in links(slack.replies(asked))


@pytest.mark.parametrize("typed", ["99", "unsubscribe acme/api", "queue"])
def test_a_mention_that_fails_or_is_personal_is_answered_to_its_writer(service, slack, pull, typed):
    slack.mention(ALICE, DEV, typed)
    service.send()

    assert not slack.messages(DEV)
    assert [answer.only_for for answer in slack.ephemerals] == [ALICE]


def test_links_to_pull_requests_issues_and_comments_unfurl(service, slack, repo, pull):
    issue, comment = repo.issue("It crashes"), pull.comments[0]
    unfurls = slack.paste(BOB, DEV, pull.url, issue.url, comment.url, repo.url, f"{pull.url}9")

    assert list(unfurls) == [pull.url, issue.url, comment.url]
    assert issue.title in unfurls[issue.url].text
    assert comment.body in unfurls[comment.url].text
    assert unfurls[pull.url].mentions == []


def test_a_link_is_previewed_while_it_is_typed(service, slack, pull):
    assert list(slack.paste(BOB, None, pull.url)) == [pull.url]


@pytest.mark.parametrize("typed", ["1", "digest", "search eviction"])
def test_share_posts_the_answer_for_the_channel(service, slack, pull, typed):
    slack.click(ALICE, service.command(typed), "Share")
    service.send()

    [shared] = slack.messages(DEV)
    assert pull.url in shared.links
    assert "alice" in shared.text
    assert shared.mentions == []


@pytest.mark.parametrize("channel", [DEV, LOCKED])
def test_a_long_digest_is_shared_whole_also_where_the_bot_is_no_member(
    service, slack, repo, pull, channel
):
    for number in range(45):
        repo.pull(f"Teach the parser about construct number {number}", author=f"dev{number}")
    service.poll()
    slack.click(ALICE, service.command("digest", channel=channel), "Share")
    service.send()

    assert len(slack.messages(channel)) > 1
    assert shown(slack.messages(channel), repo.threads) == repo.threads
    assert not slack.messages(ADMIN)


def test_the_whole_discussion_opens_in_order_by_review_thread(service, slack, pull):
    inline = pull.review("bob", inline=[("src/cache.py", 12, "Never evicts?")]).inline[0]
    service.wait(5)
    pull.comment("carol", "Meanwhile, the docs.")
    service.wait(5)
    inline.reply("alice", "It does now.")
    inline.resolve()
    inline.outdate()
    service.poll()
    slack.click(BOB, service.command("1", BOB), "Whole discussion")

    said = slack.modals[BOB].text
    parts = ("eviction", "resolved", "outdated", "+changed", "Never", "It does now", "Meanwhile")
    assert sorted(parts, key=said.index) == list(parts)


def test_a_long_discussion_is_paged(service, slack, pull):
    said = {pull.comment("bob", f"Remark {n}. " + "word " * 500).url for n in range(30)}
    service.poll()
    slack.click(BOB, slack.paste(BOB, DEV, pull.url)[pull.url], "Whole discussion", DEV)
    modal = slack.modals[BOB]
    first = modal.links
    slack.click(BOB, modal, "Later")
    assert said <= {*first, *modal.links}

    slack.click(BOB, modal, "Earlier")
    assert modal.links == first


def test_a_button_on_a_thread_that_is_gone_says_so(service, slack, pull):
    card = service.command("1")
    pull.delete(quietly=True)
    service.poll(after=200)

    slack.click(ALICE, card, "Whole discussion")
    assert "no longer available" in slack.modals[ALICE].text
    assert "eviction" not in slack.modals[ALICE].text
