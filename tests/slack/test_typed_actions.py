"""Each command writes once, as the person, what they meant and nothing else."""

import logging

import pytest

from bot.model.actions import Action
from bot.store import people
from tests.fakes.slack import ADMIN, ALICE, BOB, CAROL, DEV
from tests.slack import acting
from tests.slack.acting import do, press, typed, written
from tests.slack.service import PEOPLE, subscription, text
from tests.slack.signed_in import sign_in

pull = acting.pull


@pytest.mark.parametrize(
    "words",
    [
        "approve 1",
        "Approve #1.",
        "please approve PR 1",
        "/pr approve api 1 please",
        "`approve 1`",
        "*approve* acme/api#1",
        "approve\u00a0https://github.com/acme/api/pull/1/files",
        "ａｐｐｒｏｖｅ　１",
    ],
)
def test_an_approval_is_of_the_stored_head_however_it_is_typed(service, github, pull, words):
    answer = typed(service, words)

    given = {"pullRequestId": pull.id, "event": "APPROVE", "commitOID": pull.head_commit.oid}
    assert github.world.writes == [("bob", "addPullRequestReview", given)]
    assert "Approved Add a cache" in answer.text
    assert "approved by bob" in typed(service, "1").text


@pytest.mark.parametrize(
    ("words", "body"),
    [
        ("Rebase, please.", "Rebase, please."),
        ("“Why?” 2 things\n\nthanks :tada:", "“Why?” 2 things\n\nthanks :tada:"),
        ("a < b && c > d", "a < b && c > d"),
        ("*Do* _not_ ~ask~ `*a* < b`", "**Do** _not_ ~~ask~~ `*a* < b`"),
        ("**as is** 2*3*4 *.py and *.js src/*/a/*", "**as is** 2*3*4 *.py and *.js src/*/a/*"),
        ("Try ```a *b*\n  c``` ok", "Try\n```\na *b*\n  c\n```\n ok"),
        ("```python\nx = 1\n```", "```python\nx = 1\n```"),
        ("> quoted\nmine\n• one", "> quoted\n\nmine\n- one"),
        (f"@{CAROL} @octocat @here", "@carol @octocat here"),
    ],
)  # fmt: skip
def test_a_comment_arrives_as_written_in_markdown(service, pull, words, body):
    typed(service, f"comment 1 {words}")
    assert [each.body for each in pull.comments] == [body]


def test_only_a_sure_link_becomes_a_mention(service, pull):
    people.link(service.bot.store, ADMIN, "carol", "self")
    typed(service, f"comment 1 @{ADMIN}")
    people.link(service.bot.store, ADMIN, "root", "self")
    typed(service, f"comment 1 @{ADMIN}")
    assert [each.body for each in pull.comments] == [service.bot.slack.member(ADMIN).name, "@root"]


def test_the_same_words_again_are_a_new_comment_but_no_second_approval(service, pull):
    for words in ("comment 1 ping", "comment 1 ping", "approve 1"):
        typed(service, words)
    assert "already approved" in typed(service, "approve 1").text
    assert written(service) == ["addComment", "addComment", "addPullRequestReview"]


def test_a_request_adds_to_those_that_stand(service, github, pull):
    github.team("acme/core", ["dave"])
    pull.request_review("erin")
    typed(service, f"request 1 @{CAROL}, and @acme/core please")
    assert pull.requested == ["erin", "carol", "acme/core"]


def test_an_assignee_that_github_drops_is_named(service, pull):
    answer = typed(service, "assign 1 me zed").text
    assert pull.assignees == ["bob"]
    assert "Assigned bob to" in answer
    assert "did not assign zed" in answer


def test_labels_are_found_in_any_case_and_an_unknown_one_stops_all(service, pull):
    assert 'no label "bgu". Did you mean "bug"?' in typed(service, "label 1 bug bgu").text
    assert not written(service)
    typed(service, "label 1 Good first issue, “BUG” :bug: crash")
    assert pull.labels == ["good first issue", "bug", "🐛 Crash"]
    pull.repo.labels.append("ship 🚀")
    assert "Added ship 🚀 to" in typed(service, "label 1 ship :rocket:").text


def test_an_issue_is_opened_closed_and_reopened(service, repo, pull):
    answer = typed(service, "open api “Uploads hang”\nSince *Monday*.")
    issue = repo.threads[-1]
    assert (issue.title, issue.body, issue.author) == ("Uploads hang", "Since **Monday**.", "bob")
    assert issue.url in answer.links
    for words in ("close 2", "close 2", "reopen 2"):
        typed(service, words)
    assert written(service) == ["createIssue", "closeIssue", "reopenIssue"]


