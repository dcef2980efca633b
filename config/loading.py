"""Reads the config, and names what is wrong with it."""

import re
import tomllib
from pathlib import Path

from pydantic import ValidationError

from config.environment import MOST_BYTES, Environment, read_text
from config.errors import Mistake
from config.settings import NO_CONFIG, Settings

DEFAULT_PATH = Path("pullbrief.toml")


def load_settings(environment: Environment) -> Settings:
    """The settings from PULLBRIEF_CONFIG_TOML, or else from the file, or else the defaults."""
    if text := environment.pullbrief_config_toml:
        if len(text) > MOST_BYTES:
            raise Mistake("PULLBRIEF_CONFIG_TOML is larger than the limit of 1 MB.")
        return parse_settings(text, "PULLBRIEF_CONFIG_TOML")
    if environment.pullbrief_config:
        return _read_settings(Path(environment.pullbrief_config).expanduser())
    if DEFAULT_PATH.exists():
        return _read_settings(DEFAULT_PATH)
    return NO_CONFIG


def parse_settings(text: str, source: str = str(DEFAULT_PATH)) -> Settings:
    """The settings in a TOML text. `source` is what an error calls that text."""
    try:
        return Settings.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        hint = _syntax_hint(_faulty_line(text, error))
        raise Mistake(f"{source} is not valid TOML: {error}.{hint}") from None
    except RecursionError:
        raise Mistake(f"{source} nests its lists too deeply to be a config.") from None
    except ValidationError as error:
        raise Mistake(_describe_first_fault(error, source)) from None


def _read_settings(path: Path) -> Settings:
    return parse_settings(read_text(path), str(path))


def _describe_first_fault(error: ValidationError, source: str) -> str:
    fault = error.errors()[0]
    place = _describe_place(source, fault["loc"])
    if fault["type"] == "missing":
        return f"{place} is missing. Add it."
    if own_mistake := fault.get("ctx", {}).get("error"):
        return f"{place}: {own_mistake}"
    return f"{place}: {fault['msg']}, not {fault['input']!r}."


def _describe_place(source: str, location: tuple[int | str, ...]) -> str:
    """Where a value stands, such as "pullbrief.toml, subscriptions #1 channel"."""
    steps = []
    for step in location:
        if isinstance(step, int):
            steps.append(f"#{step + 1}")
        elif step != "[key]":  # pydantic's sign that the fault is in a key, not in its value
            steps.append(step)
    parts = [source, " ".join(steps)]
    return ", ".join(part for part in parts if part)


def _faulty_line(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line that an error names. One at the end of the text names none."""
    match = re.search(r"line (\d+)", str(error))
    if not match:
        return ""
    return text.split("\n")[int(match[1]) - 1]


def _syntax_hint(line: str) -> str:
    if re.search("[“”‘’]", line):
        return ' Replace the curly quotes on that line with straight ones (").'
    if "\N{NO-BREAK SPACE}" in line:
        return " Replace the non-breaking spaces on that line with plain ones."
    if "=" in line and '"' not in line:
        return " Put text in double quotes."
    return ""
