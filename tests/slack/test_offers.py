"""Buttons, menus and forms that act on GitHub, from the click to the write."""

from unittest.mock import ANY, Mock, patch

import pytest

from tests.fakes.slack import ALICE, BOB, CAROL, DEV
from tests.fakes.slack.server import eventually
from tests.slack.service import PEOPLE, subscription, text
from tests.slack.signed_in import ACTING, sign_in


@pytest.fixture
def pull(service, repo):
    """Alice's, and asked of bob, who is signed in."""
    repo.roles = dict.fromkeys(("alice", "bob", "carol"), "WRITE")
    service.start(PEOPLE, subscription(live=["pulls"]), **ACTING)
    sign_in(service, BOB, "bob")
    pull = repo.pull("Retry uploads", author="alice").request_review("bob")
    service.poll()
    return pull


@pytest.fixture
def question(service, pull):
    review = pull.review("carol")
    question = review.add("src/app.py", 12, "@bob is this the right lock?")
    service.poll()
    return question


def alert(slack, user=BOB):
    return next(each for each in slack.messages(user) if "Mute" in each.buttons)


def verdicts(pull):
    return [(each.author, each.state) for each in pull.reviews if each.state != "COMMENTED"]


def comments(pull):
    return [(each.author, each.body) for each in pull.comments]


def replies(question):
    return [(each.author, each.body) for each in question.conversation.comments[1:]]


def type_under_alert(service, words, ts="9.000001"):
    slack = service.slack
    place = {"channel": f"D{BOB[1:]}", "channel_type": "im", "thread_ts": alert(slack).ts}
    slack.event({"type": "message", "user": BOB, "text": words, "ts": ts} | place)
    service.send()
    return slack.messages(BOB)[-1]


def test_one_click_approves_a_review_request(slack, pull):
    assert list(alert(slack).buttons) == ["Approve", "Reply", "Tomorrow", "Mute"]

    [answer] = slack.click(BOB, alert(slack), "Approve")

    assert verdicts(pull) == [("bob", "APPROVED")]
    assert answer.only_for == BOB


def test_a_dm_that_is_edited_after_a_push_says_so_and_names_the_commit(service, slack, pull):
    first, second = pull.head_commit.oid, pull.push("Drop the table").oid
    service.poll()
    pull.label("storage")
    service.poll()

    assert "New commits since this message was sent" in alert(slack).text
    assert f"{pull.repo.url}/compare/{first}..{second}" in alert(slack).links
    assert "Approve" not in alert(slack).buttons
    slack.click(BOB, alert(slack), "Approve…")
    assert second[:7] in slack.modals[BOB].text and "Drop the table" in slack.modals[BOB].text
    assert not verdicts(pull)


def test_a_live_card_that_is_edited_after_a_push_says_so(service, slack, pull):
    assert "New commits" not in slack.messages(DEV)[0].text
    first, second = pull.head_commit.oid, pull.push().oid
    service.poll()

    assert f"{pull.repo.url}/compare/{first}..{second}" in slack.messages(DEV)[0].links


def test_a_form_approves_no_commit_that_came_while_it_was_open(service, slack, pull):
    slack.click(BOB, slack.messages(DEV)[0], "Approve…")
    pull.push()
    service.poll()

    slack.submit(BOB, {"text": "Neat work"})

    assert not verdicts(pull)
    assert "Neat work" in slack.modals[BOB].text


def test_an_old_menu_shows_what_changed_in_place_of_its_form(service, slack, pull):
    card = service.command("1", BOB)
    pull.push()
    service.poll()

    slack.click(BOB, card, "More…")
    slack.click(BOB, slack.modals[BOB], "Approve…")

    assert "new commits" in slack.modals[BOB].text
    assert not slack.modals[BOB].inputs


def test_a_button_in_a_channel_is_for_whoever_clicks_it(service, slack, pull):
    card = slack.messages(DEV)[0]
    sign_in(service, ALICE, "alice")

    [asked] = slack.click(CAROL, card, "Approve…")
    [code] = slack.click(CAROL, asked, "Sign in")
    slack.click(ALICE, card, "Approve…")
    slack.click(BOB, card, "Approve…")
    slack.submit(BOB, {})

    assert CAROL not in slack.modals and asked.only_for == code.only_for == CAROL
    assert "your own pull request" in slack.modals[ALICE].text
    assert verdicts(pull) == [("bob", "APPROVED")]


