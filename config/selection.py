"""The words that choose what a subscription shows: filters and live kinds."""

from dataclasses import dataclass
from typing import Literal, get_args

from config.errors import Mistake, did_you_mean
from config.schedule import USUAL_SCHEDULES
from config.typed import QUOTES, bare, key_and_value
from config.workflow_filters import is_workflow_filter, parse_workflow_filter

FilterKind = Literal["label", "author", "team", "path", "base", "drafts"]
FILTER_KINDS: tuple[FilterKind, ...] = ("label", "author", "team", "path", "base")
"""The kinds of filter that take a value."""

LiveKind = Literal[
    "pulls",
    "issues",
    "reviews",
    "comments",
    "commits",
    "releases",
    "workflows",
    "deployments",
    "discussions",
    "branches",
]
ALL_KINDS: tuple[LiveKind, ...] = get_args(LiveKind)
"""The kinds of event that a channel can have relayed as they happen."""
LIVE_KINDS: tuple[LiveKind, ...] = ("pulls", "issues", "reviews", "comments", "commits", "releases")
"""Those that `live` stands for. The others are asked for by name."""
UNSUPPORTED_KINDS = {
    "public": "It does not announce that a repository has turned public.",
    "statuses": "The card that pulls posts shows a pull request's checks, and workflows tells "
    "when the default branch fails.",
}
"""Words that GitHub's own Slack app once had, with what Pullbrief does about their events."""

_NO_DRAFTS = ("-drafts", "-draft")
_LIVE_CHOICES = f"Choose from live, {', '.join(ALL_KINDS)}, commits:BRANCH and workflows:{{…}}."


@dataclass(frozen=True)
class Filter:
    """One condition on threads, such as `+label:bug` or `-drafts`."""

    include: bool
    kind: FilterKind
    value: str = ""

    def __str__(self) -> str:
        sign = "+" if self.include else "-"
        if not self.value:
            return f"{sign}{self.kind}"
        if " " in self.value:
            return f'{sign}{self.kind}:"{self.value}"'
        return f"{sign}{self.kind}:{self.value}"


def parse_filter(text: str) -> Filter:
    """The filter that one word describes. Without a sign, it includes."""
    signed, quoted_value = key_and_value(text.translate(QUOTES))
    if bare(signed) in _NO_DRAFTS and not quoted_value:
        return Filter(include=False, kind="drafts")
    kind = _filter_kind(signed.lstrip("+-").strip(), text)
    value = quoted_value.strip().strip("\"'")
    if not value:
        raise _not_a_filter(text)
    return Filter(include=not signed.startswith("-"), kind=kind, value=value)


def parse_live(text: str) -> tuple[str, ...]:
    """What one word asks to relay: each a `LiveKind`, `commits:BRANCH` or `workflows:{…}`."""
    typed = text.strip()
    if is_workflow_filter(typed):
        return (str(parse_workflow_filter(typed)),)
    key, branch = key_and_value(typed)
    word = bare(key)
    if not branch:
        if word == "live":
            return LIVE_KINDS
        if word in ALL_KINDS:
            return (word,)
    elif word == "commits":
        pattern = "*" if branch == "all" else branch
        return (f"commits:{pattern}",)
    raise _not_relayed(typed, word)


def _filter_kind(word: str, text: str) -> FilterKind:
    for kind in FILTER_KINDS:
        if kind == word:
            return kind
    raise _not_a_filter(text, did_you_mean(word, FILTER_KINDS))


def _not_a_filter(text: str, hint: str = "") -> Mistake:
    return Mistake(
        f'"{text}" is not a filter.{hint} Write +KIND:VALUE or -KIND:VALUE with '
        f"{', '.join(FILTER_KINDS)}; or -drafts."
    )


def _not_relayed(typed: str, word: str) -> Mistake:
    if word in UNSUPPORTED_KINDS:
        return Mistake(f"Pullbrief does not relay {word}. {UNSUPPORTED_KINDS[word]} Leave it out.")
    hint = did_you_mean(word, ("live", "ping", *USUAL_SCHEDULES, *ALL_KINDS))
    return Mistake(f'"{typed}" is not something to relay.{hint} {_LIVE_CHOICES}')
