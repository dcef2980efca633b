"""Other organisations, guests, and a company's own server."""

import json

import pytest

from bot.times import DAY, MINUTE
from tests.fakes.slack import ADMIN, ALICE, BOB, DEV, GUEST, RANDOM, SECRET, STRANGER
from tests.slack.service import PEOPLE, subscription, text

SECRET_TITLE = "Acquire Zeppelin Corp"
PARTNERS_ONLY = {"filters": ["+label:partner"]}
ADMINS = f'admins = ["{ADMIN}"]'


def reveals(*shown):
    return "Zeppelin" in json.dumps([each.body for each in shown if each])


def share(slack, channel):
    slack.channels[channel].shared = True
    slack.event({"type": "channel_shared", "channel": channel})


@pytest.fixture
def vault(github, service):
    return github.repo("acme/vault", private=True)


@pytest.mark.parametrize("external", [False, True])
def test_a_shared_channel_gets_private_repositories_only_with_external(
    service, slack, repo, vault, external
):
    slack.channels[DEV].shared = True
    entry = subscription(repos="acme/*", digest="daily 09:00", live="live")
    service.start(ADMINS, entry + f"external = {json.dumps(external)}")
    pull = vault.pull(SECRET_TITLE)
    repo.pull("Open work")
    service.poll()
    service.poll(after=DAY)
    slack.mention(STRANGER, DEV, "acme/vault#1")
    unfurls = slack.paste(ALICE, DEV, pull.url)
    service.send()

    assert text(slack.messages(DEV)).count("Open work") == 2, "a card, and the digest"
    assert ("vault" in text(slack.messages(DEV))) == external
    assert reveals(*unfurls.values()) == external
    assert reveals(service.command("acme/vault#1", STRANGER)) == external
    assert reveals(service.command("acme/vault#1", BOB)), "our own people's views are their own"
    assert len(slack.messages(ADMIN)) == (0 if external else 1)


@pytest.mark.parametrize("change", ["the channel", "the repository"])
def test_it_pauses_when_either_changes_later_and_external_resumes_it(service, slack, repo, change):
    repo.private = change == "the channel"
    slack.channels[DEV].shared = change == "the repository"
    service.start("")
    service.command("subscribe acme/api live", ADMIN)
    service.poll()
    repo.private = True
    share(slack, DEV)
    repo.pull(SECRET_TITLE)
    service.poll()
    service.poll(after=DAY)

    assert not reveals(*slack.messages(DEV))
    [notice] = slack.messages(ADMIN)
    assert "subscribe acme/api external" in notice.text
    assert "paused" in service.command("list", ALICE).text

    service.command("subscribe acme/api external", ADMIN)
    service.poll(after=DAY)
    assert reveals(*slack.messages(DEV)), "the digest goes on from where it was paused"


def test_without_slacks_event_it_pauses_within_five_minutes(service, slack, vault):
    service.start(subscription(repos="acme/vault", live="live"))
    slack.channels[DEV].shared = True
    service.wait(5 * MINUTE)
    vault.pull(SECRET_TITLE)
    service.poll()
    assert not slack.messages(DEV)


def test_subscribing_in_a_shared_channel_takes_an_admin_and_the_word(service, slack, vault):
    slack.channels[DEV].shared = True
    service.start("")
    assert "external" in service.command("subscribe acme/vault", ADMIN).text
    assert "admin" in service.command("subscribe acme/vault external", ALICE).text
    assert "no subscriptions" in service.command("list").text
    assert "external" in service.command("subscribe acme/vault external", ADMIN).text
    assert "acme/vault" in service.command("list").text


def test_a_queued_digest_is_made_again_without_what_has_become_secret(service, slack, repo, vault):
    service.start(subscription(repos="acme/*", digest="daily 09:00"))
    vault.pull(SECRET_TITLE)
    repo.pull("Open work")
    slack.fail("chat.postMessage", 500, times=None, channel=DEV)
    service.poll(after=DAY)
    share(slack, DEV)
    slack.heal()
    service.retry()
    service.poll()

    [digest] = slack.messages(DEV)
    assert "Open work" in digest.text
    assert not reveals(digest)


