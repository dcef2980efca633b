"""What one body says. It is read once, when it is stored."""

from collections.abc import Sequence

from bot.model.readings import Reading
from bot.summary.comment.blocks import Block, shown
from bot.summary.comment.excerpt import faithful_part
from bot.summary.comment.gist import gist_of
from bot.summary.comment.likeness import fingerprint, topic_terms
from bot.summary.comment.markdown import MOST_PARSED, parse
from bot.summary.comment.mention_quote import quote_around_mention
from bot.summary.comment.mentions import mentions
from bot.summary.comment.paragraphs import Paragraph, bounded, paragraphs
from bot.summary.comment.point import point_of
from bot.summary.comment.reports import report_in
from bot.summary.comment.sentences import Sentence, cues_of, own_sentences, words_in
from bot.summary.comment.verdicts import retracts, verdict_in


def read(body: str) -> Reading:
    """Everything that summaries need to know of a comment or a description."""
    if not body:
        return Reading()
    blocks = parse(body)
    kinds = {block.kind for block in blocks}
    said = own_sentences(blocks)
    verdict = verdict_in(said)
    quote = point_of(said, verdict.sentence)
    report = report_in(_whole_text(blocks).lower())
    return Reading(
        quote=faithful_part(quote, body[:MOST_PARSED]),
        mentions=mentions(body, blocks),
        suggests="suggestion" in kinds,
        cues=_cues(said),
        words=words_in(said),
        stance=verdict.stance,
        commit=verdict.commit,
        gist=gist_of(blocks, said),
        report=report.kind,
        finding=report.finding,
        fingerprint=fingerprint(said),
        terms=topic_terms(said),
        replies="quote" in kinds,
    )


def words_to(body: str, name: str) -> str:
    """The sentence or two around the mention of `name`, or else the body's point."""
    return quote_around_mention(body, name) or read(body).quote


def plain(body: str, most_characters: int, most_lines: int) -> list[Paragraph]:
    """The whole body as readable paragraphs, ending in "…" where it is cut."""
    whole = paragraphs(parse(body))
    return bounded(whole, most_characters, most_lines, cut=len(body) > MOST_PARSED)


def _whole_text(blocks: Sequence[Block]) -> str:
    return shown("\n".join(block.content for block in blocks))


def _cues(said: Sequence[Sentence]) -> tuple[str, ...]:
    cues: list[str] = list(cues_of(said))
    if retracts(said):
        cues.append("retraction")
    return tuple(sorted(cues))
