"""What GitHub no longer shows leaves every message of ours, and the file."""

import json

import pytest

from bot.times import DAY, HOUR
from tests.fakes.slack import ALICE, BOB, DEV, LOCKED, SECRET
from tests.slack.service import PEOPLE, subscription, text

WORD = "hunter2zq9xk7"
PASTE = f"@bob the deploy fails because the password {WORD} is rejected by the staging database."
EVERYTHING = subscription(digest="daily 09:00", live="live")


def holding(slack, word=WORD):
    """The messages and unfurls that hold a word, be it only in their notification."""
    messages = [each for channel in slack.channels.values() for each in channel.messages]
    unfurls = [unfurl for each in messages for unfurl in each.unfurls.values()]
    ours = [each for each in messages if each.body.get("blocks")]
    return [each for each in ours + unfurls if word in json.dumps(each.body)]


def spread(service, slack, url):
    """Has thread 1 shown on every surface that lasts."""
    service.poll()
    slack.paste(ALICE, DEV, url)
    for typed in ("1", "search password", "digest"):
        slack.mention(ALICE, DEV, typed)
    slack.click(ALICE, service.command("1"), "Share")
    service.poll_at("2025-03-05 09:00Z")


@pytest.mark.parametrize("how", ["deleted", "edited", "with its thread"])
def test_a_comment_leaves_every_message_that_quotes_it(service, slack, repo, how):
    service.start(PEOPLE, EVERYTHING)
    pull = repo.pull("Deploy")
    repo.pull("Other work")
    comment = pull.comment("erin", PASTE)
    spread(service, slack, comment.url)
    assert len(holding(slack)) == 9, "two DMs, a reply, an unfurl, four answers and the digest"
    posted = len(slack.called("chat.postMessage"))

    if how == "edited":
        comment.edit(PASTE.replace(WORD, "[removed]"))
    else:
        (comment if how == "deleted" else pull).delete()
    service.poll(after=HOUR)

    assert holding(slack) == []
    assert len(holding(slack, "Other work")) == 3, "its card and both digests keep the rest"
    assert len(slack.called("chat.postMessage")) == posted


def test_a_deleted_threads_title_and_description_leave_too(service, slack, repo):
    service.start(PEOPLE, EVERYTHING)
    service.command("settings morning 9", BOB)
    body = f"This rotates the password because {WORD} was pasted into a public build log."
    pull = repo.pull(f"Revoke {WORD}", body=body).request_review("bob")
    repo.pull("Other work").request_review("bob")
    spread(service, slack, pull.url)
    assert len(holding(slack)) == 9, "a card, a DM, an unfurl, four answers, the digest, the queue"
    pull.delete()
    service.poll(after=HOUR)

    assert holding(slack) == []
    assert text(slack.messages(BOB)).count("Other work") == 2


def test_an_edit_elsewhere_in_a_comment_leaves_the_digests_quote(service, slack, repo):
    service.start(subscription(digest="daily 09:00"))
    comment = repo.pull("Deploy").comment("erin", f"{PASTE}\n\n```\ntraceback\n```")
    service.poll_at("2025-03-05 09:00Z")
    comment.edit(PASTE)
    service.poll()
    assert len(holding(slack)) == 1


def test_a_digest_that_is_still_queued_goes_out_without_it(service, slack, repo):
    service.start(subscription(digest="daily 09:00"))
    comment = repo.pull("Deploy").comment("erin", PASTE)
    slack.fail("chat.postMessage", 500, times=None)
    service.poll_at("2025-03-05 09:00Z")
    comment.delete()
    service.poll()
    slack.heal()
    service.retry()

    assert "Deploy" in text(slack.messages(DEV))
    assert holding(slack) == []


def test_a_deleted_thread_leaves_a_catch_up_dm(service, slack, repo):
    service.start(PEOPLE, subscription())
    issues = [repo.issue(f"Trouble {n}", body="@bob have a look") for n in range(11)]
    issues[0].rename(f"Password {WORD}")
    service.poll()
    assert len(holding(slack)) == 1
    issues[0].delete()
    service.poll(after=HOUR)

    assert holding(slack) == []
    assert "Trouble 5" in text(slack.messages(BOB))


def test_it_leaves_the_dm_of_someone_who_has_lost_access_and_nothing_new_shows(
    service, slack, repo
):
    repo.private = True
    service.start(PEOPLE, subscription("#secret"))
    pull = repo.pull("Deploy")
    comment = pull.comment("erin", PASTE)
    service.poll()
    slack.leave(ALICE, SECRET)
    pull.rename("Layoffs")
    comment.delete()
    service.poll()

    assert "Deploy" in text(slack.messages(ALICE))
    assert holding(slack) == holding(slack, "Layoffs") == []


def test_what_could_never_be_corrected_is_shared_without_quotes(service, slack, repo):
    repo.pull("Deploy").comment("erin", PASTE)
    service.start(subscription())
    slack.click(ALICE, service.command("1", channel=LOCKED), "Share")

    assert "Deploy" in text(slack.messages(LOCKED))
    assert holding(slack) == []


def test_within_a_day_no_byte_of_it_is_in_the_file(service, slack, repo, tmp_path):
    def files_holding():
        return [f.name for f in tmp_path.glob("pullbrief.db*") if WORD.encode() in f.read_bytes()]

    service.start(PEOPLE, EVERYTHING)
    comment = repo.pull("Deploy").comment("erin", PASTE)
    spread(service, slack, comment.url)
    comment.delete()
    service.poll()
    service.poll()
    assert files_holding()
    service.poll(after=DAY)
    assert files_holding() == []


def test_a_closed_thread_that_was_not_seen_for_a_day_is_asked_for_again(service, repo):
    issue = repo.issue(f"Password {WORD}").close()
    service.start(subscription())
    issue.delete()
    service.wait(DAY + HOUR)
    assert WORD not in service.command("1").text
    assert WORD not in service.command("search password").text
