"""Which repositories the words of a command name."""

from collections.abc import Sequence

from bot.model.threads import Repo
from config.errors import Mistake
from config.names import names_repo, repo_pattern
from config.typed import bare


def repos_named(word: str, repos: Sequence[Repo]) -> list[Repo]:
    """Those that a word names: in full, by an address, as `owner/*` or without their owner."""
    spellings = {word.lower(), bare(word).lower()}  # a name may end in a full stop
    if "/" not in word:
        return [repo for repo in repos if repo.short_name.lower() in spellings]
    patterns = set(map(_pattern, spellings))
    return [repo for repo in repos if any(names_repo(each, repo.name) for each in patterns)]


def repos_called(repos: Sequence[Repo], words: Sequence[str]) -> list[Repo]:
    """Those that any of the words name; without words, all."""
    if not words:
        return list(repos)
    named = {repo.id for word in words for repo in repos_named(word, repos)}
    return [repo for repo in repos if repo.id in named]


def _pattern(word: str) -> str:
    try:
        return repo_pattern(word)
    except Mistake:
        return ""