def test_a_reply_goes_into_its_review_thread_once_and_may_resolve_it(slack, pull, question):
    slack.click(BOB, alert(slack), "Reply")
    assert "is this the right lock?" in slack.modals[BOB].text

    slack.submit(BOB, {"text": "Yes, *that* one.", "resolve": ["resolve"]}, deliveries=2)

    assert replies(question) == [("bob", "Yes, *that* one.")]
    assert question.conversation.resolved and not comments(pull)


def test_the_discussion_offers_to_answer_and_resolve_open_threads(service, slack, question):
    slack.click(BOB, service.command("1", BOB), "Whole discussion")
    discussion = slack.modals[BOB]
    slack.click(BOB, discussion, "Reply")
    slack.submit(BOB, {"text": "Yes."})
    assert slack.modals[BOB].below is discussion and "bob: Yes." in discussion.text

    slack.modals[BOB] = discussion
    slack.click(BOB, discussion, "Resolve")

    assert replies(question) == [("bob", "Yes.")] and question.conversation.resolved
    assert "right lock" in discussion.text and not discussion.buttons


def test_a_refused_form_comes_back_as_it_was_filled(service, slack, pull):
    slack.click(BOB, service.command("1", BOB), "Request reviewers…")
    for _ in range(2):
        slack.submit(BOB, {"people": [CAROL], "names": "zed"})

    form = slack.modals[BOB]
    assert form.text.count("zed") <= 1 and form.inputs["names"]["initial_value"] == "zed"
    assert form.inputs["people"]["initial_users"] == [CAROL]
    assert pull.requested == ["bob"]

    slack.submit(BOB, {"names": ""})
    assert pull.requested == ["bob", "carol"]


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_late_outcome_reaches_the_window_or_else_the_dm(service, slack, pull, is_closed):
    slack.click(BOB, alert(slack), "Reply")
    before = len(slack.messages(BOB))
    if is_closed:
        slack.fail("views.update", "not_found")

    with (
        patch("handlers.slack.replying.INLINE_SECONDS", 0),
        patch(
            "handlers.slack.acting.submissions.time", Mock(sleep=lambda _: _await_sending(slack))
        ),
    ):
        slack.submit(BOB, {"text": "After lunch."})
    service.send()

    assert comments(pull) == [("bob", "After lunch.")]
    assert ("Sending" in slack.modals[BOB].text) == is_closed
    assert len(slack.messages(BOB)) == before + is_closed


def _await_sending(slack):
    eventually(lambda: "Sending" in slack.modals[BOB].text)


def test_home_offers_and_is_drawn_again_after_an_action(slack, pull):
    slack.click(BOB, slack.open_home(BOB), "Approve…")
    slack.submit(BOB, {})

    assert verdicts(pull) == [("bob", "APPROVED")]
    assert "Nothing waits on you" in slack.homes[BOB].text


def test_merge_only_asks(service, slack, pull):
    pull.approve("bob")
    service.poll()

    [confirmation] = slack.click(BOB, service.command("1", BOB), "Merge…")
    assert pull.state == "OPEN"

    [label] = [each for each in confirmation.buttons if each.startswith("Merge")][:1]
    slack.click(BOB, confirmation, label)
    assert pull.state == "MERGED"


@pytest.mark.parametrize(
    "words",
    [
        "Will do after lunch",
        "Close enough",
        "please approve 1",
        "see 12",
        "Help me understand",
        "👍",
    ],
)
def test_words_under_an_alert_are_posted_only_by_a_click(service, slack, pull, words):
    offer = type_under_alert(service, words)
    assert words in offer.text and offer.thread_ts == alert(slack).ts
    assert not comments(pull) and not verdicts(pull) and pull.state == "OPEN"

    slack.click(BOB, offer, "Reply on GitHub")
    slack.click(BOB, offer, "Reply on GitHub")

    assert comments(pull) == [("bob", words)]


def test_words_under_a_question_are_shown_and_posted_as_markdown(service, slack, question):
    offer = type_under_alert(service, f"*Yes*, ask <@{ALICE}> if a &lt; b")
    slack.click(BOB, offer, "Reply on GitHub")

    assert replies(question) == [("bob", "**Yes**, ask @alice if a < b")]
    assert replies(question)[0][1] in offer.text


def test_words_can_be_posted_after_signing_in(service, slack, pull):
    service.command("signout", BOB)
    offer = type_under_alert(service, "Will do")
    assert "Sign in" in slack.click(BOB, offer, "Reply on GitHub")[0].buttons

    sign_in(service, BOB, "bob")
    slack.click(BOB, offer, "Reply on GitHub")

    assert comments(pull) == [("bob", "Will do")]


