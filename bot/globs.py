"""Wildcards, as people type them in filters and for branches."""

from fnmatch import fnmatchcase


def glob_matches(pattern: str, text: str) -> bool:
    """Whether a text fits a pattern, ignoring case.

    `*` and `?` are the only wildcards, so that `dependabot[bot]` means itself.
    """
    with_plain_brackets = pattern.lower().replace("[", "[[]")
    return fnmatchcase(text.lower(), with_plain_brackets)
