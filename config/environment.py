"""Tokens and addresses, from the environment and from `.env`."""

import os
from dataclasses import dataclass, field, fields
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from config.errors import Mistake

MOST_BYTES = 1_000_000
_HOW_TO_GET = {
    "github_token": "Create a read-only token at https://github.com/settings/tokens",
    "slack_bot_token": "Copy the xoxb- token from your Slack app's OAuth & Permissions page",
    "slack_app_token": "Generate an xapp- token on your Slack app's Basic Information page",
    "github_app_private_key": "Generate one on the GitHub App's settings page",
}


@dataclass(frozen=True)
class Environment:
    """Each field is the variable of that name in capitals. Secrets are those kept out of repr."""

    github_token: str = field(default="", repr=False)
    github_app_id: str = ""
    github_app_private_key: str = field(default="", repr=False)
    github_api_url: str = "https://api.github.com"
    slack_bot_token: str = field(default="", repr=False)
    slack_app_token: str = field(default="", repr=False)
    slack_api_url: str = "https://slack.com/api/"
    port: str = ""
    pullbrief_config: str = ""
    pullbrief_config_toml: str = ""
    pullbrief_db: str = ""
    pullbrief_log: str = "text"
    pullbrief_prose_key: str = field(default="", repr=False)

    def need(self, name: str) -> str:
        value: str = getattr(self, name)
        if not value:
            raise Mistake(
                f"{name.upper()} is not set. {_HOW_TO_GET[name]} and put it in .env, "
                "or run `pullbrief init`."
            )
        if name.endswith("token") and not (value.isascii() and len(value.split()) == 1):
            raise Mistake(f"{name.upper()} holds a space or a curly quote. Paste it again.")
        return value

    @property
    def secrets(self) -> list[str]:
        values = (getattr(self, each.name) for each in fields(self) if not each.repr)
        return [value for value in values if value]

    @property
    def database(self) -> Path:
        if self.pullbrief_db:
            return Path(self.pullbrief_db).expanduser()
        from platformdirs import user_data_path

        return user_data_path("pullbrief", appauthor=False) / "pullbrief.db"


def load_environment(dotenv: Path = Path(".env")) -> Environment:
    """The real environment wins over the file."""
    saved = dotenv_values(stream=StringIO(read_text(dotenv))) if dotenv.is_file() else {}
    known = {each.name for each in fields(Environment)}
    values = {
        name.lower(): value.strip()
        for name, value in [*saved.items(), *((n, os.environ.get(n.upper())) for n in known)]
        if name.lower() in known and value and value.strip()
    }
    for name in ("github_api_url", "slack_api_url"):
        if not values.get(name, "https://").startswith(("http://", "https://")):
            raise Mistake(f"{name.upper()} is not a web address. Begin it with https://.")
    return Environment(**values)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Mistake(f"{path} is larger than the limit of 1 MB. Is it the right file?")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Mistake(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}. Check the path.") from None
