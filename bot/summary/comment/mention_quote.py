"""What a body says to a person whom it mentions."""

from collections.abc import Iterable, Sequence

from bot.summary.comment.blocks import displayed, own_contents, prose
from bot.summary.comment.excerpt import shortened
from bot.summary.comment.markdown import MOST_PARSED, parse
from bot.summary.comment.mentions import lines_with_mentions, names_in
from bot.summary.comment.sentences import split_sentences, unwrapped
from bot.text import QUOTE_WIDTH, clip, one_line, width

_LATEST_MENTION = QUOTE_WIDTH * 0.7
"""A mention further into its sentence than this might be clipped away."""
_KEPT_BEFORE_MENTION = QUOTE_WIDTH // 4
_WORDS_TO_STAND_ALONE = 5
_WIDTH_TO_STAND_ALONE = 60


def quote_around_mention(body: str, name: str) -> str:
    """The sentence or two around the first mention of `name`, or "" if there is none."""
    quote = _quote_from(_parsed_lines(body), name)
    if quote or len(body) <= MOST_PARSED:
        return quote
    lines = [one_line(line) for line in lines_with_mentions(body) if name in line.lower()]
    return _quote_from(lines, name)


def _parsed_lines(body: str) -> list[str]:
    lines = []
    for content in own_contents(parse(body)):
        lines += unwrapped(content)
    return lines


def _quote_from(lines: Iterable[str], name: str) -> str:
    sentences: list[str] = []
    for line in lines:
        sentences += split_sentences(line)
    for index, sentence in enumerate(sentences):
        if name in names_in(prose(sentence)):
            text = _with_mention_in_view(_readable(sentence), name)
            return clip(_with_neighbour(text, sentences, index))
    return ""


def _readable(sentence: str) -> str:
    return shortened(displayed(sentence))


def _with_mention_in_view(text: str, name: str) -> str:
    position = text.lower().find(f"@{name}")
    if position <= _LATEST_MENTION:
        return text
    _, _, from_whole_word = text[position - _KEPT_BEFORE_MENTION :].partition(" ")
    return "…" + from_whole_word


def _with_neighbour(text: str, sentences: Sequence[str], index: int) -> str:
    """The text of the sentence at `index`, with the one after or before it where that helps."""
    is_last = index == len(sentences) - 1
    if not is_last and not text.endswith("?"):
        longer = f"{text} {_readable(sentences[index + 1])}"
        if _needs_neighbour(text) or width(longer) <= QUOTE_WIDTH:
            return longer
    elif index > 0 and _needs_neighbour(text):
        room = QUOTE_WIDTH - width(text) - 1
        before = clip(_readable(sentences[index - 1]), room)
        return f"{before} {text}"
    return text


def _needs_neighbour(text: str) -> bool:
    """Whether it means nothing alone, like "cc @ada" and "What do you think, @ada?"."""
    words = len(text.split()) - text.count("@")
    return words < _WORDS_TO_STAND_ALONE and width(text) < _WIDTH_TO_STAND_ALONE
