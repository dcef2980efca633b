"""What one body says. It is read once, when it is stored."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.model import sources
from bot.model.readings import Reading, Signal
from bot.summary.comment.blocks import Block, shown
from bot.summary.comment.body import Body, body_of
from bot.summary.comment.excerpt import faithful_part
from bot.summary.comment.likeness import fingerprint, topic_terms
from bot.summary.comment.markdown import MOST_PARSED
from bot.summary.comment.mention_quote import quote_around_mention
from bot.summary.comment.mentions import mentions
from bot.summary.comment.merge_bots import queue_news, warns_of_closing
from bot.summary.comment.paragraphs import Paragraph, bounded, paragraphs
from bot.summary.comment.pictures import has_picture
from bot.summary.comment.reports import report_in
from bot.summary.comment.reverts import reverted_numbers
from bot.summary.comment.sentences import Sentence, cues_of, own_sentences, sentences_of, words_in
from bot.summary.comment.severity import is_overview, serious_finding
from bot.summary.comment.signals import signals_in
from bot.summary.comment.source import source_of
from bot.summary.comment.stock import stock_keys
from bot.summary.comment.verdicts import retracts, verdict_in
from bot.summary.worth.passages import best_gists, best_quote
from bot.summary.worth.scorers import Scorers, shipped
from bot.summary.worth.sentence_traits import describe


def read(
    text: str, url: str = "", scorers: Scorers | None = None, stock: Collection[int] = ()
) -> Reading:
    """Everything that summaries need to know of the comment or description at `url`.

    `stock` are those of its `possible_stock` that have turned out to be a tool's.
    """
    if not text:
        return Reading()
    body = body_of(text, stock)
    said = own_sentences(body.remarks)
    reading = replace(
        Reading(by_tool=True) if body.is_by_tool else _remarks(body, said),
        mentions=mentions(body.source, body.typed),
        signals=_signals(body, said),
        stock=tuple(sorted(stock)),
    )
    reading = _with_passages(reading, body, said, url, scorers or shipped())
    return _with_announcements(_with_commands(reading, body), body, url)


def possible_stock(text: str) -> set[int]:
    """The keys of a comment's lines that are a tool's if other threads have them too."""
    if "://" not in text:
        return set()
    return stock_keys(body_of(text).remarks)


def words_to(text: str, name: str) -> str:
    """The sentence or two around the mention of `name`, or else the body's point."""
    return quote_around_mention(source_of(text), name) or read(text).quote


def plain(
    text: str, most_characters: int, most_lines: int, stock: Collection[int] = ()
) -> list[Paragraph]:
    """All that its writer typed as readable paragraphs, ending in "…" where it is cut."""
    body = body_of(text, stock)
    is_cut = len(body.source) > MOST_PARSED
    return bounded(paragraphs(body.typed), most_characters, most_lines, cut=is_cut)


def _remarks(body: Body, said: Sequence[Sentence]) -> Reading:
    """What a person says in a body."""
    kinds = {block.kind for block in body.remarks}
    verdict = verdict_in(said)
    return Reading(
        suggests="suggestion" in kinds,
        cues=_cues(said),
        words=words_in(said),
        stance=verdict.stance,
        commit=verdict.commit,
        fingerprint=fingerprint(said),
        terms=topic_terms(said),
        replies="quote" in kinds,
    )


def _with_passages(
    reading: Reading, body: Body, said: Sequence[Sentence], url: str, scorers: Scorers
) -> Reading:
    """A reading with its quote, and its gists unless `url` is that of a comment."""
    described = describe(body.remarks, said)
    if not sources.comment(url):
        reading = replace(reading, gists=best_gists(described, body.remarks, scorers.gist.text))
    best = best_quote(described, body.remarks, scorers.quote.text)
    if not best or body.is_by_tool:
        return reading
    quote = faithful_part(best.text, body.source[:MOST_PARSED])
    if best.is_cut or quote != best.text:
        return replace(reading, quote=quote)
    return replace(reading, quote=quote, worth=best.worth)


def _signals(body: Body, said: Sequence[Sentence]) -> tuple[Signal, ...]:
    signals = tuple(signals_in(body.typed_lines(), said))
    has_words = words_in(said) or any(block.kind != "text" for block in body.remarks)
    if not has_words and not body.is_by_tool and has_picture(body.source):
        return (*signals, "image")
    return signals


def _with_commands(reading: Reading, body: Body) -> Reading:
    """A reading with the verdict that a command gives or takes back. A refusal outweighs it."""
    orders = sentences_of(body.commands())
    if retracts(orders):
        reading = replace(reading, cues=tuple(sorted({*reading.cues, "retraction"})))
    verdict = verdict_in(orders)
    if verdict.stance and reading.stance != "objected":
        reading = replace(reading, stance=verdict.stance, commit=verdict.commit or reading.commit)
    if reading.stance == "approved" and {"refusal", "revoke"}.intersection(reading.signals):
        return replace(reading, stance=None, commit="")
    return reading


def _with_announcements(reading: Reading, body: Body, url: str) -> Reading:
    """A reading with what the text would mean if a bot or a revert button wrote it."""
    lines = body.visible_lines()
    report = report_in(_whole_text(body.blocks).lower())
    signals, finding = _announcements(body, lines)
    return replace(
        reading,
        signals=reading.signals + signals,
        report="" if finding else report.kind,
        finding=finding or report.finding,
        reverts=reverted_numbers(lines, url),
    )


def _announcements(body: Body, lines: Sequence[str]) -> tuple[tuple[Signal, ...], str]:
    """What a bot announces, with the title or the reason that belongs to it."""
    if title := serious_finding(body.source, lines):
        return ("serious",), title
    if is_overview(lines):
        return ("overview",), ""
    if warns_of_closing("\n".join(lines).lower()):
        return ("stale",), ""
    if news := queue_news(lines):
        return (news.signal,), news.reason
    return (), ""


def _whole_text(blocks: Sequence[Block]) -> str:
    return shown("\n".join(block.content for block in blocks))


def _cues(said: Sequence[Sentence]) -> tuple[str, ...]:
    cues: list[str] = list(cues_of(said))
    if retracts(said):
        cues.append("retraction")
    return tuple(sorted(cues))
