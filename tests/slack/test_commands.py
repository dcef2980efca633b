"""Lookups, digests and search as commands, and what is answered to anything else."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from bot.features.lookup.allowance import FETCHES_AN_HOUR
from bot.store import subscriptions
from bot.times import DAY, HOUR
from handlers.slack.request import as_typed
from tests.fakes.slack import ALICE, BOB, DEV, RANDOM, eventually
from tests.slack.service import shown, subscription


@pytest.fixture
def pull(service, repo):
    made = repo.pull("Add a cache", number=10566)
    made.comment("bob", "The eviction order breaks socket.io clients under load.")
    service.start(subscription())
    return made


def test_every_form_of_reference_is_answered_from_the_store(service, github, pull):
    asked = len(github.requests)
    forms = ("10566", "#10566", "API#10566", "acme/api#10566", f"{pull.url}/files?w=1&x=2")
    for typed in forms:
        card = service.command(typed)
        assert pull.url in card.links
        assert card.only_for == ALICE

    assert len(github.requests) == asked


def test_commands_are_understood_as_people_type_them(service, pull):
    for typed in (
        "10566 please",
        "api 10566",
        "/pr *PR10566*",
        "\u200bＤｉｇｅｓｔ Since yesterday.",
        "`digest` please",
        "Search: eviction author: bob repo: API.",
        "Please follow acme/api 10566.",
    ):
        assert shown([service.command(typed)], [pull]), typed


def test_a_closing_full_stop_is_no_part_of_a_subscription(service, pull):
    service.command("Subscribe to acme/api.", channel=RANDOM)
    service.command('subscribe acme/api -label:"etc." +label:bug.', channel=RANDOM)

    [made] = subscriptions.of_channel(service.bot.store, RANDOM)
    assert (made.pattern, made.filter_words) == ("acme/api", ("-label:etc.", "+label:bug"))


def test_a_bare_number_means_the_open_one_with_the_others_a_click_away(service, slack, github):
    closed, opened = github.repo("labs/one").pull().close(), github.repo("labs/two").issue()
    service.start(subscription(repos="labs/*"))
    card = service.command("1")

    assert shown([card], [closed, opened]) == [opened]
    assert shown(slack.click(ALICE, card, "labs/one#1"), [closed, opened]) == [closed]


def test_a_lookup_elsewhere_is_fetched_when_old_and_stays_out_of_search(service, github, pull):
    other = github.repo("other/tool").issue("Zeppelins crash")
    service.command("other/tool#1")
    other.rename("Zeppelins land")
    assert "crash" in service.command("other/tool#1").text

    service.wait(61)
    assert "land" in service.command("other/tool#1").text
    assert other.url not in service.command("search zeppelins", channel=RANDOM).links


def test_each_person_has_thirty_fetches_an_hour(service, github, pull):
    other = github.repo("other/tool").issue()
    for number in range(FETCHES_AN_HOUR):
        service.command(f"other/tool#{number + 2}")

    assert other.url not in service.command("other/tool#1").links
    assert pull.url in service.command("10566").links
    assert other.url in service.command("other/tool#1", BOB).links
    service.wait(HOUR)
    assert other.url in service.command("other/tool#1").links


def test_a_card_says_since_when_its_repository_has_not_synced(service, github, pull):
    assert "synced" not in service.command("10566").text
    github.token = "another"
    service.poll(after=HOUR)

    assert "synced since" in service.command("10566").text


def test_digest_covers_the_time_asked_for(service, repo, pull):
    service.wait(3 * DAY)
    fresh = repo.issue()
    service.poll()

    assert shown([service.command("digest")], repo.threads) == [fresh]
    assert shown([service.command("digest 7d")], repo.threads) == [pull, fresh]


def test_search_gives_the_matching_line_and_its_link(service, repo, pull):
    issue = repo.issue("缓存失效 in C++", author="dave", body="Eviction is wrong.").close()
    service.poll()
    found = service.command("search eviction order")
    assert "breaks socket.io clients" in found.text
    assert pull.comments[0].url in found.links

    for words, threads in {
        "eviction": [pull, issue],
        "eviction is:open": [pull],
        "eviction author:dave": [issue],
        "eviction repo:web": [],
        "失效": [issue],
        "c++": [issue],
        'order" OR (': [],
    }.items():
        assert shown([service.command(f"search {words}")], repo.threads) == threads


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("search <http://socket.io|socket.io> &amp;lt;", "search socket.io &lt;"),
        ("<https://github.com/a/b/pull/1|my change>", "https://github.com/a/b/pull/1"),
        ("<#C0DEV|10566>", "#10566"),
        ("people a=<@U0BOB|bob> b=<mailto:b@c.de|b@c.de>", "people a=@U0BOB b=b@c.de"),
    ],
)
def test_slacks_own_markup_is_undone(sent, typed):
    assert as_typed(sent) == typed


def test_anything_else_gets_a_helpful_sentence(service, pull):
    for typed, hint in {
        "subscibe acme/api": "/pr subscribe acme/api",
        "serach cache": "/pr search cache",
        "folow 10566": "/pr follow 10566",
        "?": "/pr subscribe",
        f"search cache author:@{BOB}": "without the @",
        "signin": "/pr link",
        "zzz": "/pr help",
        "99": "acme/api",
        "0": "number",
        "9" * 30: "number",
        "web#1": "owner/name#1",
        "digest soon": "7d",
        "digest 2099-01-01": "7d",
        "search": "words",
        "mute": "/pr mute 10566",
        "x" * 4001: "4,000",
    }.items():
        assert hint in service.command(typed).text


def test_the_command_can_have_another_name(service, slack, pull):
    service.start('command = "/gh"', subscription())
    [guide] = slack.command(ALICE, DEV, "help", name="/gh")

    assert "/gh subscribe" in guide.text
    assert "/pr" not in guide.text


def test_twenty_commands_are_acknowledged_while_github_keeps_them_waiting(
    service, slack, github, pull, monkeypatch
):
    monkeypatch.setattr("handlers.slack.replying.INLINE_SECONDS", 0.01)
    other = github.repo("other/tool")
    issues, release = [other.issue() for _ in range(20)], Event()
    github.meanwhile(release.wait)
    with ThreadPoolExecutor(20) as people:
        answers = people.map(service.command, [f"other/tool#{issue.number}" for issue in issues])
        try:
            eventually(lambda: slack.acknowledged == 20)
        finally:
            release.set()

    assert [answer.links[0] for answer in answers] == [issue.url for issue in issues]


def test_an_answer_that_slack_refuses_comes_in_a_plainer_form(service, slack, pull):
    card = service.command("10566")
    slack.fail("response_url", 400)
    [answer] = slack.click(ALICE, card, "Follow")

    assert not answer.body["blocks"]
    assert pull.url in answer.links
