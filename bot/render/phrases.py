"""The pieces of wording that several surfaces share."""

from collections.abc import Iterable, Sequence

from bot.model.summaries import Quote, Verdict
from bot.model.threads import GHOST, Item
from bot.render.document import Line, Part, Span, joined, line
from bot.text import clip

_FOLD_CHARACTERS = 2500


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def names(logins: Iterable[str], most: int = 3) -> str:
    shown = [login.removesuffix("[bot]") for login in dict.fromkeys(logins)]
    if len(shown) > most + 1:
        return f"{', '.join(shown[:most])} and {len(shown) - most} others"
    return ", ".join(shown)


def whose_turn(item: Item) -> str:
    turn = item.summary.turn
    if turn.role == "merge":
        return "ready to merge"
    if turn.role == "author":
        author = item.thread.author
        return (
            "author's turn" if author == GHOST or author.endswith("[bot]") else f"{author}'s turn"
        )
    if turn.role == "reviewers":
        return f"waiting on {names(turn.logins)}" if turn.logins else "waiting for review"
    return ""


def reason(item: Item) -> str:
    """To follow `whose_turn`, which has named the author already."""
    turn = item.summary.turn
    return (
        turn.reason.removeprefix(f"{item.thread.author} ") if turn.role == "author" else turn.reason
    )


def turn_with_reason(item: Item) -> str:
    return ": ".join(filter(None, [whose_turn(item), reason(item)]))


def verdicts(standing: Sequence[Verdict]) -> list[Span]:
    """Each stated as what it is, with a link to it."""
    groups: dict[str, list[Span]] = {}
    for verdict in standing:
        groups.setdefault(_verdict_kind(verdict), []).append(Span(verdict.login, verdict.url))
    return joined(
        [kind, " ", joined(who[-4:], ", "), f" and {len(who) - 4} more" if len(who) > 4 else ""]
        for kind, who in sorted(groups.items())
    )


def health(item: Item) -> list[str]:
    thread = item.thread
    facts = [f"checks {thread.checks}" if thread.checks else "", "conflicts" * thread.conflicts]
    return facts if thread.is_open else []


def quote_line(quote: Quote, *, with_file: bool = True) -> Line:
    speaker = Span(quote.author, quote.url)
    if not quote.verbatim:
        return line(speaker, " ", quote.text, kind="quote")
    place = f" on {clip(quote.path.rpartition('/')[2], 60)}" if quote.path and with_file else ""
    return line(speaker, place, f": “{quote.text}”", kind="quote")


def generated_line(prose: str | None) -> Line | None:
    return line(Span(f"Generated: {prose}", style="italic"), kind="quote") if prose else None


def fold(label: Part, links: Sequence[Span]) -> list[Line]:
    """A label and every link after it, in as many lines as Slack's limit on one text needs."""
    rows: list[list[Span]] = [[]]
    room = _FOLD_CHARACTERS - 4 * len(line(label).text)
    for link in links:
        size = len(link.url) + len(link.text) + 4
        if size > room:
            rows.append([])
            room = _FOLD_CHARACTERS
        rows[-1].append(link)
        room -= size
    first = line(joined([label, joined(rows[0], " ")], ": "), kind="fold")
    return [first, *(line(joined(row, " "), kind="fold") for row in rows[1:])]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _verdict_kind(verdict: Verdict) -> str:
    if verdict.stance == "approved":
        if verdict.outsider:
            return "approved from outside the project by"
        return "approved by" if verdict.current else "approved before the last push by"
    wording = {"concept": "concept only from", "objected": "objection from"}
    return wording.get(verdict.stance, "changes asked by")
