"""Comments, reviews and inline comments, as they are written, changed and taken back."""

import pytest

from bot.times import DAY, HOUR, MINUTE


@pytest.fixture
def pull(github):
    return github.repo().pull()


def bury(github, pull):
    """Put what is there already beyond the first page of every list."""
    github.advance(HOUR)
    for number in range(35):
        pull.comment(body=f"Comment {number}")
        pull.review("dave", body=f"Review {number}")


def test_an_inline_comment_has_its_file_line_hunk_review_and_thread(pull, mirror):
    review = pull.review("bob", inline=[("src/a.py", 12, "Why?")])
    first = review.inline[0]
    first.reply("alice", "Because.")
    first.outdate()
    mirror.sync()
    question, answer = mirror.events(pull, "review_comment")
    assert (question.path, question.line, question.review) == ("src/a.py", 12, review.id)
    assert question.hunk.startswith("@@") and question.url == first.url
    assert question.root == answer.root == first.id
    assert [(c.root, c.outdated) for c in mirror.thread(pull).conversations] == [(first.id, True)]


@pytest.mark.parametrize("buried", [False, True])
def test_edits_update_every_kind_of_text(github, pull, mirror, buried):
    comment, review = pull.comment(), pull.review(body="Old", inline=[("a.py", 1, "Old")])
    if buried:
        bury(github, pull)
    mirror.settle()
    edited = [pull, comment, review, review.inline[0]]
    for each in edited:
        each.edit(f"New {each.id}")
    mirror.sync()
    stored = {event.id: event.body for event in mirror.events(pull)}
    assert [stored[each.id] for each in edited] == [f"New {each.id}" for each in edited]


@pytest.mark.parametrize("buried", [False, True])
def test_a_deletion_shows_although_a_new_comment_keeps_the_count(github, pull, mirror, buried):
    gone = [pull.comment(body="Oops"), pull.review(inline=[("a.py", 1, "Oops")]).inline[0]]
    if buried:
        bury(github, pull)
    mirror.settle()
    for each in gone:
        each.delete()
    pull.comment(body="Instead")
    mirror.sync()
    assert "Oops" not in mirror.texts(pull) and "Instead" in mirror.texts(pull)
    tombstones = mirror.store.column("SELECT body || hunk FROM events WHERE deleted")
    assert len(tombstones) == 3 and not any(tombstones)  # the third is the emptied review


@pytest.mark.parametrize("kind", ["pull", "issue"])
def test_a_deletion_that_moves_no_timestamp_is_found(github, mirror, kind):
    thread = getattr(github.repo(), kind)()
    comment = thread.comment()
    mirror.settle()
    comment.delete(quietly=True)
    mirror.sync()
    assert mirror.texts(thread) == []


def test_a_review_thread_outlives_its_first_comment(pull, mirror):
    first = pull.review(inline=[("a.py", 1, "Why?")]).inline[0]
    reply = first.reply("alice", "Because.")
    mirror.settle()
    first.delete()
    mirror.sync()
    assert [each.root for each in mirror.thread(pull).conversations] == [reply.id]
    assert [event.root for event in mirror.events(pull, "review_comment")] == [reply.id]


def test_a_pending_review_is_nothing_until_it_is_submitted(pull, mirror):
    published = pull.review(inline=[("a.py", 1, "Seen")]).inline[0]
    pending = pull.review("carol", "PENDING", "Draft", [("b.py", 2, "Draft")])
    type(published)(pending, published.conversation, "Drafted reply")
    mirror.sync()
    assert mirror.texts(pull) == ["Seen"]
    assert len(mirror.events(pull, "review")) == len(mirror.thread(pull).conversations) == 1
    pending.submit()
    mirror.sync()
    assert sorted(mirror.texts(pull)) == ["Draft", "Drafted reply", "Seen"]


def test_a_review_drafted_days_ago_is_found_and_dated_by_its_submission(github, pull, mirror):
    drafted = pull.review("carol", "PENDING", inline=[("a.py", 1, "Drafted")])
    bury(github, pull)
    mirror.settle()
    github.advance(3 * DAY)
    drafted.submit("CHANGES_REQUESTED")
    mirror.sync()
    review, comment = mirror.events(pull)[-2:]
    assert (review.state, comment.body) == ("CHANGES_REQUESTED", "Drafted")
    assert review.at == comment.at == github.now


def test_a_drafted_review_is_found_although_another_was_deleted(github, pull, mirror):
    drafted = pull.review("carol", "PENDING", inline=[("a.py", 1, "Drafted")])
    bury(github, pull)
    lone = pull.review(inline=[("a.py", 2, "Oops")]).inline[0]
    mirror.settle()
    lone.delete()
    drafted.submit()
    mirror.sync()
    assert mirror.texts(pull, "review_comment") == ["Drafted"]
    assert mirror.events(pull, "review")[-1].id == drafted.id


def test_a_dismissed_approval_no_longer_counts(github, pull, mirror):
    approval = pull.approve("bob")
    bury(github, pull)
    mirror.settle()
    approval.dismiss(message="Stale")
    mirror.sync()
    assert mirror.events(pull, "review")[0].state == "DISMISSED"
    assert mirror.events(pull, "review_dismissed")[0].subject == approval.id
    assert "approved" not in [verdict.stance for verdict in mirror.item(pull).summary.verdicts]


def test_an_approval_survives_a_later_comment_by_the_same_reviewer(github, pull, mirror):
    pull.approve("bob")
    mirror.settle()
    pull.review("bob", "COMMENTED", "One more thought.")
    mirror.sync()
    assert [(v.login, v.stance) for v in mirror.item(pull).summary.verdicts] == [
        ("bob", "approved")
    ]


def test_reading_a_thread_again_is_no_change(pull, mirror):
    pull.comment()
    mirror.subscribe()
    mirror.settle()
    mirror.poll()
    pull.touch()
    mirror.poll(after=MINUTE)
    assert {change.what for change in mirror.take_changes()} == {"state"}


def test_an_edit_hands_on_only_the_mentions_that_it_added(pull, mirror):
    comment = pull.comment(body="@carol look")
    mirror.subscribe()
    mirror.poll()
    mirror.settle()
    comment.edit("@carol and @Dave look")
    mirror.poll()
    edits = [change for change in mirror.take_changes() if change.what == "edited"]
    assert [edit.mentions for edit in edits] == [("dave",)]
