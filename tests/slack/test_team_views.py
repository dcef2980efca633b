"""What holds for boards, reports, searches and catch-ups alike."""

import json

import pytest

from bot.times import DAY, HOUR
from tests.fakes.slack import ALICE, BOB, BOT, DEV, GUEST, RANDOM, SECRET
from tests.slack.service import PEOPLE, links, shown, subscription, text

ASKED = ("board", "queue bob", "shipped", "stats", "search walrus", "search is:pr", "catchup")
HOSTILE = "<!channel> <https://evil.example|walrus> *x* `y` \x1b[31m\u202e"


def bodies(messages):
    return json.dumps([each.body for each in messages])


def some_work(repo, title="Walrus", **more):
    waiting = repo.pull(title, "alice", **more).request_review("bob")
    merged = repo.pull(title, "carol", **more)
    merged.comment("erin", f"We decided on {title}.", association="MEMBER")
    merged.merge()
    return waiting, merged


def test_a_private_repository_changes_no_answer_to_an_outsider(service, slack, github, repo):
    some_work(repo)
    service.start(PEOPLE, subscription())
    before = [text(slack.command(BOB, RANDOM, typed)) for typed in ASKED]
    some_work(github.repo("acme/vault", private=True))
    service.start(PEOPLE, subscription(), subscription("#secret", "acme/vault"))

    assert [text(slack.command(BOB, RANDOM, typed)) for typed in ASKED] == before


@pytest.mark.parametrize("where", [DEV, RANDOM])
def test_what_a_filter_closes_to_a_guest_changes_none_of_their_answers(service, slack, repo, where):
    repo.private = True
    some_work(repo, labels=["partner"])
    service.start(PEOPLE, subscription(filters=["+label:partner"]))
    slack.join(GUEST, DEV)
    asked = (*ASKED, "queue zepelin", "board first-time")
    before = [text(slack.command(GUEST, where, typed)) for typed in asked]
    some_work(repo)
    repo.pull("Walrus", "zeppelin", association="FIRST_TIME_CONTRIBUTOR")
    service.poll()

    assert "Walrus" in before[0]
    assert [text(slack.command(GUEST, where, typed)) for typed in asked] == before


def test_a_shared_channels_schedules_hold_no_trace_of_a_private_repository(
    service, slack, github, repo
):
    slack.channels[DEV].shared = True
    vault = github.repo("acme/vault", private=True)
    schedules = {"board": "daily 10:00", "shipped": "daily 10:00"}
    service.start(PEOPLE, subscription(repos="acme/*", **schedules) + "ping = true")
    repo.pull("Open work").merge()
    repo.pull("More work").request_review("carol")
    some_work(vault)
    service.poll(after=DAY)

    said = bodies(slack.messages(DEV))
    assert "acme/api · 1 open pull request" in text(slack.messages(DEV))
    assert "1 merged" in said
    assert not [trace for trace in ("vault", "Walrus", BOB) if trace in said]


def test_months_in_the_stats_are_the_calendars(service, repo):
    repo.pull()
    service.wait(305 * DAY)
    service.start(subscription())

    assert "open 10 months" in service.command("stats").text


def test_a_report_offers_no_backfill_that_would_be_refused(service, repo):
    service.start(f'admins = ["{ALICE}"]', subscription())

    offered = service.command("stats 20y").text.rpartition("/pr ")[2].strip("`")
    assert "Reading acme/api back to" in service.command(offered).text


def test_hostile_titles_and_labels_stay_text(service, slack, repo):
    some_work(repo, HOSTILE, labels=[HOSTILE])
    service.start(PEOPLE, subscription())

    for typed in (*ASKED, "search &lt;!channel&gt; walrus", "board +label:&lt;!channel&gt;"):
        answer = slack.command(ALICE, DEV, typed)
        assert not [link for link in links(answer) if "evil" in link], typed
        assert not [each for each in answer if "<!channel>" in each.body["text"]], typed
        assert "\x1b" not in text(answer), typed


@pytest.mark.parametrize("idle_days", [0, 20])
def test_a_deleted_pull_request_leaves_a_scheduled_board(service, slack, repo, idle_days):
    gone, kept = (repo.pull(title).request_review("bob") for title in ("Walrus", "Ledger"))
    service.start(subscription(board="daily 10:00"))
    service.wait(idle_days * DAY)
    service.poll(after=DAY)
    assert shown(slack.messages(DEV), repo.threads) == [gone, kept]

    gone.delete()
    service.poll(after=HOUR)
    assert shown(slack.messages(DEV), [gone, kept]) == [kept]
    assert "Walrus" not in bodies(slack.messages(DEV))


