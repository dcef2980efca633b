"""Who is told of what."""

import pytest

from tests.fakes.slack import ALICE, BOB, CAROL, DEV
from tests.slack.service import PEOPLE, links, subscription, text

WORDS = "The cache never evicts its oldest entries."


@pytest.fixture
def pull(service, repo):
    """Alice's, from before the service started."""
    made = repo.pull("Add a cache", author="alice")
    service.start(PEOPLE, subscription())
    return made


def told(slack):
    return {user for user in (ALICE, BOB, CAROL) if slack.messages(user)}


CAUSES = {
    "a review asked": (lambda p: p.request_review("bob"), BOB),
    "a review asked by a bot": (lambda p: p.request_review("bob", by="assigner[bot]"), BOB),
    "a login in another letter case": (lambda p: p.request_review("BoB"), BOB),
    "a mention": (lambda p: p.comment("alice", "What do you think, @Bob?"), BOB),
    "a mention edited into the description": (lambda p: p.edit("For @bob to see."), BOB),
    "an assignment": (lambda p: p.assign("bob", by="alice"), BOB),
    "an approval": (lambda p: p.approve("bob"), ALICE),
    "a request for changes": (lambda p: p.review("bob", "CHANGES_REQUESTED"), ALICE),
    "a comment": (lambda p: p.comment("bob", WORDS), ALICE),
    "a comment by a deleted account": (lambda p: p.comment(None, WORDS), ALICE),
    "a merge": (lambda p: p.merge("carol"), ALICE),
    "a close": (lambda p: p.close("carol"), ALICE),
}
LOOK_ALIKES = {
    "one's own comment": lambda p: p.comment("alice", WORDS),
    "one's own merge": lambda p: p.merge("alice"),
    "assigning oneself": lambda p: p.assign("bob", by="bob"),
    "mentioning oneself": lambda p: p.comment("alice", "Note to @alice"),
    "a name in a code span": lambda p: p.comment("alice", "Decorate it with `@bob` first."),
    "a name in a code block": lambda p: p.comment("alice", "```py\n@bob\ndef f(): ...\n```"),
    "a name in a quote": lambda p: p.comment("alice", "> ask @bob\n\nNo need."),
    "a name in an HTML comment": lambda p: p.comment("alice", "Done. <!-- cc @bob -->"),
    "a name in an address": lambda p: p.comment("alice", "Write to help@bob.example"),
    "a longer name": lambda p: p.comment("alice", "Thanks @bob-smith"),
    "a bot's comment and mention": lambda p: p.comment("coverage[bot]", "@bob it fell by 2%."),
    "a pending review": lambda p: p.review("bob", "PENDING", inline=[("a.py", 1, "@carol")]),
    "a request taken back": lambda p: p.request_review("bob").remove_request("bob", by="alice"),
    "a label": lambda p: p.label("bug"),
    "a push that nobody asked for": lambda p: p.push(),
}


@pytest.mark.parametrize("cause", CAUSES)
def test_each_cause_sends_one_dm_to_the_person_it_concerns(service, slack, pull, cause):
    happen, user = CAUSES[cause]
    happen(pull)
    service.poll()
    service.poll(after=200)

    [dm] = slack.messages(user)
    assert told(slack) == {user}
    assert pull.url in dm.links
    assert "Mute" in dm.buttons
    assert not slack.messages(DEV)


def test_what_only_looks_like_a_cause_alerts_nobody(service, slack, repo, pull):
    for name, happen in LOOK_ALIKES.items():
        happen(repo.pull(name, author="alice"))
    service.poll()

    assert [text(slack.messages(user)) for user in told(slack)] == []


def test_an_alert_has_the_words_that_caused_it_and_their_link(service, slack, pull):
    comment = pull.comment("dave", f"Nice work overall.\n\n@bob {WORDS}")
    service.poll()

    [dm] = slack.messages(BOB)
    assert WORDS in dm.text
    assert "dave" in dm.text
    assert comment.url in dm.links


def test_a_mention_in_a_new_description_alerts(service, slack, repo, pull):
    issue = repo.issue(body=f"@carol {WORDS}")
    service.poll()

    assert told(slack) == {CAROL}
    assert issue.url in links(slack.messages(CAROL))