def test_only_the_latest_failed_runs_of_the_head_are_run_again(service, repo, pull):
    earlier = repo.run("failure", pull=pull)
    pull.push()
    runs = [repo.run("failure", name, pull=pull) for name in ("CI", "CI", "Docs")]
    typed(service, "rerun 1")
    assert [run.result for run in (earlier, *runs)] == ["failure", "failure", "queued", "queued"]
    assert "still running" in typed(service, "rerun 1").text


def test_an_inline_comment_is_answered_by_its_link_and_resolved(service, pull):
    (inline,) = pull.review("carol", inline=[("a.py", 1, "Why?")]).inline
    service.poll()
    typed(service, f"comment {inline.url} Because.")
    do(service, Action("resolve", pull.id, comment_id=inline.id))
    assert [each.body for each in inline.conversation.comments] == ["Why?", "Because."]
    assert inline.conversation.resolved


def test_a_discussion_takes_only_comments(service, repo, pull):
    repo.discussion()
    typed(service, "comment 2 Like this.")
    assert "only comment" in typed(service, "close 2").text
    assert written(service) == ["addDiscussionComment"]


def test_a_click_opens_only_the_gate_that_it_was_drawn_for(service, repo, pull):
    repo.push()
    run = repo.run().wait_for(staging=["bob"])
    action = Action("approve_run", repo_id=repo.id, run_id=run.serial, names=("staging",))
    assert "Approved staging" in do(service, action)
    run.wait_for(production=["bob"])
    assert "no longer waits" in do(service, action, "again")
    assert written(service) == ["pending_deployments"]


def test_after_a_push_an_approval_shows_what_changed_and_offers_the_new_head(service, pull):
    seen = pull.head_commit.oid
    head = pull.push("Drop the lock").oid
    answer = typed(service, "approve 1 Looks right")

    assert not written(service)
    assert "Drop the lock" in answer.text
    assert f"{pull.repo.url}/compare/{seen}..{head}" in answer.links
    press(service, answer, f"Approve {head[:7]}")
    assert [(each.commit.oid, each.body) for each in pull.reviews] == [(head, "Looks right")]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("approve", "Type /pr approve 10566"),
        ("approve 1, 2 and #3", "one pull request at a time"),
        ("comment 1", "and your comment"),
        ("close 1 as a duplicate", "Type /pr close 10566."),
        ("merge 1 fast", "squash, merge or rebase"),
        ("label 1", "and a label"),
        (f"request 1 @{ADMIN}", "login"),
        ("request 1 zed", "Reviews may only be requested from collaborators."),
        ("open acme/api", "and a title"),
        (f"open acme/api {'x' * 257}", "at most 256"),
        ("comment 99 Mine to keep", "Mine to keep"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(service, pull, words, complaint):
    assert complaint in typed(service, words).text
    assert not written(service)


def test_a_refusal_and_a_missing_sign_in_keep_the_text(service, pull):
    unsigned = typed(service, "approve 1 My words", ALICE)
    sign_in(service, ALICE, "alice")
    refused = typed(service, "approve 1 My words", ALICE)

    assert "Sign in" in unsigned.buttons
    assert "Can not approve your own pull request" in refused.text
    assert "My words" in unsigned.text
    assert "My words" in refused.text


@pytest.mark.parametrize("is_stored", [True, False])
def test_a_number_that_two_repositories_have_is_not_guessed(service, github, pull, is_stored):
    long_ago = github.now - (not is_stored) * 10**8
    old = github.repo("acme/web").issue(at=long_ago)
    old.state, old.closed_at = "CLOSED", long_ago
    service.start(PEOPLE, subscription(repos=["acme/api", "acme/web"]))
    assert "acme/api#1 or acme/web#1" in typed(service, "comment 1 Hello").text
    assert not written(service)


@pytest.mark.parametrize("words", ["comment {}#1 Hi", "merge {}#1", "open {} Hi", "close {}#1"])
def test_a_private_repository_does_not_exist_for_an_outsider(service, github, pull, words):
    github.repo("acme/vault", private=True).pull()
    service.start(PEOPLE, subscription(), subscription("#secret", "acme/vault"))
    hidden, absent = (typed(service, words.format(f"acme/{n}")).text for n in ("vault", "attic"))
    assert hidden == absent.replace("attic", "vault")
    assert not written(service)


def test_a_public_mention_writes_nothing(service, slack, pull):
    slack.mention(BOB, DEV, "close 1")
    assert not written(service)


def test_without_the_client_id_there_is_no_such_command(service, pull):
    service.start(github_app_client_id="")
    assert 'I do not know "approve"' in typed(service, "approve 1").text
    assert "approve" not in typed(service, "aprove 1").text


def test_the_log_says_who_did_what_without_the_text(service, slack, pull, caplog):
    with caplog.at_level(logging.INFO):
        typed(service, "comment 1 Confidential @bob")
    service.poll()
    assert f"{BOB} as bob: comment acme/api#1: done." in caplog.text
    assert "Confidential" not in caplog.text + text(slack.messages(BOB))
