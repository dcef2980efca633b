"""Alerts about drafts, teams, agents, answers and bots' warnings."""

import pytest

from bot.store import people
from bot.times import DAY
from tests.fakes.slack import ALICE, BOB, CAROL
from tests.slack.service import PEOPLE, links, subscription, text

AGENT = "copilot-swe-agent[bot]"
QUESTION = "Is there a minimum number of seats?"
ANSWER = "Five seats, as in the old contracts."
WARNING = "This has been marked as stale. It will be closed in 7 days if nothing happens."


@pytest.fixture(autouse=True)
def started(service, github, repo):
    github.team("acme/core", ["bob", "carol"])
    service.start(PEOPLE, subscription())


@pytest.mark.parametrize("name", ["bob", "acme/core"])
def test_a_request_on_a_draft_is_told_when_it_is_ready(service, slack, repo, name):
    pull = repo.pull(draft=True).request_review(name)
    service.poll()
    assert not slack.messages(BOB)

    pull.ready()
    service.poll()
    [dm] = slack.messages(BOB)
    assert "marked it ready" in dm.text


@pytest.mark.parametrize("steps", ["request wait ready", "ready wait request", "ready request"])
def test_a_request_and_the_end_of_a_draft_are_one_alert(service, slack, repo, steps):
    pull = repo.pull(draft=True)
    actions = {
        "request": lambda: pull.request_review("bob"),
        "ready": pull.ready,
        "wait": lambda: service.wait(2),
    }
    for step in steps.split():
        actions[step]()
    service.poll()

    [dm] = slack.messages(BOB)
    assert dm.text.count("for a review") == 1


def test_team_requests_are_turned_off_by_themselves(service, slack, repo):
    service.command("settings off teams", BOB)
    repo.pull().request_review("acme/core")
    named = repo.pull().request_review("bob")
    service.poll()

    [dm] = slack.messages(BOB)
    assert named.url in dm.links
    assert len(slack.messages(CAROL)) == 1


def test_where_a_teammate_is_named_a_team_request_only_joins_the_queue(service, slack, repo):
    pull = repo.pull().request_review("acme/core").request_review("carol")
    service.poll()

    assert not slack.messages(BOB)
    assert pull.url in service.command("", BOB).links
    assert text(slack.messages(CAROL)).count("for a review") == 1


@pytest.mark.parametrize(("largest", "dms"), [(1, 0), (2, 1)])
def test_the_largest_team_is_a_setting(service, slack, repo, largest, dms):
    service.start(f"largest_team = {largest}", PEOPLE, subscription())
    repo.pull().request_review("acme/core")
    service.poll()

    assert len(slack.messages(BOB)) == dms


def test_the_form_holds_more_than_ten_kinds(service, slack):
    slack.click(BOB, service.command("settings", BOB), "Change settings")
    assert slack.submit(BOB, {"kinds10": ["conflict", "dequeued"]}) == {}

    assert people.preferences(service.bot.store, BOB).off == ("team", "stale", "red", "deployment")


def test_an_agents_owner_hears_what_an_author_would(service, slack, repo):
    pull = repo.pull(author=AGENT).assign("alice", by="alice")
    review = pull.review("dave", "CHANGES_REQUESTED", "The loop never gives up.")
    service.poll()

    assert review.url in links(slack.messages(ALICE))


def test_an_agent_asks_its_owner_for_a_review_as_a_draft(service, slack, repo):
    pull = repo.pull(author=AGENT, draft=True).request_review("alice").request_review("bob")
    service.poll()

    assert pull.url in links(slack.messages(ALICE))
    assert "Review · Add a cache" in service.command("", ALICE).text
    assert not slack.messages(BOB)


def test_an_agents_mention_reaches_its_owner_alone(service, slack, repo):
    pull = repo.pull(author=AGENT).assign("alice", by="alice")
    pull.comment(AGENT, "@alice which VAT id do I keep? The last change was by @bob.")
    service.poll()

    assert "VAT" in text(slack.messages(ALICE))
    assert not slack.messages(BOB)


def test_whoever_opened_an_issue_hears_of_peoples_comments(service, slack, repo):
    issue = repo.issue(author="alice")
    issue.comment("triage[bot]", "Somebody will look at this soon.")
    said = issue.comment("dave", "The cause is the rate cache.")
    service.poll()

    [dm] = slack.messages(ALICE)
    assert said.url in dm.links
    assert "triage" not in dm.text


@pytest.mark.parametrize("inline", [False, True])
def test_only_the_answer_to_a_question_reaches_its_asker(service, slack, repo, inline):
    pull = repo.pull(author="dave")
    if inline:
        pull.review("bob", inline=[("a.py", 1, QUESTION)])
    else:
        pull.comment("bob", QUESTION)
    service.poll()
    pull.comment("erin", "The release is on Friday, by the way.")
    pull.comment("dave", "@erin that suits me well.")
    answer = pull.comment("dave", ANSWER)
    pull.comment("dave", "The changelog has an entry now as well.")
    service.poll()

    [dm] = slack.messages(BOB)
    assert set(dm.links) == {pull.url, answer.url}
    assert "answered your question" in dm.text


def test_a_bare_yes_is_an_answer(service, slack, repo):
    pull = repo.pull(author="dave")
    pull.comment("bob", QUESTION)
    answer = pull.comment("dave", "Yes")
    service.poll()

    assert answer.url in links(slack.messages(BOB))


def test_done_starts_no_dm_but_joins_one(service, slack, repo):
    review = repo.pull(author="dave").review(
        "bob", inline=[("a.py", n, "Rename.") for n in (1, 2, 3)]
    )
    first, second, third = review.inline
    first.reply("dave", "Done")
    service.poll()
    assert not slack.messages(BOB)

    second.reply("dave", "That name is part of the public interface.")
    service.poll()
    done = third.reply("dave", "Done")
    service.poll(after=DAY)
    [dm] = slack.messages(BOB)
    assert done.url in dm.links


@pytest.mark.parametrize("steps", ["comment", "label", "comment label", "label comment"])
def test_a_stale_bots_warning_is_told_once(service, slack, repo, steps):
    pull = repo.pull(author="alice")
    actions = {
        "comment": lambda: pull.comment("stale[bot]", WARNING),
        "label": lambda: pull.label("lifecycle/stale", by="stale[bot]"),
    }
    for step in steps.split():
        actions[step]()
        service.poll()

    [dm] = slack.messages(ALICE)
    assert dm.text.count("warns that it is stale") == 1


@pytest.mark.parametrize("label", ["no-stale", "never stale", "stale-exempt", "stalemate"])
def test_a_label_that_only_looks_stale_alerts_nobody(service, slack, repo, label):
    repo.pull(author="alice").label(label, by="triage[bot]")
    service.poll()

    assert not slack.messages(ALICE)
