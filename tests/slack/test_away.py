"""Going away, coming back and catching up."""

import random

import pytest

from bot.features.people.absence import away_logins
from bot.store import backups
from tests.fakes.slack import ALICE, BOB, CAROL, DEV
from tests.slack.service import PEOPLE, Crash, crash_before_write, shown, subscription, text

QUESTION = "@bob which bucket should this use?"
DECISION = "We are going with Postgres for the ledger, because it needs transactions."


@pytest.fixture
def pulls(service, repo):
    made = [repo.pull(f"Change {name}", author="alice") for name in "ABCDEF"]
    service.start(PEOPLE, subscription())
    return made


def bob(service, typed):
    answer = service.command(typed, user=BOB)
    service.send()
    return answer


def test_coming_back_brings_one_dm_with_what_is_owed_and_then_what_was_settled(
    service, slack, pulls
):
    asked, answered, requested, merged, decided, chatted = pulls
    bob(service, "away")
    asked.comment("alice", QUESTION)
    answered.comment("alice", QUESTION)
    requested.request_review("bob")
    merged.request_review("bob")
    decided.comment("alice", DECISION, association="MEMBER")
    chatted.comment("carol", "We have not decided on the name yet.", association="MEMBER")
    service.poll()
    answered.comment("bob", "The new one.")
    merged.merge("carol")
    service.poll()
    service.boot()
    service.poll()
    assert not slack.messages(BOB)

    bob(service, "back")
    assert "not marked as away" in bob(service, "back").text
    service.poll()

    [dm] = slack.messages(BOB)
    assert shown([dm], pulls) == [asked, requested, merged, decided]
    order = ["Waiting on you: 1 review, 1 message", "Change C", "Change A", DECISION, "Change D"]
    assert sorted(order, key=dm.text.index) == order
    chatted.request_review("bob")
    service.poll()
    assert shown(slack.messages(BOB)[1:], pulls) == [chatted]


def test_an_absence_ends_by_itself_on_that_morning_in_place_of_the_morning_dm(
    service, slack, pulls
):
    bob(service, "settings morning 8am")
    bob(service, f"snooze {pulls[1].number}")
    assert "Friday 7 March 2025, 08:00" in bob(service, "away until Friday").text
    pulls[0].request_review("bob")
    for moment in ("2025-03-05 08:00Z", "2025-03-06 08:01Z", "2025-03-07 07:59Z"):
        service.poll_at(moment)
    assert not slack.messages(BOB)

    service.poll_at("2025-03-07 08:00Z")
    service.poll(after=120)
    [dm] = slack.messages(BOB)
    assert shown([dm], pulls) == pulls[:2]
    assert "The reminder you asked for" in dm.text

    service.poll_at("2025-03-10 08:00Z")
    assert len(slack.messages(BOB)) == 2


def test_after_downtime_the_dm_waits_for_the_first_poll(service, slack, pulls):
    bob(service, "away tomorrow")
    service.wait_until("2025-03-05 11:00Z")
    pulls[0].request_review("bob")
    service.boot()
    service.jobs.queue_due()
    service.send()
    service.poll()

    [dm] = slack.messages(BOB)
    assert shown([dm], pulls) == pulls[:1]


def test_nothing_grows_idle_during_a_long_absence_or_is_lost_by_extending_it(service, slack, pulls):
    pulls[0].request_review("bob")
    service.poll()
    bob(service, "away 1w")
    pulls[1].comment("alice", QUESTION)
    pulls[2].merge("carol")
    service.poll()
    bob(service, "away 4w")
    service.poll_at("2025-03-20 12:00Z")
    service.poll_at("2025-04-01 12:00Z")

    _, dm = slack.messages(BOB)
    assert "Waiting on you: 1 review, 1 message" in dm.text
    assert shown([dm], pulls) == pulls[:3]


def test_alerts_that_are_no_turn_are_told_unless_dealt_with(service, slack, repo, pulls):
    issue, seen = repo.issue("Crash", author="alice"), repo.issue("Typo", author="bob")
    bob(service, f"follow {pulls[0].number}")
    bob(service, "away")
    issue.assign("bob", by="alice")
    seen.comment("alice", "It is on the second page too.")
    pulls[0].comment("carol", "The cache never evicts its oldest entries.")
    pulls[1].comment("alice", "@bob this takes the lock that you warned of.")
    pulls[2].comment("alice", QUESTION)
    service.poll()
    seen.comment("bob", "I have seen that one as well.")
    pulls[1].merge("carol")
    pulls[3].merge("bob")
    service.poll()
    bob(service, f"mute {pulls[2].number}")
    bob(service, "back")

    [dm] = slack.messages(BOB)
    assert shown([dm], [issue, seen, *pulls]) == [issue, *pulls[:2]]
    assert "alice assigned it to you" in dm.text
    assert "alice mentioned you · merged" in dm.text


def test_an_older_request_is_linked_while_the_turn_is_elsewhere(service, slack, pulls):
    pulls[0].request_review("bob").to_draft()
    service.poll()
    bob(service, "away")
    bob(service, "back")

    dm = slack.messages(BOB)[-1]
    assert "Also asked of you, but not your turn" in dm.text
    assert shown([dm], pulls) == pulls[:1]


