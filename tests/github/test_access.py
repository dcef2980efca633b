"""Narrow tokens, Enterprise Server and GitHub Apps."""

from math import inf

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.times import MINUTE
from config.errors import Mistake


@pytest.fixture
def pull(github):
    pull = github.repo().pull().set_checks("SUCCESS")
    pull.request_review("bob").request_review("acme/backend").comment(body="Kept")
    return pull


@pytest.fixture(scope="module")
def key():
    private = rsa.generate_private_key(65537, 2048)
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL
    return private.private_bytes(pem, form, serialization.NoEncryption()).decode()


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
