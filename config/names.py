"""Names of repositories, people and channels, as people type them."""

import re
from collections.abc import Iterable

from config.errors import Mistake
from config.typed import bare, folded

OWNER = r"[A-Za-z0-9][\w-]{0,99}"
NAME = r"[\w.-]{1,100}"
HOST = r"(?:(?:https?|ssh)://[^/\s]+/|git@[^:\s]+:|(?:[\w-]+\.)+[a-z]+/)"

_REPO = re.compile(rf"({OWNER})/({NAME}|\*)/?", re.ASCII)
_REPO_URL = re.compile(rf"{HOST}({OWNER})/({NAME}|\*)(?:[/?#].*)?", re.ASCII | re.IGNORECASE)


def repo_pattern(text: str) -> str:
    """`owner/name` or `owner/*` in lower case, from either of those or a URL."""
    typed = folded(text).strip("<>()").rstrip("!?")  # a name may end in a full stop
    match = _REPO.fullmatch(typed) or _REPO_URL.fullmatch(typed)
    if not match:
        raise _not_a_repository(typed)
    owner, name = match.groups()
    return f"{owner}/{name.removesuffix('.git')}".lower()


def owner_in(name: str) -> str:
    """What stands before the slash of `owner/name`, `owner/*` or `org/team`."""
    return name.partition("/")[0]


def wildcard_owner(pattern: str) -> str | None:
    """The owner in `owner/*`, or None for the name of one repository."""
    if pattern.endswith("/*"):
        return pattern.removesuffix("/*")
    return None


def by_owner(names: Iterable[str]) -> dict[str, list[str]]:
    """Names of the form `owner/name`, grouped by their owner."""
    grouped: dict[str, list[str]] = {}
    for name in names:
        grouped.setdefault(owner_in(name), []).append(name)
    return grouped


def names_repo(pattern: str, repo: str) -> bool:
    """Whether a pattern stands for this repository, by its name or by `owner/*`."""
    name = repo.lower()
    return pattern in (name, f"{owner_in(name)}/*")


def login(text: str) -> str:
    """A GitHub login in lower case, from the login, `@login` or a profile's URL."""
    typed = re.sub(rf"^(?:@|{HOST})", "", bare(text), flags=re.IGNORECASE).rstrip("/")
    if not re.fullmatch(rf"{OWNER}(?:\[bot\])?", typed, re.ASCII):
        raise Mistake(f'"{text}" is not a GitHub login. Write it as in github.com/LOGIN.')
    return typed.lower()


def mentioned_member(text: str) -> str | None:
    """The id of the person in Slack whom a word mentions, if it does."""
    if mention := re.fullmatch(r"@([UW][A-Z0-9]{3,})", bare(text)):
        return mention[1]
    return None


def typed_login(text: str) -> str:
    """A login that was typed in Slack, which makes a member's id of an `@name` that it knows."""
    if re.fullmatch(r"@[UW][A-Z0-9]*\d[A-Z0-9]*", bare(text)):
        raise Mistake("Slack turned that into a Slack name. Type the GitHub login without the @.")
    return login(text)


def team(text: str) -> str:
    """A GitHub team as `org/team` in lower case."""
    typed = folded(text).removeprefix("@")
    if not re.fullmatch(rf"{OWNER}/{NAME}", typed, re.ASCII):
        raise Mistake(f'"{text}" is not a GitHub team. Write org/team.')
    return typed.lower()


def is_channel_id(text: str) -> bool:
    """Whether a text is a Slack channel's id, rather than its name."""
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
    typed = folded(text)
    if re.fullmatch(r"[^@\s]+@[^@\s]+", typed):
        return typed.lower()
    return _slack_id(typed, "UW", "member id or an email address", "their profile's ⋮ menu")


def user_group(text: str) -> str:
    """A Slack user group's id."""
    return _slack_id(text.strip(), "S", "user group id", "the group's ⋯ menu")


def _not_a_repository(typed: str) -> Mistake:
    """The error for a wrong repository. A lone name may be meant as all of that owner's."""
    owner = typed if re.fullmatch(OWNER, typed, re.ASCII) else "owner"
    return Mistake(
        f'"{typed}" is not a repository. Write owner/name, its URL, or {owner}/* for all.'
    )


def _slack_id(typed: str, initials: str, what: str, where: str) -> str:
    """An id that begins with one of `initials`. The error says `what` it is and `where`."""
    candidate = typed.strip("<@>").upper()
    if not re.fullmatch(rf"[{initials}](?=.*\d)[A-Z0-9]+", candidate):
        raise Mistake(f'"{typed}" is not a Slack {what}. Copy the id from {where}.')
    return candidate
