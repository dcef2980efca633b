"""Narrow tokens, Enterprise Server and GitHub Apps."""

from math import inf

import pytest

from bot.times import MINUTE, iso
from config.errors import Mistake
from tests.fakes.github.faults import RULES, as_json, forbidden

ADVICE = {
    "saml": "SAML single sign-on",
    "ip": "IP allow list",
    "lifetime": "lifetime to 90 days",
    "classic": "forbids classic tokens",
}


@pytest.fixture
def pull(github):
    pull = github.repo().pull().set_checks("SUCCESS")
    pull.request_review("bob").request_review("acme/backend").comment(body="Kept")
    return pull


@pytest.fixture
def app(github, mirror, key):
    github.installations = ["acme", "labs"]
    return mirror.restart(github_token="", github_app_id="7", github_app_private_key=key)


def test_a_token_that_cannot_read_checks_gives_the_rest_and_says_so_once(
    github, pull, mirror, caplog
):
    github.scopes, github.denied = None, {"statusCheckRollup"}
    mirror.sync()
    mirror.restart().sync()
    assert mirror.texts(pull) == ["Kept"] and mirror.thread(pull).checks is None
    assert caplog.text.count("Checks are left out") == 1


def test_a_token_that_cannot_read_teams_gives_the_rest_and_says_so_once(
    github, pull, mirror, caplog
):
    github.scopes = "repo"
    mirror.sync()
    mirror.restart().sync()
    assert (mirror.thread(pull).requested, mirror.thread(pull).checks) == (("bob",), "passing")
    assert caplog.text.count("Teams are left out") == 1


def test_checks_denied_in_one_repository_are_still_read_in_another(github, pull, mirror):
    closed_off = github.repo("acme/private").pull()
    github.denied = {(closed_off.id, "statusCheckRollup")}
    mirror.settle("acme/*")
    mirror.sync("acme/*")
    assert mirror.thread(pull).checks == "passing"


def test_a_token_that_cannot_read_issues_is_told_which_permission_it_needs(github, pull, mirror):
    github.denied = {"issues"}
    assert "may not read its issues" in mirror.try_sync()["acme/api"]
    assert len(github.requests) == 1


def test_an_older_enterprise_server_gives_what_it_has(github, pull, mirror):
    github.limit, github.without = 0, ("statusCheckRollup", "totalCommentsCount")
    mirror.subscribe()
    assert mirror.poll() == mirror.poll(after=5 * MINUTE) == {}
    assert mirror.texts(pull) == ["Kept"] and mirror.thread(pull).url == pull.url


@pytest.mark.parametrize("path", ["", "/", "/api", "/api/v3/", "/api/graphql"])
def test_an_enterprise_server_is_found_from_any_of_its_addresses(github, pull, mirror, path):
    mirror.restart(github_api_url=github.url + path).sync()
    assert {request.path for request in github.requests} == {"/api/graphql"}


def test_an_app_reads_each_owner_through_its_own_installation(github, app):
    pulls = [github.repo(name, private=True).pull() for name in ("acme/api", "labs/toy")]
    app.sync("acme/api", "labs/*")
    assert all(map(app.thread, pulls))
    assert {r.token for r in github.requests if r.query} == {"ghs_for_acme", "ghs_for_labs"}


def test_an_owner_without_the_app_holds_up_no_other(github, pull, app):
    assert app.try_sync("other/api", "acme/api") == {
        "other/api": "The GitHub App is not installed on other. Install it there."
    }
    assert app.thread(pull)


def test_a_new_installation_is_noticed_without_a_restart(github, app):
    pull = github.repo("other/api").pull()
    assert app.try_sync("other/api")
    github.installations.append("other")
    github.advance(2 * MINUTE)
    app.sync("other/api")
    assert app.thread(pull)


@pytest.mark.parametrize("kind", [502, "drop", "cut", "empty"])
def test_a_fault_while_the_app_gets_its_token_is_retried(github, pull, app, kind):
    github.fail(kind, when=lambda request: request.path.endswith("access_tokens"))
    app.sync()
    assert app.thread(pull)