def test_an_alert_that_was_on_its_way_waits_too(service, slack, pulls):
    pulls[0].assign("bob", by="alice")
    service.wait(30)
    service.jobs.poll()
    bob(service, "away")
    assert not slack.messages(BOB)

    bob(service, "back")
    assert shown(slack.messages(BOB), pulls) == pulls[:1]


def test_a_flood_fits_one_message(service, slack, repo, pulls):
    bob(service, "away")
    for number in range(70):
        repo.pull(f"Review {number} " + "word " * 20, author="alice").request_review("bob")
        repo.pull(f"Merge {'xyz'[number % 3]}{number * 7919:x}", author="alice").merge("carol")
    service.poll()
    bob(service, "back")
    service.poll()

    [dm] = slack.messages(BOB)
    assert "Waiting on you: 70 reviews" in dm.text
    assert "Merged without you" in dm.text
    assert "shows your whole queue" in dm.text
    assert "The rest is on GitHub" not in dm.text


def test_access_is_decided_when_the_dm_is_sent(service, slack, github):
    secret = github.repo("acme/secret", private=True)
    asked, merged = secret.pull("Hush", author="alice"), secret.pull("Shush", author="alice")
    service.start(PEOPLE, subscription(repos="acme/secret"))
    bob(service, "away")
    asked.request_review("bob").assign("bob", by="alice")
    merged.merge("alice")
    service.poll()
    assert shown([bob(service, "catchup")], [asked, merged]) == [asked, merged]

    service.command("back", user=BOB)
    slack.leave(BOB, DEV)
    service.poll()

    [dm] = slack.messages(BOB)
    assert "Nothing waits on you" in dm.text
    assert not dm.links
    assert "secret" not in dm.text
    assert "without you" not in dm.text


def test_the_channels_filters_choose_what_was_settled(service, repo):
    kept, hidden = repo.pull("Kept", author="alice"), repo.pull("Hidden", author="alice")
    service.start(PEOPLE, subscription(filters=["-label:chore"]))
    kept.merge("carol")
    hidden.label("chore").merge("carol")
    service.poll()

    assert shown([bob(service, "catchup since monday")], [kept, hidden]) == [kept]


def test_a_crash_while_an_absence_ends_loses_and_repeats_nothing(service, slack, pulls):
    bob(service, "away 1h")
    pulls[0].assign("bob", by="alice")
    service.poll()
    service.wait(3600)
    for write in range(4):
        with pytest.raises(Crash), crash_before_write(write):
            service.jobs.queue_due()
    service.poll()

    [dm] = slack.messages(BOB)
    assert shown([dm], pulls) == pulls[:1]


def test_cards_settings_and_home_say_who_is_away(service, slack, repo):
    service.start(PEOPLE, subscription(live=["pulls"]))
    pull = repo.pull("Add a cache", author="alice").request_review("Bob")
    service.poll()

    bob(service, "away 20 March")
    assert "Bob is away until Thu 20 Mar" in service.command(str(pull.number)).text
    assert "Bob is away until Thu 20 Mar" in text(slack.messages(DEV))
    assert "You are away until Thu 20 Mar" in bob(service, "settings quiet 22-8").text
    assert "You are away until Thu 20 Mar" in slack.open_home(BOB).text

    bob(service, "back")
    assert "away" not in text([*slack.messages(DEV), slack.open_home(BOB)])


@pytest.mark.parametrize("config", [f'[people]\nbob = "{BOB}"\n', ""])
def test_claiming_a_colleagues_login_does_not_mark_them_away(service, repo, config):
    pull = repo.pull("Add a cache", author="alice").request_review("bob")
    service.start(config, subscription())
    if not config:
        bob(service, "link bob")
    service.command("link bob", user=CAROL)

    assert "board" not in service.command("away", user=CAROL).text
    assert "away" not in service.command(str(pull.number), user=ALICE).text


def test_a_mistake_changes_nothing(service, pulls):
    assert '"soonish" is not a day' in bob(service, "away soonish").text
    assert "away" not in bob(service, "settings").text
    bob(service, "away")
    assert "Nothing was changed" in bob(service, "back on friday").text
    assert "You are away" in bob(service, "settings").text


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_meanwhile_one_dm_links_all_that_is_still_asked(
    service, slack, pulls, seed
):
    chance = random.Random(seed)
    owed = set()
    bob(service, "away")
    for _ in range(14):
        pull = chance.choice(pulls)
        match chance.choice(["ask", "request", "approve", "restart"]):
            case "ask":
                pull.comment("alice", QUESTION)
                owed.add(pull.url)
            case "request":
                pull.request_review("bob")
                owed.add(pull.url)
            case "approve":
                pull.approve("bob")
                owed.discard(pull.url)
            case _:
                service.boot()
        service.poll(after=chance.choice([30, 7200]))
    bob(service, "back")
    service.poll()

    [dm] = slack.messages(BOB)
    assert {pull.url for pull in shown([dm], pulls)} == owed


def test_a_restored_backup_does_not_welcome_anyone_back_again(service, slack, pulls):
    bob(service, "away 1h")
    service.command("away 1w", user=CAROL)
    store = service.bot.store
    store.insert("is_backup", {"id": 1})
    service.wait(7200)

    assert backups.resume_after_restore(store)
    service.poll()
    assert not slack.messages(BOB)
    assert list(away_logins(service.bot)) == ["carol"]