@pytest.mark.parametrize(("user", "is_bound"), [(GUEST, True), (STRANGER, True), (BOB, False)])
def test_filters_are_a_boundary_for_guests_and_outsiders(service, slack, vault, user, is_bound):
    service.start(subscription(repos="acme/vault", **PARTNERS_ONLY))
    service.command("link me", user)
    secret = vault.pull(SECRET_TITLE, author="dave").request_review("me")
    vault.pull("Partner SDK", author="dave", labels=["partner"]).request_review("me")
    service.poll()
    typed = ("", "1", secret.url, "follow 1")
    views = {
        "alerts": slack.messages(user),
        "home": [slack.open_home(user)],
        "digest": slack.command(user, RANDOM, "digest"),
        "search": slack.command(user, RANDOM, "search acquire"),
        **{f"/pr {each}": slack.command(user, DEV, each) for each in typed},
    }

    assert {name for name, shown in views.items() if reveals(*shown) == is_bound} <= {
        "/pr follow 1"
    }
    assert (secret.url in views["/pr follow 1"][0].links) != is_bound
    assert "Partner SDK" in text(slack.messages(user))
    assert "Partner SDK" in service.command("2", user).text


@pytest.mark.parametrize(("channel", "is_bound"), [(DEV, True), (SECRET, False)])
def test_filters_bind_answers_in_a_channel_that_has_guests(
    service, slack, vault, channel, is_bound
):
    secret = vault.pull(SECRET_TITLE)
    service.start(subscription(channel, "acme/vault", **PARTNERS_ONLY))
    for typed in ("1", "search acquire"):
        slack.mention(ALICE, channel, typed)
    slack.click(ALICE, service.command("1", ALICE, channel), "Share")
    service.send()

    assert [reveals(each) for each in slack.messages(channel)].count(True) == (0 if is_bound else 2)
    assert reveals(*slack.paste(ALICE, channel, secret.url).values()) != is_bound


def test_a_subscription_from_its_public_days_does_not_widen_the_filter(service, slack, repo):
    service.start("")
    service.command("subscribe acme/api live", BOB)
    repo.private = True
    service.start(subscription(digest="daily 09:00", live="live", **PARTNERS_ONLY))
    repo.pull(SECRET_TITLE)
    service.poll()
    service.poll(after=DAY)
    assert not reveals(*slack.messages(DEV))


@pytest.mark.parametrize(
    "typed",
    [
        "subscribe acme/vault +label:legal",
        "subscribe acme/vault live",
        "unsubscribe acme/vault +label:partner",
        "unsubscribe acme/vault",
    ],
)
def test_only_an_admin_changes_a_private_subscription(service, vault, typed):
    service.start("")
    service.command("subscribe acme/vault +label:partner", ADMIN)
    before = service.command("list").text
    assert "Only an admin" in service.command(typed, BOB).text
    assert service.command("list").text == before
    service.command(typed, ADMIN)
    assert service.command("list").text != before


def test_what_someone_else_changed_pauses_when_it_turns_private(service, slack, repo):
    service.start("")
    service.command("subscribe acme/api +label:partner", ADMIN)
    service.command("subscribe acme/api live +label:legal", BOB)
    repo.private = True
    repo.pull(SECRET_TITLE, labels=["legal"])
    service.poll()

    assert not slack.messages(DEV)
    assert "turned private" in text(slack.messages(BOB))


@pytest.mark.parametrize("known_by", ["its address", "its links"])
def test_on_enterprise_server_public_means_members_and_subscribed_channels(
    service, slack, github, repo, monkeypatch, known_by
):
    environment = {"github_api_url": f"{github.url}/api/v3"}
    if known_by == "its links":
        environment = {}
        monkeypatch.setattr("tests.fakes.github.repos.WEB", "https://git.acme.test")
    github.repo("acme/payroll").pull(SECRET_TITLE)
    repo.pull("Open work")
    service.start(PEOPLE, subscription(), **environment)
    for typed in ("acme/payroll#1", "1"):
        slack.mention(ALICE, DEV, typed)
    service.send()

    assert reveals(service.command("acme/payroll#1", BOB))
    assert not reveals(service.command("acme/payroll#1", GUEST))
    assert not reveals(service.command("acme/payroll#1", STRANGER))
    [answer] = slack.messages(DEV)
    assert "Open work" in answer.text


@pytest.mark.parametrize(("channel", "is_told"), [(SECRET, True), (DEV, False)])
def test_a_diff_too_large_to_list_passes_path_filters_but_not_to_guests(
    service, slack, vault, channel, is_told
):
    service.start(subscription(channel, "acme/vault", live="live", filters=["+path:sdk/**"]))
    vault.pull(SECRET_TITLE, files=())
    service.poll()
    assert reveals(*slack.messages(channel)) == is_told
