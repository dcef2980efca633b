"""Discussions in the store: their comments, replies, answer and closing, and what they cost."""

import json

import pytest

from bot.features.lookup.fetching import fetch_numbered
from bot.model.audiences import Operator
from bot.store import export
from bot.times import DAY, HOUR, MINUTE


@pytest.fixture
def repo(github):
    return github.repo()


@pytest.fixture
def talk(repo):
    return repo.discussion("How do I rotate keys?", body="The manual is silent.", labels=["ops"])


def lists_discussions(request):
    return "discussions(first" in request.query


def test_a_discussion_is_stored_and_exported_whole(github, repo, talk, mirror):
    answer = talk.comment("erin", "Run it twice.")
    answer.reply("dave", "Thanks.")
    github.advance(60)
    talk.choose(answer, by="dave").close()
    mirror.sync()
    thread = mirror.thread(talk)
    assert (thread.kind, thread.state, thread.category) == ("discussion", "closed", "Q&A")
    assert (thread.answer, thread.labels) == (answer.id, ("ops",))
    assert [each.root for each in mirror.events(talk, "comment")] == ["", answer.id]
    rows = map(json.loads, export.json_lines(mirror.store, [repo.id]))
    assert [(row["kind"], row["actor"], row["body"]) for row in rows] == [
        ("opened", "dave", "The manual is silent."),
        ("comment", "erin", "Run it twice."),
        ("comment", "dave", "Thanks."),
        ("answered", "dave", ""),
        ("closed", "", ""),
    ]


def test_long_lists_of_comments_and_replies_are_read_to_their_end(github, talk, mirror):
    comments = [talk.comment(body=f"Comment {number}") for number in range(120)]
    for number in range(120):
        comments[-1].reply("erin", f"Reply {number}")
    mirror.sync()
    assert mirror.texts(talk) == [each.body for each in talk.comments]
    assert {request.points for request in github.requests} == {1}


def test_only_the_changed_texts_are_read_again(github, talk, mirror):
    first = talk.comment()
    mirror.settle()
    reply = first.reply("erin", "No.")
    mirror.sync()
    read = [each.ids for each in github.requests if "replyTo" in each.query]
    assert read == [[reply.id]]


@pytest.mark.parametrize("quietly", [False, True])
def test_replies_edits_deletions_and_hidings_are_found_within_minutes(repo, mirror, quietly):
    mirror.subscribe()
    talks = [repo.discussion() for _ in range(5)]
    first = [each.comment(body="First") for each in talks]
    second = [each.reply("erin", "Second") for each in first]
    mirror.poll()
    mirror.poll(after=5 * MINUTE)
    first[0].reply("erin", "Third", quietly=quietly)
    second[1].edit("Edited", quietly=quietly)
    second[2].delete(quietly=quietly)
    first[3].delete(quietly=quietly)  # GitHub keeps a blank for the reply's sake
    second[4].hide()
    assert mirror.poll(after=4 * MINUTE) == {}
    assert [mirror.texts(each) for each in talks] == [
        ["First", "Second", "Third"],
        ["First", "Edited"],
        ["First"],
        ["Second"],
        ["First"],
    ]


@pytest.mark.parametrize("how", ["withdrawn", "deleted", "hidden"])
def test_an_answer_ceases_to_be_one(talk, mirror, how):
    answer = talk.comment()
    talk.choose(answer)
    mirror.settle()
    match how:
        case "withdrawn":
            talk.choose(None, quietly=True)
        case "deleted":
            answer.delete(quietly=True)
        case "hidden":
            answer.hide()
    mirror.sync()
    assert mirror.thread(talk).answer == ""
    assert [each.subject for each in mirror.events(talk, "unanswered")] == [answer.id]


def test_reopening_and_labels_become_events(github, talk, mirror):
    talk.close()
    mirror.settle()
    talk.reopen().label("bug").unlabel("ops")
    mirror.sync()
    kinds = [event.kind for event in mirror.events(talk)]
    assert kinds == ["opened", "closed", "reopened", "labeled", "unlabeled"]


def test_a_deleted_discussion_leaves_the_store(talk, mirror):
    mirror.settle()
    talk.delete()
    mirror.sync()
    assert mirror.thread(talk) is None


def test_repositories_without_discussions_do_not_pay_for_them(github, mirror):
    for number in range(74):
        github.repo(f"acme/app-{number}")
    names = [repo.name for repo in github.world.repos]
    mirror.settle(*names)
    mirror.sync(*names)
    assert [request.points for request in github.requests] == [1]
    assert not any(map(lists_discussions, github.requests))


def test_an_idle_poll_of_a_repository_with_them_is_one_request(github, talk, mirror):
    github.advance(DAY)
    mirror.subscribe()
    mirror.poll()
    github.requests.clear()
    mirror.poll(after=MINUTE)
    assert list(map(lists_discussions, github.requests)) == [True]


@pytest.mark.parametrize("lack", ["permission", "server"])
def test_without_them_all_else_is_read_and_they_are_made_up_later(github, repo, talk, mirror, lack):
    pull = repo.pull()
    if lack == "permission":
        github.denied = {"discussions", "discussion"}
    else:
        github.without = ("discussions", "discussion")
    mirror.sync()
    assert mirror.thread(pull) and not mirror.thread(talk)
    assert "discussions" in mirror.bot.github.client("acme").meter.lacking
    assert fetch_numbered(mirror.restart().bot, [repo.name], pull.number, Operator()) == [repo.id]

    github.advance(HOUR)
    mirror.sync()
    github.denied, github.without = set(), ()
    mirror.restart().sync()
    assert mirror.thread(talk)


def test_stored_ones_stay_and_trouble_nothing_once_the_permission_is_gone(github, talk, mirror):
    mirror.settle()
    github.denied = {"discussions", "discussion"}
    github.advance(DAY)
    mirror.restart().sync()
    assert mirror.thread(talk)
