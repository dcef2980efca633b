"""The words that choose what a subscription shows: filters and live kinds."""

import re
from dataclasses import dataclass

from config.errors import Mistake, did_you_mean

FILTER_KINDS = ("label", "author", "team", "path", "base")
LIVE_KINDS = ("pulls", "issues", "reviews", "comments", "commits", "releases")
UNSUPPORTED_KINDS = ("branches", "deployments", "discussions", "public", "statuses", "workflows")
"""Words of GitHub's own Slack app that Pullbrief has no events for."""

QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')


@dataclass(frozen=True)
class Filter:
    include: bool
    kind: str
    value: str = ""

    def __str__(self) -> str:
        value = f'"{self.value}"' if " " in self.value else self.value
        return f"{'+' if self.include else '-'}{self.kind}{':' if value else ''}{value}"


def parse_filter(text: str) -> Filter:
    typed = re.sub("^[–—−]", "-", text.strip().translate(QUOTES))
    if typed.lower() in ("-drafts", "-draft"):
        return Filter(include=False, kind="drafts")
    kind, _, value = typed.lstrip("+-").partition(":")
    kind, value = kind.strip().lower(), value.strip().strip("\"'")
    if kind not in FILTER_KINDS or not value:
        hint = "" if kind in FILTER_KINDS else did_you_mean(kind, FILTER_KINDS)
        raise Mistake(
            f'"{text}" is not a filter.{hint} Write +KIND:VALUE or -KIND:VALUE with '
            f"{', '.join(FILTER_KINDS)}; or -drafts."
        )
    return Filter(not typed.startswith("-"), kind, value)


def parse_live(text: str) -> tuple[str, ...]:
    """The kinds of event that one word asks to relay."""
    typed = text.strip()
    word, _, branch = typed.partition(":")
    word = word.lower()
    if word == "live" and not branch:
        return LIVE_KINDS
    if word == "commits" and branch:
        return (f"commits:{'*' if branch == 'all' else branch}",)
    if word in LIVE_KINDS and not branch:
        return (word,)
    choices = f"Choose from live, {', '.join(LIVE_KINDS)} and commits:BRANCH."
    if word in UNSUPPORTED_KINDS:
        raise Mistake(f"Pullbrief does not relay {word}. {choices}")
    hint = did_you_mean(word, ("live", "digest", *LIVE_KINDS))
    raise Mistake(f'"{typed}" is not something to relay.{hint} {choices}')
