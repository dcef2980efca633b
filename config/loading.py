"""Reads the config, and names what is wrong with it."""

import re
import tomllib
from pathlib import Path

from pydantic import ValidationError

from config.environment import MOST_BYTES, Environment, read_text
from config.errors import Mistake
from config.settings import Settings

DEFAULT_PATH = Path("pullbrief.toml")


def load_settings(environment: Environment) -> Settings:
    if text := environment.pullbrief_config_toml:
        if len(text) > MOST_BYTES:
            raise Mistake("PULLBRIEF_CONFIG_TOML is larger than the limit of 1 MB.")
        return parse_settings(text, "PULLBRIEF_CONFIG_TOML")
    if not (environment.pullbrief_config or DEFAULT_PATH.exists()):
        return Settings()
    path = Path(environment.pullbrief_config or DEFAULT_PATH).expanduser()
    return parse_settings(read_text(path), str(path))


def parse_settings(text: str, source: str = str(DEFAULT_PATH)) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{source} is not valid TOML: {error}.{_syntax_hint(text, error)}") from None
    except RecursionError:
        raise Mistake(f"{source} nests its lists too deeply to be a config.") from None
    except ValidationError as error:
        first = error.errors()[0]
        steps = (f"#{s + 1}" if isinstance(s, int) else s for s in first["loc"] if s != "[key]")
        place = ", ".join(filter(None, [source, " ".join(steps)]))
        if first["type"] == "missing":
            raise Mistake(f"{place} is missing. Add it.") from None
        cause = first.get("ctx", {}).get("error") or f"{first['msg']}, not {first['input']!r}."
        raise Mistake(f"{place}: {cause}") from None


def _syntax_hint(text: str, error: tomllib.TOMLDecodeError) -> str:
    number = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    if re.search("[“”‘’]", line):
        return ' Replace the curly quotes on that line with straight ones (").'
    if "\u00a0" in line:
        return " Replace the non-breaking spaces on that line with plain ones."
    return " Put text in double quotes." if "=" in line and '"' not in line else ""
