"""`init` and `doctor` with a GitHub App, sign-in and a webhook."""

from io import StringIO
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from dotenv import dotenv_values

from bot.github.apps import new_app_link
from bot.github.device_flow import web_url
from bot.model.signins import Tokens
from bot.signins.sealing import seal
from bot.store import signins
from bot.store.database import Store
from tests.fakes.github.faults import as_json
from tests.fakes.github.signins import CLIENT_ID
from tests.fakes.slack import ALICE, BOB

SECRET = "a long text that nobody could guess"
WRITES = ("actions", "contents", "deployments", "issues", "merge_queues", "pull_requests")
REST = ("acme/api", "dev", "n", "")
"""The answers after GitHub's."""


@pytest.fixture
def app(github, pull, slack, key, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    Path("our app.pem").write_text(key)
    github.installations = ["acme"]
    return github.app


@pytest.fixture
def init(app, pullbrief, monkeypatch):
    """Answers at a terminal."""
    keyboard = type("Keyboard", (StringIO,), {"isatty": lambda self: True})
    monkeypatch.setattr("tests.terminal.conftest.StringIO", keyboard)
    return lambda *answers: pullbrief("init", typed="".join(f"{each}\n" for each in answers))


@pytest.fixture
def doctor(app, pullbrief, monkeypatch):
    """Gives the lines that are not "ok", of an App that may act."""
    app.permissions |= dict.fromkeys(WRITES, "write")
    sound = {
        "GITHUB_APP_ID": "7",
        "GITHUB_APP_PRIVATE_KEY": "our app.pem",
        "GITHUB_APP_CLIENT_ID": CLIENT_ID,
        "PULLBRIEF_SECRET": SECRET,
    }

    def examine(**changes):
        for name, value in (sound | changes).items():
            monkeypatch.setenv(name, value)
        ran = pullbrief("doctor")
        found = [row for row in ran.out.splitlines() if row.startswith(("warn", "FAIL"))]
        assert ran.code == ("FAIL" in ran.out) and SECRET not in ran.out
        return found

    return examine


def form_of(ran):
    (link,) = (urlsplit(word) for word in ran.out.split() if "/apps/new" in word)
    return link.path, dict(parse_qsl(link.query))


def test_an_app_that_only_reads_asks_for_no_write_permission(init, pullbrief):
    ran = init("", "Acme", "n", "7", "our\\ app.pem", *REST)
    path, form = form_of(ran)
    assert ran.code == 0 and path == "/organizations/acme/settings/apps/new"
    assert "write" not in form.values() and form["checks"] == form["members"] == "read"
    assert (form["public"], form["webhook_active"]) == ("false", "false")
    saved = dotenv_values(".env")
    assert saved["GITHUB_APP_ID"] == "7"
    assert saved["GITHUB_APP_PRIVATE_KEY"] == str(Path("our app.pem").absolute())
    assert "PULLBRIEF_SECRET" not in saved and "Device Flow" not in ran.out
    assert pullbrief("doctor").out.endswith("All is well.\n")


def test_an_app_that_acts_gets_its_client_id_and_a_secret(app, init, pullbrief):
    app.permissions |= dict.fromkeys(WRITES, "write")
    ran = init("y", "", "y", "App ID: 7", "'our app.pem'", "", *REST)
    path, form = form_of(ran)
    assert ran.code == 0 and path == "/settings/apps/new" and "members" not in form
    assert tuple(name for name in form if form[name] == "write") == WRITES
    saved = dotenv_values(".env")
    assert saved["GITHUB_APP_CLIENT_ID"] == CLIENT_ID and len(saved["PULLBRIEF_SECRET"]) == 64
    assert saved["PULLBRIEF_SECRET"] not in ran.out
    assert "Enable Device Flow" in ran.out and "/pr signin" in ran.out
    assert pullbrief("doctor").out.endswith("All is well.\n")
    assert init(*REST).code == 0 and dotenv_values(".env") == saved


@pytest.mark.parametrize(
    ("api", "site"),
    [
        ("https://api.github.com", "https://github.com"),
        ("https://git.acme.test:8443/api/v3", "https://git.acme.test:8443"),
        ("https://api.acme.ghe.com", "https://acme.ghe.com"),
    ],
)
def test_the_link_leads_to_the_github_in_use_with_a_name_that_fits(api, site):
    link = new_app_link(web_url(api), "o" * 39, acting=False)
    assert link.startswith(f"{site}/organizations/{'o' * 39}/settings/apps/new?")
    assert len(dict(parse_qsl(urlsplit(link).query))["name"]) == 34


def test_each_slip_with_an_app_is_explained_and_asked_again(github, init):
    Path("empty.pem").write_text("nothing")
    github.fail(lambda _: as_json(401, {"message": "A JSON web token could not be decoded"}))
    ids = ("Iv23liAbCdEf", github.token, "8")
    keys = ("key.txt", "~nobody-at-all/gone.pem", "empty.pem", "our app.pem")
    client_ids = ("7", "0a" * 20, "Iv1.other", CLIENT_ID)
    ran = init("y", "acme", "y", *ids, *keys, "7", "our app.pem", *client_ids, *REST)
    causes = (
        *("is the Client ID", "no App ID", "ends in .pem", "Cannot read", "no private key"),
        *("belong together", "be the App ID", "client secret", f"which is {CLIENT_ID}"),
    )
    assert ran.code == 0 and github.token not in ran.err
    assert all(cause in row for cause, row in zip(causes, ran.err.splitlines(), strict=True))


def test_init_waits_for_the_device_flow_and_the_installation_and_can_be_resumed(github, init):
    github.installations, github.signins.is_enabled = [], False
    ran = init("y", "acme", "y", "7", "our app.pem", "", "y", "n", "y", "n")
    assert ran.code == 1 and ran.err.count("Enable Device Flow") == 2
    assert ran.out.count("https://github.com/apps/pullbrief-acme/installations/new") == 2
    github.installations, github.signins.is_enabled = ["acme"], True
    assert init(*REST).code == 0


def test_acting_can_be_added_later_and_names_the_permissions_to_add(init):
    init("y", "acme", "n", "7", "our app.pem", *REST)
    ran = init("y", "", *REST)
    assert ran.code == 0 and dotenv_values(".env")["GITHUB_APP_CLIENT_ID"] == CLIENT_ID
    assert "Contents (write, for merging)" in ran.out and "pullbrief-acme/permissions" in ran.out


@pytest.mark.parametrize(("in_file", "code"), [(SECRET, 0), ("short", 2)])
def test_a_secret_that_exists_is_never_replaced(init, monkeypatch, in_file, code):
    Path(".env").write_text(f"PULLBRIEF_SECRET={in_file}\n")
    assert init("y", "acme", "y", "7", "our app.pem", "", *REST).code == code
    monkeypatch.setenv("PULLBRIEF_SECRET", f"another {SECRET}")
    init(*["y"] * 5)
    assert dotenv_values(".env")["PULLBRIEF_SECRET"] == in_file


def test_a_script_with_an_app_is_asked_nothing_about_github(app, pullbrief):
    Path(".env").write_text("GITHUB_APP_ID=7\nGITHUB_APP_PRIVATE_KEY='our app.pem'\n")
    assert pullbrief("init", typed="acme/api\ndev\nn\n").code == 0


def test_a_sound_app_has_no_finding(doctor):
    assert doctor(GITHUB_WEBHOOK_SECRET=SECRET, PORT="8080") == []


def test_a_permission_that_is_not_accepted_is_told_from_one_that_is_not_asked_for(app, doctor):
    app.accepted["acme"] = app.permissions | {"contents": "read"}
    del app.permissions["checks"], app.accepted["acme"]["checks"]
    unaccepted, unasked = doctor()
    assert "Contents (write" in unaccepted and "/settings/installations/1" in unaccepted
    assert "Checks (read" in unasked and "Contents" not in unasked
    assert doctor(GITHUB_APP_CLIENT_ID="") == [unasked]


def test_each_installation_is_judged_by_itself(github, app, doctor):
    github.installations = ["acme", "alice", "labs"]
    app.people, app.suspended = {"alice"}, {"labs"}
    app.accepted["alice"] = {k: v for k, v in app.permissions.items() if k != "members"}
    (finding,) = doctor()
    assert "On labs, the App is suspended" in finding


@pytest.mark.parametrize(
    ("changes", "verdict", "cause"),
    [
        ({"GITHUB_APP_CLIENT_ID": "7"}, "FAIL", "cannot be the App ID"),
        ({"GITHUB_APP_CLIENT_ID": "Iv1.other"}, "FAIL", "not this App's"),
        ({"PULLBRIEF_SECRET": ""}, "FAIL", "none is set"),
        ({"PULLBRIEF_SECRET": "tiny"}, "FAIL", "20 or more"),
        ({"GITHUB_WEBHOOK_SECRET": SECRET}, "FAIL", "PORT is not"),
        ({"GITHUB_WEBHOOK_SECRET": SECRET, "PORT": "http"}, "FAIL", "Give a number"),
        ({"GITHUB_WEBHOOK_SECRET": "tiny", "PORT": "8080"}, "warn", "short enough to guess"),
    ],
)
def test_each_wrong_variable_is_one_finding(doctor, changes, verdict, cause):
    (finding,) = doctor(**changes)
    assert finding.startswith(verdict) and cause in finding


def test_a_device_flow_that_is_off_is_a_failure(github, doctor):
    github.signins.is_enabled = False
    (finding,) = doctor()
    assert finding.startswith("FAIL") and "Enable Device Flow" in finding


def test_an_unknown_client_id_is_found_where_the_server_does_not_name_the_apps(app, doctor):
    app.client_id = None
    assert doctor() == []
    assert "knows no App" in doctor(GITHUB_APP_CLIENT_ID="Iv1.other")[0]


def test_sign_ins_that_the_secret_does_not_open_are_counted(doctor):
    store = Store(Path("pullbrief.db"))
    for user, secret in ((ALICE, SECRET), (BOB, "the one before")):
        signins.save(store, user, "login", seal(secret, user, Tokens("ghu_1", "ghr_1")))
    store.close()
    (finding,) = doctor()
    assert "does not open 1 of 2 stored sign-ins" in finding
