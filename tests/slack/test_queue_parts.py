"""The queue hides nothing that asks for a person."""

import pytest

from tests.fakes.slack import ALICE, BOB
from tests.slack.service import PEOPLE, shown, subscription


def test_a_request_by_name_is_listed_whatever_the_turn(service, repo):
    pulls = [repo.pull(draft=n == 0).request_review("Bob") for n in range(5)]
    service.wait(60)
    pulls[1].set_checks("FAILURE")
    pulls[2].review("carol", "CHANGES_REQUESTED", "This drops the index.")
    pulls[3].approve("carol")
    pulls[4].remove_request("Bob")
    repo.pull(draft=True).request_review("bobby")
    service.start(PEOPLE, subscription())

    queue = service.command("", BOB)
    assert shown([queue], repo.threads) == pulls[:4]
    assert "Nothing waits on you" in queue.text
    assert "Also asked of you" in queue.text


def test_mine_come_before_my_teams_and_none_is_left_out(service, github, repo):
    github.team("acme/core", ["bob"])
    for _ in range(20):
        repo.pull("For the team").request_review("acme/core")
    service.wait(60)
    repo.pull("For me").request_review("bob")
    service.start(PEOPLE, subscription())

    queue = service.command("", BOB)
    assert queue.text.index("For me") < queue.text.index("For the team")
    assert shown([queue], repo.threads) == repo.threads


def _in_his_review_thread(pull):
    first = pull.review("bob", inline=[("a.py", 1, "This needs a lock.")]).inline[0]
    return first.reply("alice", "Which lock do you mean?")


ASKS = {
    "a mention": lambda repo: repo.issue().comment("dave", "@Bob this is your area."),
    "a description": lambda repo: repo.issue(body="For @bob to decide."),
    "on his issue": lambda repo: repo.issue(author="bob").comment("dave", "Which version?"),
    "in his review thread": lambda repo: _in_his_review_thread(repo.pull()),
}


@pytest.mark.parametrize("kind", ASKS)
def test_a_mention_or_a_question_is_listed_until_it_is_answered(service, repo, kind):
    ask = ASKS[kind](repo)
    service.start(PEOPLE, subscription())
    assert ask.url in service.command("", BOB).links

    ask.thread.comment("bob", "The one that we talked about.")
    service.poll()
    assert ask.url not in service.command("", BOB).links


def test_what_calls_for_no_answer_is_not_listed(service, repo):
    repo.issue().comment("dave", "Thanks @bob!")
    repo.issue().comment("triage[bot]", "@bob can you look?")
    repo.issue().comment("dave", "@bob can you look?").thread.close()
    repo.issue(author="bob").comment("dave", "@carol can you look?")
    repo.issue(author="bob", body="Is this a bug?")
    service.start(PEOPLE, subscription())

    assert shown([service.command("", BOB)], repo.threads) == []


def test_a_mention_after_the_merge_is_listed(service, repo):
    pull = repo.pull().merge()
    service.wait(60)
    ask = pull.comment("dave", "@bob did this break the export?")
    service.start(PEOPLE, subscription())

    assert ask.url in service.command("", BOB).links


def test_nothing_of_a_private_repository_is_listed_to_an_outsider(service, github):
    vault = github.repo("acme/vault", private=True)
    vault.pull(author="dave", draft=True).request_review("bob").request_review("alice")
    vault.issue(author="dave", body="For @bob and @alice.")
    service.start(PEOPLE, subscription("#secret", "acme/vault"))

    assert shown([service.command("", ALICE)], vault.threads) == vault.threads
    assert shown([service.command("", BOB)], vault.threads) == []
