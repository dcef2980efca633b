from importlib.resources import files

import pytest

from config.environment import Environment, load_environment
from config.errors import Mistake
from config.loading import load_settings, parse_settings

CLEAN = '[[subscriptions]]\nchannel = "#dev"\nrepos = ["acme/api"]\ndigest = "weekdays 09:00"\n'


def saved(tmp_path, content):
    path = tmp_path / "saved.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(Environment(pullbrief_config=str(path)))


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.upper(),
        CLEAN.replace("acme/api", "https://github.com/Acme/API/pulls?q=is:open"),
        CLEAN.replace("acme/api", "git@github.com:acme/api.git"),
        CLEAN.replace('["acme/api"]', '" acme/api/ "'),
        CLEAN.replace("#dev", "Dev"),
        CLEAN.replace("weekdays 09:00", "Mon-Fri at 9am"),
        CLEAN.replace("[[subscriptions]]", "[subscriptions]"),
        CLEAN.replace('"weekdays 09:00"', "true"),
    ],
)
def test_a_config_as_people_save_it_means_the_same(tmp_path, typed):
    assert saved(tmp_path, typed) == parse_settings(CLEAN)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("pol_seconds = 5", 'Did you mean "poll_seconds"?'),
        ("poll_seconds = 0", "poll_seconds"),
        ('timezone = "Tokyo"', 'Did you mean "Asia/Tokyo"?'),
        (CLEAN.replace("repos", "repo"), 'Did you mean "repos"?'),
        (CLEAN.replace('channel = "#dev"\n', ""), "subscriptions #1 channel is missing"),
        (CLEAN + "ping = true", "Add board ="),
        (CLEAN + 'shipped = "funday"', '"funday" is not a day'),
        (CLEAN + "poll_seconds = 5", "Move it to the top"),
        (CLEAN + 'filters = ["-lable:wip"]', 'Did you mean "label"?'),
        (CLEAN + 'live = ["statuses"]', "does not relay statuses"),
        (CLEAN.replace('"#dev"', "“#dev”"), "curly quotes"),
        (CLEAN.replace("09:00", "9:75"), '"9:75" is not a time'),
        ('[people]\nada = "@ada"', "not a Slack member id"),
        ("a = " + "[" * 5000, "too deeply"),
    ],
)
def test_a_mistake_is_named_with_its_fix(typed, named):
    with pytest.raises(Mistake) as raised:
        parse_settings(typed)
    assert named in str(raised.value)
    assert "\n" not in str(raised.value)


def test_a_file_in_another_encoding_is_refused_by_name(tmp_path):
    with pytest.raises(Mistake, match="not UTF-8"):
        saved(tmp_path, CLEAN.encode("utf-16"))


def test_a_config_over_a_megabyte_is_refused(tmp_path):
    with pytest.raises(Mistake, match="limit of 1 MB"):
        saved(tmp_path, "#" * 1_000_001)


def test_a_named_config_that_is_missing_is_a_mistake(tmp_path):
    with pytest.raises(Mistake, match="Cannot read"):
        load_settings(Environment(pullbrief_config=str(tmp_path / "absent.toml")))


def test_the_whole_config_can_come_from_the_environment():
    assert load_settings(Environment(pullbrief_config_toml=CLEAN)) == parse_settings(CLEAN)


def test_two_spellings_of_one_login_keep_both_people():
    settings = parse_settings('[people]\nAda = "U01ADA"\n"@ada" = "U02ADA"')
    assert settings.people == {"ada": ("U01ADA", "U02ADA")}


def test_the_example_config_is_valid():
    settings = parse_settings((files("config") / "example.toml").read_text())
    assert settings.subscriptions[0].repos == ("acme/api", "acme-labs/*")


def test_a_dotenv_file_as_windows_saves_it_is_read(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN", raising=False)
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-real")
    dotenv = tmp_path / ".env"
    dotenv.write_bytes(
        b'\xef\xbb\xbfexport GITHUB_TOKEN = "ghp_a "\r\nSLACK_BOT_TOKEN=xoxb-file\r\n'
    )
    environment = load_environment(dotenv)
    assert (environment.github_token, environment.slack_bot_token) == ("ghp_a", "xoxb-real")
    assert "ghp_a" not in repr(environment)


def test_a_token_in_curly_quotes_is_named_but_not_shown():
    with pytest.raises(Mistake, match="GITHUB_TOKEN") as raised:
        Environment(github_token="“ghp_secret”").need("github_token")
    assert "ghp_secret" not in str(raised.value)
