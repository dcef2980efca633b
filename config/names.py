"""Names of repositories, people and channels, as people type them."""

import re
from collections.abc import Iterable

from config.errors import Mistake

OWNER = r"[A-Za-z0-9][\w-]{0,99}"
NAME = r"[\w.-]{1,100}"
HOST = r"(?:(?:https?|ssh)://[^/\s]+/|git@[^:\s]+:|(?:[\w-]+\.)+[a-z]+/)"

_REPO = re.compile(rf"({OWNER})/({NAME}|\*)/?", re.ASCII)
_REPO_URL = re.compile(rf"{HOST}({OWNER})/({NAME}|\*)(?:[/?#].*)?", re.ASCII | re.IGNORECASE)


def repo_pattern(text: str) -> str:
    """`owner/name` or `owner/*` in lower case, from either of those or a URL."""
    typed = text.strip()
    match = _REPO.fullmatch(typed) or _REPO_URL.fullmatch(typed)
    if not match:
        owner = typed if re.fullmatch(OWNER, typed, re.ASCII) else "owner"
        raise Mistake(
            f'"{typed}" is not a repository. Write owner/name, its URL, or {owner}/* for all.'
        )
    return f"{match[1]}/{match[2].removesuffix('.git')}".lower()


def wildcard_owner(pattern: str) -> str | None:
    return pattern.removesuffix("/*") if pattern.endswith("/*") else None


def by_owner(names: Iterable[str]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for name in names:
        grouped.setdefault(name.partition("/")[0], []).append(name)
    return grouped


def names_repo(pattern: str, repo: str) -> bool:
    return pattern in (repo.lower(), f"{repo.lower().partition('/')[0]}/*")


def login(text: str) -> str:
    typed = re.sub(rf"^(?:@|{HOST})", "", text.strip()).rstrip("/")
    if not re.fullmatch(rf"{OWNER}(?:\[bot\])?", typed, re.ASCII):
        raise Mistake(f'"{text}" is not a GitHub login. Write it as in github.com/LOGIN.')
    return typed.lower()


def team(text: str) -> str:
    typed = text.strip().removeprefix("@")
    if not re.fullmatch(rf"{OWNER}/{NAME}", typed, re.ASCII):
        raise Mistake(f'"{text}" is not a GitHub team. Write org/team.')
    return typed.lower()


def is_channel_id(text: str) -> bool:
    return bool(re.fullmatch(r"[CG](?=.*\d)[A-Z0-9]+", text))


def channel(text: str) -> str:
    """A channel's id, or `#name` in lower case."""
    typed = text.strip()
    if link := re.fullmatch(r"https://\S+/archives/(\w+)/?", typed):
        typed = link[1]
    if is_channel_id(typed):
        return typed
    if not re.fullmatch(r"#?[^\s#]{1,80}", typed):
        raise Mistake(f'"{text}" is not a Slack channel. Write #name or its id.')
    return f"#{typed.removeprefix('#').lower()}"


def person(text: str) -> str:
    """A Slack member id, or an email address in lower case."""
    typed = text.strip()
    if re.fullmatch(r"[^@\s]+@[^@\s]+", typed):
        return typed.lower()
    return _slack_id(typed, "UW", "member id or an email address", "their profile's ⋮ menu")


def user_group(text: str) -> str:
    return _slack_id(text.strip(), "S", "user group id", "the group's ⋯ menu")


def _slack_id(typed: str, initials: str, what: str, where: str) -> str:
    candidate = typed.strip("<@>").upper()
    if not re.fullmatch(rf"[{initials}](?=.*\d)[A-Z0-9]+", candidate):
        raise Mistake(f'"{typed}" is not a Slack {what}. Copy the id from {where}.')
    return candidate
