"""Tokens and addresses, from the environment and from `.env`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values

from config import network
from config.errors import Mistake
from config.manifest import web_host

DOTENV = Path(".env")
MOST_BYTES = 1_000_000
SHORTEST_SECRET = 20
LARGEST_PORT = 65535

Credential = Literal["github_token", "slack_bot_token", "slack_app_token", "github_app_private_key"]
_HOW_TO_GET: dict[Credential, str] = {
    "github_token": "Create a read-only token at https://github.com/settings/tokens",
    "slack_bot_token": "Copy the xoxb- token from your Slack app's OAuth & Permissions page",
    "slack_app_token": "Generate an xapp- token on your Slack app's Basic Information page",
    "github_app_private_key": "Generate one on the GitHub App's settings page",
}


@dataclass(frozen=True)
class Environment:
    """The variables that Pullbrief reads. Each field is the one of that name in capitals.

    A field that is kept out of the repr is a secret.
    """

    github_token: str = field(default="", repr=False)
    github_app_id: str = ""
    github_app_private_key: str = field(default="", repr=False)
    github_app_client_id: str = ""
    github_api_url: str = "https://api.github.com"
    github_webhook_secret: str = field(default="", repr=False)
    slack_bot_token: str = field(default="", repr=False)
    slack_app_token: str = field(default="", repr=False)
    slack_api_url: str = "https://slack.com/api/"
    port: str = ""
    pullbrief_config: str = ""
    pullbrief_config_toml: str = ""
    pullbrief_db: str = ""
    pullbrief_log: str = "text"
    pullbrief_secret: str = field(default="", repr=False)
    pullbrief_prose_key: str = field(default="", repr=False)
    https_proxy: str = field(default="", repr=False)
    http_proxy: str = field(default="", repr=False)
    no_proxy: str = ""
    requests_ca_bundle: str = ""
    curl_ca_bundle: str = ""
    ssl_cert_file: str = ""
    ssl_cert_dir: str = ""

    def need(self, name: Credential) -> str:
        """A credential's value. If it is missing or mangled, the error says what to do."""
        value: str = getattr(self, name)
        if not value:
            raise Mistake(
                f"{name.upper()} is not set. {_HOW_TO_GET[name]} and put it in .env, "
                "or run `pullbrief init`."
            )
        if name.endswith("token") and not _is_one_ascii_word(value):
            raise Mistake(f"{name.upper()} holds a space or a curly quote. Paste it again.")
        return value

    @property
    def can_sign_in(self) -> bool:
        """Whether people may sign in to GitHub, and act there."""
        return bool(self.github_app_client_id)

    def sealing_secret(self) -> str:
        """What encrypts people's tokens. If it is missing or short, the error says what to do."""
        if not self.pullbrief_secret:
            raise Mistake(
                "Sign-in needs a PULLBRIEF_SECRET, and none is set. "
                "Run `pullbrief init`, or put the output of `openssl rand -hex 32` in .env."
            )
        if len(self.pullbrief_secret) < SHORTEST_SECRET:
            raise Mistake(
                f"Sign-in needs a PULLBRIEF_SECRET of {SHORTEST_SECRET} or more characters. "
                "Replace it with the output of `openssl rand -hex 32`."
            )
        return self.pullbrief_secret

    @property
    def secrets(self) -> list[str]:
        """The values that must never be shown or logged."""
        values = (getattr(self, each.name) for each in fields(self) if not each.repr)
        return [value for value in values if value]

    @property
    def webhook_problem(self) -> str:
        """Why no webhook can arrive although they are wanted. Empty where all is well."""
        if self.github_webhook_secret and not self.port:
            return (
                "GITHUB_WEBHOOK_SECRET is set but PORT is not, so no webhook can arrive. "
                "Set PORT, and send GitHub's webhook to /github there."
            )
        return ""

    @property
    def database(self) -> Path:
        """The database's path: PULLBRIEF_DB, or else one in the user's data folder."""
        if self.pullbrief_db:
            return Path(self.pullbrief_db).expanduser()
        from platformdirs import user_data_path

        return user_data_path("pullbrief", appauthor=False) / "pullbrief.db"


def load_environment(dotenv: Path = DOTENV) -> Environment:
    """The variables of the real environment, with the file's for those that it lacks.

    Those for proxies and certificates are also exported, for the libraries that read them.
    """
    saved = _filled_in(_read_dotenv(dotenv))
    real = _real_variables()
    environment = Environment(**saved | real)
    _check_address("GITHUB_API_URL", environment.github_api_url)
    _check_address("SLACK_API_URL", environment.slack_api_url)
    _check_token_stays_home(saved, real)
    network.export(saved | real)
    return environment


def saved_environment() -> Environment:
    """The variables of `.env` alone, as a new shell would have them."""
    return Environment(**_filled_in(_read_dotenv(DOTENV)))


def port_number(port: str) -> int:
    """The value of PORT as a number."""
    if not (port.isdecimal() and int(port) <= LARGEST_PORT):
        raise Mistake(f'PORT is "{port}". Give a number up to {LARGEST_PORT}, or leave it unset.')
    return int(port)


def read_text(path: Path) -> str:
    """The text of a file that a person wrote, without the byte order mark that Windows adds."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Mistake(f"{path} is larger than the limit of 1 MB. Is it the right file?")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Mistake(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _read_dotenv(path: Path) -> dict[str, str | None]:
    if not path.is_file():
        return {}
    return dotenv_values(stream=StringIO(read_text(path)))


def _real_variables() -> dict[str, str]:
    capitals = {name: value for name, value in os.environ.items() if name.isupper()}
    lower_case = {name: os.environ.get(name) for name in network.PROXIES}
    return _filled_in(capitals) | _filled_in(lower_case)


def _filled_in(variables: Mapping[str, str | None]) -> dict[str, str]:
    """Those of our variables that are not blank, by their names in lower case."""
    ours = {each.name for each in fields(Environment)}
    filled = {}
    for name, value in variables.items():
        if name.lower() in ours and value and value.strip():
            filled[name.lower()] = value.strip()
    return filled


def _check_token_stays_home(saved: dict[str, str], real: dict[str, str]) -> None:
    """Refuse to send the file's token to another GitHub than the file's.

    GitHub Actions and Codespaces set GITHUB_API_URL unasked.
    """
    if "github_token" not in saved or "github_token" in real:
        return
    addresses = [each["github_api_url"] for each in (saved, real) if "github_api_url" in each]
    if len(set(map(_github_host, addresses))) > 1:
        raise Mistake(
            "GITHUB_API_URL names one GitHub in your shell and another in .env, whose "
            "GITHUB_TOKEN would go to the wrong one. Unset it, or correct .env."
        )


def _github_host(address: str) -> str:
    try:
        return web_host(address)
    except ValueError:
        raise Mistake("GITHUB_API_URL is not a web address. Write https://HOST/api/v3.") from None


def _check_address(variable: str, value: str) -> None:
    if not value.startswith(("http://", "https://")):
        raise Mistake(f"{variable} is not a web address. Begin it with https://.")


def _is_one_ascii_word(text: str) -> bool:
    return text.isascii() and len(text.split()) == 1
