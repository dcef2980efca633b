"""What one body says. It is read once, when it is stored."""

from typing import Literal

from bot.summary.cues import words_of
from bot.summary.markdown import MOST_PARSED, parse
from bot.summary.mentions import mentions, names_in
from bot.summary.point import own_sentences, point_of
from bot.summary.reports import finding_in
from bot.summary.shapes import Reading
from bot.summary.stance import stance_in
from bot.summary.text import clip

Paragraph = tuple[Literal["text", "quote", "code"], str]


def read(body: str) -> Reading:
    if not body:
        return Reading()
    blocks = parse(body)
    said = own_sentences(blocks)
    stance, commit = stance_in(sentence.text for sentence in said)
    return Reading(
        quote=point_of(said),
        mentions=mentions(body, blocks),
        suggests=any(block.kind == "suggestion" for block in blocks),
        cues=tuple(sorted({cue for sentence in said for cue in sentence.cues})),
        words=sum(sentence.words for sentence in said),
        stance=stance,
        commit=commit,
        gist=clip(said[0].text) if said else "",
        finding=finding_in(body[:MOST_PARSED]),
        fingerprint=" ".join(words_of(said[0].text)[:8]) if said else "",
    )


def words_to(body: str, name: str) -> str:
    """The sentence or two around the mention of `name`."""
    said = own_sentences(parse(body))
    return clip(next((s.text for s in said if name in names_in(s.text)), point_of(said)))


def plain(body: str, most_characters: int, most_lines: int) -> list[Paragraph]:
    """The whole body as readable paragraphs, ending in "…" where it is cut."""
    shown: list[Paragraph] = []
    for block in parse(body):
        if most_characters <= 1 or most_lines <= 0:
            return [*shown[:-1], *((kind, text[:-1] + "…") for kind, text in shown[-1:])]
        lines = block.text.split("\n")
        text = "\n".join(lines[:most_lines]) + ("…" if len(lines) > most_lines else "")
        text = clip(text, most_characters)
        is_code = block.kind in ("code", "suggestion")
        shown.append(("code" if is_code else "quote" if block.kind == "quote" else "text", text))
        most_characters -= len(text)
        most_lines -= len(lines)
    return shown
