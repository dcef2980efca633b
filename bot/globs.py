"""Wildcards, as people type them in filters and for branches."""

from fnmatch import fnmatchcase


def glob_matches(pattern: str, text: str) -> bool:
    """`*` and `?` are the only wildcards, so that `dependabot[bot]` means itself."""
    return fnmatchcase(text.lower(), pattern.lower().replace("[", "[[]"))
