"""What one body says. It is read once, when it is stored."""

import re
from collections.abc import Sequence

from bot.model.summaries import Reading
from bot.summary.comment.excerpt import is_faithful, short
from bot.summary.comment.gist import gist_of
from bot.summary.comment.markdown import MOST_PARSED, parse, prose, shown
from bot.summary.comment.mentions import mentions, names_in, scanned
from bot.summary.comment.paragraphs import Paragraph, bounded, paragraphs
from bot.summary.comment.point import point_of
from bot.summary.comment.reports import report_in
from bot.summary.comment.sentences import Sentence, own_sentences, split, unwrapped
from bot.summary.comment.verdicts import retracts, verdict_in
from bot.text import QUOTE_WIDTH, clip, one_line, width

_VARIABLE = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|https?://\S+|@[\w/-]+|\b\w*\d\w*', re.A)
_TERM = re.compile(r"[a-z]+|[\u3040-\u9fff]{2}")
_FILLER = frozenset({"a", "an", "the", "to", "this", "can", "could", "you", "please", "and"})
_FINGERPRINT_TERMS = 16
_LONG_WORD = re.compile(r"[a-z]{4,}|[\u3040-\u9fff]{2}")
_MOST_TERMS = 24


def read(body: str) -> Reading:
    if not body:
        return Reading()
    blocks = parse(body)
    said = own_sentences(blocks)
    verdict = verdict_in(said)
    cues = {cue for sentence in said for cue in sentence.cues}
    quote = point_of(said, verdict.sentence if verdict else None)
    report, finding = report_in(shown("\n".join(block.marked for block in blocks)).lower())
    return Reading(
        quote=_if_faithful(quote, body[:MOST_PARSED]),
        mentions=mentions(body, blocks),
        suggests=any(block.kind == "suggestion" for block in blocks),
        cues=tuple(sorted(cues | {"retraction"} if retracts(said) else cues)),
        words=sum(sentence.words for sentence in said),
        stance=verdict.stance if verdict else None,
        commit=verdict.commit if verdict else "",
        gist=gist_of(blocks, said),
        report=report,
        finding=finding,
        fingerprint=_fingerprint(said),
        terms=_terms(said),
        replies=any(block.kind == "quote" for block in blocks),
    )


def words_to(body: str, name: str) -> str:
    """The sentence or two around the mention of `name`, or else the body's point."""
    own = (b.marked for b in parse(body) if b.kind not in ("quote", "code", "suggestion"))
    said = [part for text in own for line in unwrapped(text) for part in split(line)]
    around = _around(said, name)
    if not around and len(body) > MOST_PARSED:
        lines = (one_line(line) for line in scanned(body) if name in line.lower())
        around = _around([part for line in lines for part in split(line)], name)
    return around or read(body).quote


def plain(body: str, most_characters: int, most_lines: int) -> list[Paragraph]:
    """The whole body as readable paragraphs, ending in "…" where it is cut."""
    return bounded(paragraphs(parse(body)), most_characters, most_lines, len(body) > MOST_PARSED)


def _if_faithful(quote: str, body: str) -> str:
    """A few words and a shortened link are mostly ours. The words alone may do for a verdict."""
    if is_faithful(quote, body):
        return quote
    words, _, last = quote.rpartition(" ")
    return words if words in body and f"/{last}" in body and last.isalnum() else ""


def _around(said: Sequence[str], name: str) -> str:
    at = next((i for i, part in enumerate(said) if name in names_in(prose(part))), None)
    if at is None:
        return ""
    text = short(shown(said[at]))
    if (start := text.lower().find(f"@{name}")) > QUOTE_WIDTH * 0.7:
        text = "…" + text[start - QUOTE_WIDTH // 4 :].partition(" ")[2]
    # "cc @ada" and "What do you think, @ada?" mean nothing without their neighbour.
    is_brief = len(text.split()) - text.count("@") < 5 and width(text) < 60
    if at + 1 < len(said) and not text.endswith("?"):
        longer = f"{text} {short(shown(said[at + 1]))}"
        text = longer if is_brief or width(longer) <= QUOTE_WIDTH else text
    elif at and is_brief:
        text = f"{clip(short(shown(said[at - 1])), QUOTE_WIDTH - width(text) - 1)} {text}"
    return clip(text)


def _terms(said: Sequence[Sentence]) -> str:
    words = _LONG_WORD.findall(" ".join(sentence.text for sentence in said[:6]).lower())
    return " ".join(list(dict.fromkeys(word[:5] for word in words))[:_MOST_TERMS])


def _fingerprint(said: Sequence[Sentence]) -> str:
    opening = _VARIABLE.sub(" ", " ".join(sentence.prose for sentence in said[:3])[:400]).lower()
    terms = [term.removesuffix("s") for term in _TERM.findall(opening) if term not in _FILLER]
    return " ".join(terms[:_FINGERPRINT_TERMS])