def test_a_command_under_an_alert_writes_only_by_a_click(service, slack, pull):
    question = type_under_alert(service, "Approve 1")
    assert pull.head_commit.oid[:7] in question.text and not verdicts(pull)

    slack.click(BOB, question, "Approve")

    assert verdicts(pull) == [("bob", "APPROVED")]


@pytest.mark.parametrize(
    "words",
    [
        "comment 1 is wrong",
        "close 1 as well",
        "approve 1 once it is green",
        "changes 1 and 2 look fine",
        "open api questions remain",
    ],
)
def test_a_sentence_that_reads_like_a_command_can_be_posted(service, slack, github, pull, words):
    offer = type_under_alert(service, words)
    assert not github.world.writes

    slack.click(BOB, offer, "Reply on GitHub")

    assert comments(pull) == [("bob", words)] and len(github.world.writes) == 1


def test_a_command_in_any_other_thread_is_confirmed_too(service, slack, pull):
    place = {"channel": f"D{BOB[1:]}", "channel_type": "im", "thread_ts": slack.messages(BOB)[0].ts}
    slack.event({"type": "message", "user": BOB, "text": "close 1", "ts": "9.1"} | place)
    service.send()
    assert pull.state == "OPEN"

    [answer] = slack.click(BOB, slack.messages(BOB)[-1], "Close")

    assert pull.state == "CLOSED"
    assert (answer.only_for, answer.thread_ts) == (BOB, place["thread_ts"])


def test_a_click_shows_nothing_that_may_no_longer_be_seen(service, slack, repo, pull):
    card = service.command("1", BOB)
    repo.private, repo.roles = True, {}
    slack.leave(BOB, DEV)
    service.poll(after=600)

    for label in ("Reply", "More…", "Ask for changes…"):
        slack.click(BOB, card, label)
        assert "no longer available" in slack.modals[BOB].text
        assert "Retry" not in slack.modals[BOB].text


def test_old_buttons_say_that_acting_is_off(service, slack, pull):
    card = service.command("1", BOB)
    service.boot(github_app_client_id="")

    for label in ("Approve", "Reply", "More…"):
        assert "turned off" in text(slack.click(BOB, card, label))
    assert not verdicts(pull)
    assert list(service.command("1", BOB).buttons) == ["Whole discussion", "Follow", "Share"]


def test_labels_in_a_form_may_hold_spaces(service, slack, repo, pull):
    repo.labels = ["bug", "good first issue"]
    slack.click(BOB, service.command("1", BOB), "More…")
    slack.click(BOB, slack.modals[BOB], "Label…")

    slack.submit(BOB, {"names": "“Good first issue” , bug,"})

    assert sorted(pull.labels) == ["bug", "good first issue"]


@pytest.mark.parametrize("live", ["workflows", "deployments"])
@pytest.mark.parametrize(("verb", "state"), [("Approve", "approved"), ("Reject", "rejected")])
def test_a_waiting_run_is_decided_beside_its_link(service, slack, github, repo, live, verb, state):
    run = follow_pipelines(service, repo, live).run(workflow="Release").wait_for(production=["bob"])
    repo.deploy("production", "WAITING")
    service.poll()

    for message in (slack.messages(DEV)[-1], slack.messages(BOB)[-1]):
        assert run.url in message.links
        assert list(message.buttons) == ["Approve production", "Reject production"]
        slack.click(BOB, message, f"{verb} production")
    service.poll()

    assert [(login, given["state"]) for login, _, given in github.world.writes] == [("bob", state)]
    assert "Approve production" not in slack.messages(DEV)[0].buttons


def test_a_red_main_can_be_run_again(service, slack, github, repo):
    follow_pipelines(service, repo, "workflows").push("Break it")
    repo.run("failure")
    service.poll()

    slack.click(BOB, slack.messages(DEV)[-1], "Re-run CI")

    assert github.world.writes == [("bob", "rerun-failed-jobs", ANY)]


def follow_pipelines(service, repo, live):
    repo.roles = {"bob": "WRITE"}
    repo.push("Begin")
    repo.run()
    service.wait(3600)
    service.start(PEOPLE, subscription(live=[live]), **ACTING)
    sign_in(service, BOB, "bob")
    return repo


def test_a_full_home_fits_with_its_buttons(service, slack, repo, pull):
    for _ in range(9):
        repo.pull("To review", author="alice").request_review("bob")
        repo.pull("To merge", author="bob").approve("alice")
        repo.issue("To answer").comment("carol", "@bob which one is right?")
    service.poll()

    assert {"Merge…", "Approve…", "Reply"} <= set(slack.open_home(BOB).buttons)