def test_the_last_list_of_installations_serves_while_github_gives_none(github, pull, app):
    app.sync()
    github.fail("cut", inf, when=lambda request: "installations" in request.path)
    github.advance(2 * MINUTE)
    assert app.try_sync() == {}


def test_an_apps_key_may_be_a_file_or_one_line(github, pull, app, key, tmp_path):
    (tmp_path / "app.pem").write_text(key)
    for given in ("app.pem", key.replace("\n", "\\n")):
        assert app.restart(github_app_id="7", github_app_private_key=given).try_sync() == {}


def test_a_key_that_is_none_is_named(app):
    with pytest.raises(Mistake, match="GITHUB_APP_PRIVATE_KEY is not a private key"):
        app.restart(github_app_id="7", github_app_private_key="hello").sync()


@pytest.mark.parametrize("status", [401, 403])
def test_an_apps_new_token_is_tried_until_github_knows_it(github, pull, app, status):
    known_at = github.now + 30
    github.fail(status, inf, when=lambda request: request.query and github.now < known_at)
    app.sync()
    assert app.thread(pull)
    assert sum(request.path.endswith("access_tokens") for request in github.requests) == 1


def test_an_apps_token_that_stays_refused_is_named_and_waited_for_once(github, pull, app):
    github.fail(401, inf, when=lambda request: request.query)
    assert "refused GITHUB_APP_ID" in app.try_sync()["acme/api"]
    github.requests.clear()
    assert app.try_sync() and len(github.requests) == 1


def test_a_refused_personal_token_is_not_tried_again(github, pull, mirror):
    github.fail(401)
    assert "refused GITHUB_TOKEN" in mirror.try_sync()["acme/api"]
    assert len(github.requests) == 1


@pytest.mark.parametrize("rule", RULES)
def test_an_organizations_rule_is_named_and_no_permission_is_blamed(github, pull, mirror, rule):
    github.fail(forbidden(RULES[rule]), inf)
    problem = mirror.try_sync()["acme/api"]
    assert ADVICE[rule] in problem and "Contents" not in problem and "192.0.2.7" not in problem


def test_a_rule_that_fails_a_whole_query_is_named_too(github, pull, mirror):
    refusal = as_json(200, {"errors": [{"type": "FORBIDDEN", "message": RULES["ip"]}]})
    github.fail(lambda answer: refusal, inf)
    problem = mirror.try_sync()["acme/api"]
    assert ADVICE["ip"] in problem and "192.0.2.7" not in problem


@pytest.mark.parametrize("path", ["installations?", "access_tokens", "graphql"])
def test_an_ip_allow_list_is_named_at_each_step_of_an_app(github, pull, app, path):
    refusal = as_json(403, {"message": RULES["ip"]})
    github.fail(lambda answer: refusal, when=lambda request: path in request.path)
    assert ADVICE["ip"] in app.try_sync()["acme/api"]


@pytest.mark.parametrize(("kind", "advice"), [(407, "HTTPS_PROXY"), ("firewall", "proxy or fire")])
def test_a_refusal_on_the_way_is_not_put_down_to_github(github, pull, mirror, kind, advice):
    github.fail(kind)
    assert advice in mirror.try_sync()["acme/api"]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("2099-10-04 11:29:00 UTC", "2099-10-04T11:29:00Z"),
        ("2099-02-06 07:42:23 +0100", "2099-02-06T06:42:23Z"),
        ("soon", None),
        (None, None),
    ],
)
def test_a_tokens_expiry_is_read_from_any_reply(github, pull, mirror, header, expected):
    github.token_expires = header
    mirror.sync()
    at = mirror.bot.github.token_expires_at()
    assert (at and iso(at)) == expected


def test_the_present_is_not_taken_for_an_expiry(github, pull, mirror):
    github.token_expires = iso(github.now).replace("T", " ").replace("Z", " UTC")
    mirror.sync()
    assert mirror.bot.github.token_expires_at() is None


def test_an_apps_tokens_do_not_count_as_expiring(github, pull, app):
    github.token_expires = "2099-10-04 11:29:00 UTC"
    app.sync()
    assert app.bot.github.token_expires_at() is None
