"""The pieces of wording that several surfaces share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import assert_never
from urllib.parse import quote_plus

from bot.model import sources
from bot.model.summaries import Quote, Verdict
from bot.model.threads import Item, Repo, Thread
from bot.render.document import Line, Part, Span, joined, line
from bot.text import clip, one_line, with_emoji
from bot.times import DAY, HOUR, MINUTE

DISMISSED_REVIEW = "reviewed (since dismissed)"

_MOST_PER_VERDICT = 4
_FOLD_CHARACTERS = 2500
_LINK_MARKUP = len("<|> ")
_LABEL_GROWTH = 4
"""How many times its own length is set aside for a fold's label, which is escaped and linked."""
_UNITS = (
    (730 * DAY, 365 * DAY, "year"),
    (60 * DAY, 30 * DAY, "month"),
    (2 * DAY, DAY, "day"),
    (HOUR, HOUR, "hour"),
)
"""The shortest duration that each unit is used for, the unit's length, and its name."""


def count(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 file" or "1,200 files"."""
    if number == 1:
        return f"1 {noun}"
    plural = plural or f"{noun}s"
    return f"{number:,} {plural}"


def duration(seconds: int) -> str:
    """A length of time in one unit, such as "3 days". It is never less than a minute."""
    for shortest, unit, name in _UNITS:
        if seconds >= shortest:
            return count(seconds // unit, name)
    return count(max(1, seconds // MINUTE), "minute")


def names(logins: Iterable[str], most: int = 3) -> str:
    """A list of names, each once. Those after the first `most` are counted, if two or more."""
    shown = [login.removesuffix("[bot]") for login in dict.fromkeys(logins)]
    if len(shown) > most + 1:
        return f"{', '.join(shown[:most])} and {len(shown) - most} others"
    return ", ".join(shown)


def capital(text: str) -> str:
    """The text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def and_more(total: int, shown: int) -> str:
    """The end of a list that was cut, such as " and 3 more". Empty if it was not."""
    if total <= shown:
        return ""
    return f" and {total - shown} more"


def lines_changed(thread: Thread) -> str:
    """A pull request's size, such as "+416 −197"."""
    return f"+{thread.additions:,} −{thread.deletions:,}"


def short_sha(sha: str) -> str:
    """A commit's hash, as short as GitHub shows it."""
    return sha[:7]


def pushed_since(item: Item, sha: str) -> str:
    """The address of what has changed in a pull request since one of its heads."""
    return f"{item.repo.url}/compare/{sha}..{item.thread.head_sha}"


def github_search(repo: Repo, query: str) -> str:
    """The address of a search among a repository's pull requests and issues."""
    return f"{repo.url}/issues?q={quote_plus(query)}"


def verdicts(standing: Sequence[Verdict]) -> list[Span]:
    """Verdicts by their kind, such as "approved by ada, bob". Each name links to its verdict."""
    by_wording: dict[str, list[Span]] = {}
    for verdict in standing:
        link = Span(verdict.login, verdict.url)
        by_wording.setdefault(verdict_wording(verdict), []).append(link)
    groups: list[Part] = []
    for wording, links in sorted(by_wording.items()):
        latest = links[-_MOST_PER_VERDICT:]
        groups.append([wording, " ", joined(latest, ", "), and_more(len(links), len(latest))])
    return joined(groups)


def quote_line(quote: Quote, *, with_file: bool = True) -> Line:
    """A quote after its author's name, which links to the comment."""
    speaker = Span(quote.author, quote.url, source=sources.comment(quote.url))
    if not quote.verbatim:
        return line(speaker, " ", quote.text, kind="quote")
    place = ""
    if quote.path and with_file:
        file_name = quote.path.rpartition("/")[2]
        place = f" on {clip(file_name, 60)}"
    return line(speaker, place, f": “{quote.text}”", kind="quote")


def detail_line(item: Item, facts: Sequence[Span]) -> Line:
    """Facts for under a thread's title. If the thread is deleted, they go with it."""
    if facts and not facts[0].source:
        facts = [replace(facts[0], source=item.thread.id), *facts[1:]]
    return line(facts, kind="detail")


def gist_line(node_id: str, gist: str) -> Line:
    """Words from a description or a release's notes. Unlike a quote, they name no speaker."""
    return line(Span(gist, style="italic", source=sources.description(node_id)), kind="gist")


def generated_line(thread: Thread, prose: str | None) -> Line | None:
    """A language model's sentence, labelled as such, if there is one."""
    if not prose:
        return None
    return line(generated(prose, sources.generated(thread.id)), kind="quote")


def generated(words: str, source: str) -> Span:
    """A language model's words, labelled as such."""
    return Span(f"Generated: {words}", style="italic", source=source)


def title(thread: Thread, width: int) -> str:
    """A thread's title on one line, with its shortcodes as emoji."""
    return clip(with_emoji(one_line(thread.title)), width)


def subject(item: Item) -> str:
    """A thread in words that need no context, as a notification has to name it."""
    return f"{item.repo.short_name}#{item.thread.number} {title(item.thread, 120)}"


def fold(label: Part, links: Sequence[Span]) -> list[Line]:
    """A label and every link after it, in as many lines as Slack's limit on one text needs."""
    first, *others = _rows(links, reserved=_LABEL_GROWTH * len(line(label).text))
    lines = [line(joined([label, joined(first, " ")], ": "), kind="fold")]
    lines += [line(joined(row, " "), kind="fold") for row in others]
    return lines


def cut_short(links: Sequence[Span], total: int) -> list[Span]:
    """The first links of so many, with "…" after them unless they are all."""
    if len(links) < total:
        return [*links, Span("…")]
    return list(links)


def _rows(links: Sequence[Span], reserved: int) -> list[list[Span]]:
    """Links in rows that each fit a fold. The first row is shorter by `reserved` characters."""
    rows: list[list[Span]] = [[]]
    room = _FOLD_CHARACTERS - reserved
    for link in links:
        size = len(link.url) + len(link.text) + _LINK_MARKUP
        if size > room:
            rows.append([])
            room = _FOLD_CHARACTERS
        rows[-1].append(link)
        room -= size
    return rows


def verdict_wording(verdict: Verdict) -> str:
    """What stands before the name of a verdict's giver, such as "approved by"."""
    match verdict.stance:
        case "approved":
            return _approval_wording(verdict)
        case "concept":
            return "concept only from"
        case "objected":
            return "objection from"
        case "changes_requested":
            return "changes asked by"
        case _:
            assert_never(verdict.stance)


def _approval_wording(verdict: Verdict) -> str:
    if verdict.outsider:
        return "approved from outside the project by"
    if not verdict.current:
        return "approved before the last push by"
    return "approved by"
