"""Signing in proves a login, and opens what GitHub lets that login read."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.features.people.signing_in import sign_out_departed
from bot.github.batches import run_one
from bot.github.device_flow import web_url
from bot.github.personal import own_login
from bot.store import people
from bot.times import HOUR, MINUTE
from config.errors import Mistake
from tests.fakes.slack import ADMIN, ALICE, BOB, CAROL, DEV, RANDOM
from tests.slack.service import PEOPLE, links, subscription, text
from tests.slack.signed_in import ACTING, code_for, look_at_codes, sign_in

TITLE = "Rotate the signing key"


@pytest.fixture
def vault(github, repo):
    made = github.repo("acme/vault", private=True)
    made.roles = {"bob": "READ", "alice": "WRITE"}
    return made


@pytest.fixture
def pull(vault):
    return vault.pull(TITLE, author="dave")


@pytest.fixture(autouse=True)
def _started(service, pull):
    service.start(subscription(), subscription("#secret", "acme/vault"), **ACTING)


def sees(service, user):
    return TITLE in service.command("acme/vault#1", user).text


def test_the_answer_names_whoever_typed_the_code_and_links_them(service, slack, repo):
    sign_in(service, BOB, "Robert")
    asked = repo.pull().request_review("robert")
    service.poll()

    welcome, alert = slack.messages(BOB)
    assert "signed in to GitHub as robert" in welcome.text
    assert asked.url in alert.links
    assert not slack.messages(DEV)


def test_a_code_is_never_shown_in_a_thread(service, slack):
    slack.mention(BOB, DEV, "signin")
    service.send()

    assert not slack.messages(DEV)
    assert not [each for each in service.github.requests if "device" in each.path]


def test_a_code_that_is_typed_during_a_restart_still_signs_in(service, github):
    github.signins.approve(code_for(service, BOB), "bob")
    service.boot()
    look_at_codes(service)

    assert service.bot.login_of(BOB) == "bob"


def test_a_denial_and_an_expiry_are_each_explained_once(service, github, slack):
    github.signins.deny(code_for(service, BOB))
    code_for(service, CAROL)
    look_at_codes(service)
    look_at_codes(service, after=16 * MINUTE)
    look_at_codes(service)

    assert ["cancelled" in each.text for each in slack.messages(BOB)] == [True]
    assert ["expired" in each.text for each in slack.messages(CAROL)] == [True]


def test_github_is_asked_no_more_often_than_it_wants(service, github):
    github.signins.interval = 10
    code_for(service, BOB)
    began = github.now
    for _ in range(30):
        look_at_codes(service, after=1)

    assert [at - began for at in github.signins.asked_at] == [6, 12, 23]


def test_a_failure_while_waiting_does_not_end_the_sign_in(service, github):
    github.signins.approve(code_for(service, BOB), "bob")
    github.fail("drop")
    look_at_codes(service)
    look_at_codes(service)

    assert service.bot.login_of(BOB) == "bob"


def test_an_app_without_the_device_flow_is_named_as_the_cause(service, github):
    github.signins.is_enabled = False

    assert "Enable Device Flow" in service.command("signin").text


def test_a_sign_in_displaces_other_claims_and_keeps_them_out(service, slack):
    service.command("link bob", CAROL)
    sign_in(service, BOB, "bob")

    assert "your link to that login has ended" in text(slack.messages(CAROL))
    assert "Someone has signed in as bob" in service.command("link bob", CAROL).text
    assert people.links(service.bot.store) == [(BOB, "bob", "verified")]


def test_a_reader_sees_a_private_repository_and_to_others_it_does_not_exist(service):
    service.command("link bob", BOB)
    assert not sees(service, BOB)
    sign_in(service, BOB, "bob")
    sign_in(service, CAROL, "carol")

    assert sees(service, BOB)
    hidden, absent = (service.command(f"acme/{name}#1", CAROL).text for name in ("vault", "attic"))
    assert hidden.replace("vault", "attic") == absent


def test_a_reader_cannot_share_it_with_a_channel(service, slack):
    sign_in(service, BOB, "bob")
    slack.mention(BOB, DEV, "acme/vault#1")
    slack.click(BOB, service.command("acme/vault#1", BOB), "Share", DEV)
    service.send()

    assert TITLE not in text(slack.messages(DEV))


def test_access_that_github_takes_away_ends_within_ten_minutes(service, vault):
    sign_in(service, BOB, "bob")
    assert sees(service, BOB)
    del vault.roles["bob"]
    service.wait(10 * MINUTE)

    assert not sees(service, BOB)


def test_an_alert_waits_while_github_cannot_say_who_may_read(service, github, slack, pull):
    sign_in(service, BOB, "bob")
    github.fail("drop", times=99, when=lambda request: request.mentions("viewerPermission"))
    pull.request_review("bob")
    service.poll()
    assert pull.url not in links(slack.messages(BOB))

    github.heal()
    service.poll(after=MINUTE)
    service.retry()
    assert pull.url in links(slack.messages(BOB))


def test_a_writer_may_subscribe_a_private_repository_and_a_reader_may_not(service, slack, pull):
    sign_in(service, ALICE, "alice")
    sign_in(service, BOB, "bob")

    assert "write access" in service.command("subscribe acme/vault", BOB, RANDOM).text
    assert "Only an admin" in service.command("subscribe acme/vault external", ALICE, RANDOM).text
    service.command("subscribe acme/vault digest:off live", ALICE, RANDOM)
    service.poll()
    pull.comment("Tomorrow at noon.")
    service.poll()
    assert "Tomorrow at noon." in text(slack.messages(RANDOM))

    assert "Only an admin" in service.command("unsubscribe acme/vault", BOB, RANDOM).text
    service.command("unsubscribe acme/vault", ALICE, RANDOM)
    assert "acme/vault" not in service.command("list", ADMIN, RANDOM).text


@pytest.mark.parametrize(("user", "follows"), [(ALICE, False), (ADMIN, True)])
def test_a_writers_subscription_opens_no_other_of_that_name(service, github, vault, user, follows):
    service.boot(subscription())
    sign_in(service, ALICE, "alice")
    service.command("subscribe acme/vault digest:off live", user, RANDOM)
    service.poll()
    vault.rename("acme/old-vault")
    successor = github.repo("acme/vault", private=True)
    service.poll(after=2 * MINUTE)
    successor.pull("Plan the layoffs")
    service.poll(after=2 * MINUTE)

    assert ("layoffs" in text(service.slack.messages(RANDOM))) == follows
    assert ("layoffs" in service.command("acme/vault#1", ALICE, RANDOM).text) == follows
    assert ("paused" in service.command("list", ALICE, RANDOM).text) != follows


def test_a_readers_private_text_is_on_no_surface_of_others(service, slack, pull):
    sign_in(service, BOB, "bob")
    pull.request_review("bob")
    service.poll()
    assert TITLE in service.command("acme/vault#1", BOB, RANDOM).text

    for words in ("board", "digest", "search signing", "stats", "shipped", "acme/vault#1"):
        slack.mention(BOB, RANDOM, words)
        for answer in slack.command(BOB, RANDOM, words):
            if "Share" in answer.buttons:
                slack.click(BOB, answer, "Share")
    service.send()
    unfurls = [*slack.paste(BOB, RANDOM, pull.url), *slack.paste(BOB, None, pull.url)]
    asked = [service.command(words, CAROL, RANDOM) for words in ("queue bob", "catchup 1d")]

    assert not unfurls and TITLE not in text([*slack.messages(RANDOM), *asked])


def test_home_offers_to_sign_in_and_loses_what_a_signout_closes(service, slack, pull):
    service.boot(PEOPLE, subscription("#secret", "acme/vault"))
    pull.request_review("bob")
    service.poll()
    assert "Sign in" in slack.open_home(BOB).buttons
    sign_in(service, BOB, "bob")
    home = slack.open_home(BOB)
    assert TITLE in home.text and "bob (signed in)" in home.text and "Sign in" not in home.buttons

    assert "still get the alerts of bob" in service.command("signout", BOB).text

    assert TITLE not in slack.homes[BOB].text and "bob (from the config)" in slack.homes[BOB].text


def test_after_a_double_click_the_first_code_works_too(service, github):
    first = code_for(service, BOB)
    code_for(service, BOB)
    github.signins.approve(first, "bob")
    look_at_codes(service)
    assert service.bot.login_of(BOB) == "bob"


def test_a_code_that_is_about_to_expire_is_not_given_again(service):
    first = code_for(service, BOB)
    service.wait(14 * MINUTE)
    assert code_for(service, BOB) != first


def test_signing_in_as_another_revokes_the_first(service, github):
    sign_in(service, BOB, "bob")
    sign_in(service, BOB, "carol")
    assert sorted(github.signins.live_tokens) == sorted(github.signins.handed_out[2:])


@pytest.mark.parametrize(
    ("api", "web"),
    [
        ("https://api.github.com", "https://github.com"),
        ("https://api.acme.ghe.com/", "https://acme.ghe.com"),
        ("https://git.acme.example:8443/api/v3", "https://git.acme.example:8443"),
        ("https://api.acme.example/api/v3", "https://api.acme.example"),
    ],
)
def test_the_host_to_sign_in_at_follows_from_the_api(api, web):
    assert web_url(api) == web


def test_requests_at_once_renew_an_expired_token_once(service, github):
    sign_in(service, BOB, "bob")
    for _ in range(2):
        service.wait(9 * HOUR)
        service.boot()
        clients = [service.bot.keyring.client(BOB) for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            logins = list(pool.map(lambda client: run_one(client, own_login()), clients))
        assert logins == ["bob"] * 4

    assert len(github.signins.handed_out) == 2 * 3


def test_a_revoked_sign_in_opens_nothing(service, github):
    sign_in(service, BOB, "bob")
    github.signins.revoke("bob")

    assert not sees(service, BOB)
    assert service.bot.login_of(BOB) is None


def test_signing_out_erases_and_revokes(service, github):
    sign_in(service, BOB, "bob")
    assert sees(service, BOB)

    assert "Signed out" in service.command("signout", BOB).text
    assert not sees(service, BOB)
    assert not github.signins.live_tokens
    assert not people.links(service.bot.store)


@pytest.mark.parametrize("is_announced", [True, False])
def test_a_deactivated_account_is_signed_out(service, github, slack, is_announced):
    sign_in(service, BOB, "bob")
    slack.add_person(BOB, deleted=True)
    if is_announced:
        slack.event({"type": "user_change", "user": {"id": BOB, "deleted": True}})
    else:
        service.wait(HOUR)
        sign_out_departed(service.bot)

    assert service.bot.login_of(BOB) is None
    assert not github.signins.live_tokens


def test_no_token_is_in_a_file_a_log_or_slack(service, github, slack, tmp_path, caplog):
    caplog.set_level("DEBUG", "bot")
    sign_in(service, BOB, "bob")
    service.wait(9 * HOUR)
    assert sees(service, BOB)

    files = b"".join(path.read_bytes() for path in tmp_path.glob("pullbrief.db*"))
    said = caplog.text + json.dumps([each.body for each in slack.messages(BOB)])
    tokens = github.signins.handed_out
    assert len(tokens) == 4
    assert [token for token in tokens if token in said or token.encode() in files] == []


def test_a_lost_secret_only_means_signing_in_again(service):
    sign_in(service, BOB, "bob")
    service.boot(pullbrief_secret="another text, just as random")
    assert not sees(service, BOB)

    sign_in(service, BOB, "bob")
    assert sees(service, BOB)


def test_without_the_client_id_a_stored_sign_in_opens_nothing(service):
    sign_in(service, BOB, "bob")
    service.boot(github_app_client_id="")

    assert not sees(service, BOB)
    assert "Linked to carol" in service.command("signin carol", CAROL).text


def test_the_service_does_not_start_sign_in_without_a_secret(service):
    with pytest.raises(Mistake, match="PULLBRIEF_SECRET"):
        service.boot(pullbrief_secret="short")