@pytest.mark.parametrize("how", ["delete", "hide"])
def test_a_comment_that_is_gone_leaves_a_scheduled_board(service, slack, repo, how):
    held, faulted = repo.pull().request_review("bob"), repo.pull()
    hold = held.comment("carol", "Do not merge until the walrus lands.", association="MEMBER")
    finding = "_⚠️ Potential issue_ | _🔴 Critical_\n\n**The walrus is interpolated into SQL**"
    review = faulted.review("coderabbitai[bot]", inline=[("a.py", 1, finding)])
    service.start(PEOPLE, subscription(board="daily 10:00"))
    service.poll(after=DAY)
    assert text(slack.messages(DEV)).count("walrus") == 2

    for comment in (hold, *review.inline):
        getattr(comment, how)()
    service.poll(after=HOUR)
    assert "walrus" not in bodies(slack.messages(DEV))
    assert shown(slack.messages(DEV), repo.threads) == [held, faulted]


@pytest.mark.parametrize("what", ["comment", "thread"])
def test_deleted_words_leave_a_catch_up_and_later_news_stays_out(service, slack, repo, what):
    issue, later = repo.issue("The ledger"), repo.pull("Later")
    service.start(PEOPLE, subscription())
    service.command("away", user=BOB)
    decision = issue.comment("alice", "We decided on the walrus.", association="MEMBER")
    service.poll()
    service.command("back", user=BOB)
    service.poll()
    assert "walrus" in bodies(slack.messages(BOB))

    later.merge()
    {"comment": decision, "thread": issue}[what].delete()
    service.poll(after=HOUR)
    assert "walrus" not in bodies(slack.messages(BOB))
    assert not shown(slack.messages(BOB), [later])


def test_nobody_is_called_a_newcomer_after_a_merge_of_theirs(service, repo):
    newcomer = {"author": "nia", "association": "FIRST_TIME_CONTRIBUTOR"}
    first, second = repo.pull(**newcomer), repo.pull(**newcomer)
    service.start(subscription())
    assert shown([service.command("board first-time")], repo.threads) == [first, second]

    first.merge()
    service.poll()
    assert "first" not in service.command("board").text


def test_repositories_are_named_alike_everywhere(service, github, repo):
    pull = repo.pull("Walrus")
    other = github.repo("labs/web").pull("Walrus")
    service.start(subscription(repos=["acme/api", "labs/web"]))

    for name in ("API", "acme/api.", "acme/*", "https://github.com/acme/api"):
        for form in ("board {}", "search walrus repo:{}", "stats {} 2w", "stats 2w {}"):
            typed = form.format(name)
            assert shown([service.command(typed)], [pull, other]) == [pull], typed
    assert "type queue" in service.command(f"board <@{BOB}>").text


def test_a_lone_hit_names_its_repository_where_several_were_searched(service, github, repo):
    github.repo("acme/web").pull("Walrus")
    service.start(subscription(repos="acme/*"))

    assert "web#1" in service.command("search walrus").text


def test_search_names_a_repository_that_was_never_read(service, repo):
    service.start(subscription(repos=["acme/api", "acme/typo"]))

    assert "acme/typo" in service.command("search walrus").text
    assert "acme/typo" not in service.command("search walrus repo:api").text


def test_an_answered_discussion_counts_as_settled(service, slack, repo):
    answered, unanswered = repo.discussion("Drop Adyen?"), repo.discussion("Drop Pix?")
    service.start(PEOPLE, subscription())
    service.command("away", user=BOB)
    answered.choose(answered.comment("alice", "Stripe only from March.", association="MEMBER"))
    unanswered.comment("alice", "Who would miss it?")
    service.poll()
    service.command("back", user=BOB)
    service.poll()

    [dm] = slack.messages(BOB)
    assert shown([dm], [answered, unanswered]) == [answered]
    assert "Stripe only from March." in dm.text


def test_an_absence_ends_only_after_quiet_hours(service, slack, repo):
    service.start(PEOPLE, subscription())
    service.command("settings quiet 22:00-11:00", user=BOB)
    service.command("away tomorrow", user=BOB)
    pull = repo.pull(author="alice").request_review("bob")
    service.poll_at("2025-03-05 10:58Z")
    assert not slack.messages(BOB)

    service.poll_at("2025-03-05 11:00Z")
    service.poll()
    [dm] = slack.messages(BOB)
    assert "While you were away" in dm.text
    assert pull.url in dm.links


def test_a_held_alert_outlasts_a_return_while_the_bot_is_out_of_its_channel(service, slack, repo):
    repo.private = True
    service.start(PEOPLE, subscription("#secret"))
    service.command("away")
    pull = repo.pull(author="dave").request_review("alice")
    service.poll()
    slack.leave(BOT, SECRET)
    service.command("back", channel=RANDOM)
    service.poll()
    assert "While you were away" in text(slack.messages(ALICE))
    assert not links(slack.messages(ALICE))

    slack.join(BOT, SECRET)
    service.poll()
    assert pull.url in links(slack.messages(ALICE)[1:])