def test_an_edit_tells_only_those_whom_it_newly_mentions(service, slack, pull):
    comment = pull.comment("alice", "Ready for you, @bob")
    service.poll()
    comment.edit("Ready for you, @bob and @carol")
    service.poll()

    assert len(slack.messages(BOB)) == len(slack.messages(CAROL)) == 1


def test_an_edit_that_changes_nothing_sends_nothing(service, slack, pull):
    comment = pull.comment("bob", WORDS)
    service.poll()
    comment.edit(WORDS)
    service.poll()

    assert [dm.edits for dm in slack.messages(ALICE)] == [0]


def test_a_pending_review_alerts_when_it_is_submitted_days_later(service, slack, repo):
    review = repo.pull().review("bob", "PENDING", inline=[("a.py", 1, WORDS)])
    service.wait(3 * 86400)
    service.start(PEOPLE, subscription())
    review.submit()
    service.poll()

    assert WORDS in text(slack.messages(ALICE))


def test_a_review_with_inline_comments_and_no_text_is_one_alert(service, slack, pull):
    pull.review("bob", inline=[(f"src/{n}.py", n, f"{WORDS} ({n})") for n in range(1, 6)])
    service.poll()

    [dm] = slack.messages(ALICE)
    assert dm.text.count(WORDS) == 1


def test_a_reply_reaches_everyone_in_its_review_thread(service, slack, pull):
    first = pull.review("bob", inline=[("a.py", 1, WORDS)]).inline[0]
    pull.review("carol", inline=[("b.py", 1, "And another matter.")])
    service.poll()
    reply = first.reply("alice", "It evicts them on every write.")
    service.poll()

    assert reply.url in links(slack.messages(BOB))
    assert not slack.messages(CAROL)


def test_pushes_after_a_request_for_changes_alert_the_reviewer_once(service, slack, pull):
    pull.review("bob", "CHANGES_REQUESTED", WORDS)
    pull.review("carol", "COMMENTED", "Interesting.")
    service.poll()
    for _ in range(2):
        pull.push()
        service.poll(after=86400)

    assert len(slack.messages(BOB)) == 1
    assert not slack.messages(CAROL)


def test_a_review_asked_again_after_changes_is_a_new_alert(service, slack, pull):
    pull.request_review("bob")
    service.poll()
    pull.review("bob", "CHANGES_REQUESTED", WORDS)
    service.poll()
    pull.request_review("bob")
    service.poll()

    [dm] = slack.posts(BOB)
    assert [ping.mentions for ping in slack.replies(dm)] == [[BOB]]


def test_ready_to_merge_is_told_once(service, slack, pull):
    pull.set_checks("FAILURE").approve("bob")
    service.poll()
    for checks in ("SUCCESS", "FAILURE", "SUCCESS"):
        pull.set_checks(checks)
        service.poll(after=86400)

    assert len(slack.messages(ALICE)) == 2
    assert "ready to merge" in slack.messages(ALICE)[1].text.lower()


def test_failing_checks_are_told_once_for_each_commit(service, slack, pull):
    for checks in ("FAILURE", "PENDING", "FAILURE"):
        pull.set_checks(checks)
        service.poll(after=86400)
    assert len(slack.messages(ALICE)) == 1

    pull.push()
    service.poll()
    assert len(slack.messages(ALICE)) == 2


def test_a_kind_that_is_turned_off_leaves_the_others(service, slack, pull):
    service.command("settings off comments")
    pull.comment("bob", WORDS)
    service.poll()
    assert not slack.messages(ALICE)

    mention = pull.comment("bob", "Are you there, @alice?")
    service.poll()
    assert mention.url in links(slack.messages(ALICE))


def test_text_from_github_pings_nobody_and_forges_no_link(service, slack, repo, pull):
    title = "Use Set<Id> & co <!channel> <https://evil.test|here>"
    hostile = repo.pull(title, author="dave", body=f"@bob @here `<@{CAROL}>` <!everyone>")
    service.poll()

    [dm] = slack.messages(BOB)
    assert title in dm.text
    assert dm.mentions == []
    assert set(dm.links) == {hostile.url}


def test_the_open_button_leads_to_github_and_is_only_acknowledged(service, slack, pull):
    pull.request_review("bob")
    service.poll()
    [dm] = slack.messages(BOB)

    assert dm.buttons["Open"]["url"] == pull.url
    assert slack.click(BOB, dm, "Open") == []
