"""Discussions in Slack: relayed where named, alerted, looked up, digested, and erased."""

import pytest

from bot.times import DAY, HOUR
from tests.fakes.slack import ALICE, BOB, CAROL, DEV, SECRET
from tests.slack.service import PEOPLE, shown, subscription, text

ANSWER = "Run the rotate command twice."
NAMED = subscription(live=["discussions"])


def channel_text(slack):
    return text(slack.messages(DEV))


def answered(repo):
    talk = repo.discussion()
    return talk.choose(talk.comment("erin", ANSWER), by="dave")


@pytest.mark.parametrize(
    ("live", "cards", "replies"),
    [
        ("live", 0, 0),
        (["comments", "issues"], 0, 0),
        (["discussions"], 1, 0),
        (["discussions", "comments"], 1, 2),
    ],
)
def test_nothing_is_relayed_unless_they_are_named(service, slack, repo, live, cards, replies):
    service.start(subscription(live=live))
    repo.discussion().comment("erin", ANSWER).reply("dave", "Is that safe?")
    service.poll()
    assert (len(slack.posts(DEV)), len(slack.messages(DEV))) == (cards, cards + replies)


def test_the_answer_is_relayed_and_so_is_its_withdrawal(service, slack, repo):
    service.start(NAMED)
    talk = repo.discussion()
    answer = talk.comment("erin", ANSWER)
    service.poll()
    talk.choose(answer, by="dave")
    service.poll()
    card, reply = slack.messages(DEV)
    assert f"Answered\nerin: “{ANSWER}”" in card.text
    assert reply.text == f"dave chose erin's answer\n{ANSWER}"

    talk.choose(None)
    service.poll()
    card, reply = slack.messages(DEV)
    assert "Answered" not in card.text and ANSWER not in card.text
    assert reply.text == "dave chose an answer, which has since been withdrawn"


@pytest.mark.parametrize("how", ["deleted", "hidden", "edited"])
def test_an_answers_words_leave_every_message(service, slack, repo, how):
    service.start(subscription(live=["discussions"], digest="daily 09:00"))
    talk = repo.discussion()
    service.poll()
    answer = talk.comment("erin", "The password is hunter2.")
    talk.choose(answer)
    service.poll_at("2025-03-05 09:00Z")
    assert channel_text(slack).count("hunter2") == 3, "the card, the reply and the digest"
    match how:
        case "deleted":
            answer.delete(quietly=True)
        case "hidden":
            answer.hide()
        case "edited":
            answer.edit("The password is gone.", quietly=True)
    service.poll(after=HOUR)
    assert "hunter2" not in channel_text(slack)


def test_a_closing_names_nobody_since_github_does_not(service, slack, repo):
    service.start(PEOPLE, NAMED)
    talk = repo.discussion()
    service.poll()
    service.command("follow 1", BOB)
    talk.close()
    service.poll()
    assert slack.messages(DEV)[-1].text == "It was closed"
    assert "\nIt was closed\n" in slack.messages(BOB)[-1].text


def test_its_author_those_replied_to_and_those_mentioned_are_alerted(service, slack, repo):
    service.start(PEOPLE, subscription())
    first = repo.discussion(author="alice").comment("bob", ANSWER)
    service.poll()
    assert "bob commented" in text(slack.messages(ALICE))
    first.reply("erin", "That broke staging for me, as @carol knows.")
    service.poll()
    assert "erin replied in your thread" in text(slack.messages(BOB))
    assert "erin mentioned you" in text(slack.messages(CAROL))


def test_one_is_looked_up_unfurled_searched_and_shown_whole(service, slack, repo):
    service.start(subscription())
    talk = answered(repo)
    reply = talk.answer.reply("dave", "That worked on staging.")
    for typed in ("1", "discussion 1", talk.url):
        assert "discussion by dave · Q&A" in service.command(typed).text
    assert service.command("1").text.count(ANSWER) == 1
    assert shown([service.command("search staging is:discussion")], [talk])
    assert "That worked on staging." in slack.paste(ALICE, DEV, reply.url)[reply.url].text
    slack.click(ALICE, service.command("1"), "Whole discussion")
    whole = slack.modals[ALICE].text
    assert f"the chosen answer\n{ANSWER}\ndave: That worked on staging." in whole


def test_the_digest_quotes_an_answer_that_was_given_before_it_was_chosen(service, slack, repo):
    talk = repo.discussion()
    answer = talk.comment("erin", ANSWER)
    service.wait(3 * DAY)
    service.start(subscription())
    talk.choose(answer)
    service.poll()
    assert f"answered\nerin: “{ANSWER}”" in service.command("digest").text


def test_a_store_from_before_takes_them_up_without_old_news(service, slack, github, repo):
    github.without = ("discussions",)
    digest = subscription("#secret", digest="daily 09:00")
    service.start(PEOPLE, subscription(live=["discussions", "comments"]), digest)
    old = repo.discussion("Old", body="@bob what do you think?")
    service.poll_at("2025-03-05 09:00Z")
    since_the_digest = repo.discussion("Recent", body="@bob and of this?")
    service.poll(after=HOUR)

    github.without = ()
    during_the_upgrade = repo.discussion("New")
    service.boot()
    service.poll()
    assert shown(slack.messages(DEV), repo.threads) == [during_the_upgrade]
    assert slack.messages(BOB) == []
    assert shown([service.command("search think")], repo.threads) == [old]
    service.poll_at("2025-03-06 09:00Z")
    assert shown(slack.messages(SECRET), repo.threads) == [since_the_digest, during_the_upgrade]
