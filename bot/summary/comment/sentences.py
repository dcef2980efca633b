"""An author's own sentences: no quotations, code, logs or greetings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.summary.comment.blocks import Block, displayed, prose
from bot.summary.comment.cues import Cue, cues_in
from bot.text import count_words, is_wide, with_emoji

MOST_SENTENCES = 60
"""No more of a body's sentences than this are read."""
COLONS = (":", "：")
BRACKETS = {"(": ")", "[": "]", "“": "”", "（": "）", "「": "」", "【": "】"}

_ABBREVIATIONS = (
    "e.g.", "i.e.", " eg.", " ie.", " ex.", "(eg.", "(ie.", "(ex.", "cf.", "vs.", "approx.",
    "resp.", "incl.", "w.r.t.", "a.k.a.", "et al.", "..",
)  # fmt: skip
_LONGEST_ABBREVIATION = max(map(len, _ABBREVIATIONS))
_END = re.compile(r"[.!?][\"')”]?(?= )|[。！？]+(?![。！？」』）”])")
"""Punctuation that may end a sentence."""
_URL = re.compile(r"https?://[!-~]+")
_NOT_A_WORD = re.compile(r"https?://[!-~]+|@[A-Za-z0-9/-]+|\b[0-9a-f]{7,40}\b|\ufffc|->|\s-\s")
"""A link, a name, a commit, a code span, an arrow or a dash."""
_ATTRIBUTION = re.compile(r"On .{10,120} wrote:$")
_LEAD_IN = re.compile(
    r"""(?: (?i:hi|hey|hello|dear)\b(?:\ +(?:@[\w-]+|all|there|everyone|folks))*[,!.:\ ]+
          | (?:你好|您好|こんにちは)[，,！!。、\ ]*
          | (?:@[A-Za-z0-9/-]+\ ?[,:，-]?\ *)++(?![a-z']|$)  # whom it is addressed to
          | In\ commit\ ".*"\ \([0-9a-f]+\):?\ *  # where it applies
          | (?i:in\ )?[0-9a-f]{7,40}\b[:,]?\ (?!->|to\ )
          | (?i:re):?\ https?://\S+\ *
        )+""",
    re.X,
)
"""What opens a line before it says anything."""
_LOG = re.compile(
    r"""\d{2}:\d{2}:\d{2}  # a timestamp
    | ^(?:at\ \S+\ ?\(|File\ "|Traceback|\$\ |\#\d+\ +0x|ERROR\b|npm\ (?:ERR|WARN))
    | [{};]$ | ^[{}<] | ^(?:Signed-off|Co-[Aa]uthored)-[Bb]y:
    """,
    re.X,
)
"""A line of a log, of unfenced code or of a commit's trailers."""
_EMOJI_NAME = re.compile(r" ?(?<![\w:]):(?:[a-z][a-z_]+|\+1|100):(?![\w:])")

_WRAPPED_LENGTHS = range(60, 81)
"""A line of such a length was probably wrapped by an editor."""
_SHORTEST_REFERENCE = 7
_LONGEST_QUOTATION = 100
"""A bracket or a quotation that is still open after this many characters is ignored."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence that a body's author wrote."""

    text: str
    """As a reader sees it."""
    prose: str
    """The same without code and link text."""
    number: int
    """Its index among the body's own sentences."""
    block: int
    """The index of its block."""
    listed: bool
    """Whether it stands in an item of a list."""
    cues: frozenset[Cue]
    words: int
    """How many it has, without links, names and commits."""


def own_sentences(blocks: Sequence[Block]) -> list[Sentence]:
    """The first sentences of a body's paragraphs and lists."""
    said: list[Sentence] = []
    for index, content in islice(_contents(blocks), MOST_SENTENCES):
        said.append(_sentence(content, len(said), index, blocks[index].kind == "item"))
    return said


def sentences_of(lines: Sequence[str]) -> list[Sentence]:
    """Some lines as they stand, each as one sentence."""
    numbered = enumerate(lines[:MOST_SENTENCES])
    return [_sentence(line, number, block=0, listed=False) for number, line in numbered]


def words_in(sentences: Sequence[Sentence]) -> int:
    """How many words some sentences have together."""
    return sum(sentence.words for sentence in sentences)


def cues_of(sentences: Sequence[Sentence]) -> set[Cue]:
    """The cues of some sentences together."""
    cues: set[Cue] = set()
    for sentence in sentences:
        cues |= sentence.cues
    return cues


def unwrapped(text: str) -> list[str]:
    """A text's lines, joined where a break only wraps a sentence, as in a commit message."""
    groups: list[list[str]] = []
    for line in text.split("\n"):
        if groups and _is_wrapped(groups[-1][-1], line):
            groups[-1].append(line)
        elif line:
            groups.append([line])
    return [" ".join(group) for group in groups]


def split_sentences(line: str) -> Iterator[str]:
    """The sentences of one line."""
    start = 0
    for stop in _END.finditer(line):
        if _ends_sentence(line, start, stop):
            yield line[start : stop.end()].strip()
            start = stop.end()
    if rest := line[start:].strip():
        yield rest


def _contents(blocks: Sequence[Block]) -> Iterator[tuple[int, str]]:
    """The content of each sentence, with its block's index."""
    for index, line in _open_lines(blocks):
        if _LOG.search(prose(line)) or _ATTRIBUTION.match(line):
            continue
        for content in split_sentences(_without_ornaments(line)):
            if _EMOJI_NAME.sub("", content):
                yield index, content


def _open_lines(blocks: Sequence[Block]) -> Iterator[tuple[int, str]]:
    """The lines of the paragraphs and list items that are not folded, with their block's index."""
    for index, block in enumerate(blocks):
        if block.kind in ("text", "item") and not block.folded:
            for line in unwrapped(block.content):
                yield index, line


def _is_wrapped(line: str, next_line: str) -> bool:
    """Whether the break between two lines falls inside a sentence."""
    last = line[-1]
    if last in ".!?:;{}" or is_wide(last) or _ends_in_reference(line):
        return False
    return next_line[:1].islower() or last == "," or len(line) in _WRAPPED_LENGTHS


def _ends_in_reference(line: str) -> bool:
    _, _, last_word = line.rpartition(" ")
    if len(last_word) < _SHORTEST_REFERENCE:
        return False
    return bool(_NOT_A_WORD.fullmatch(last_word.strip("()")))


def _ends_sentence(line: str, start: int, stop: re.Match[str]) -> bool:
    """Whether the punctuation at `stop` ends the sentence that began at `start`."""
    is_numbering = line[start : stop.start()].strip().isdigit()
    if is_numbering:
        return False
    end = stop.end()
    ending = line[max(0, end - _LONGEST_ABBREVIATION) : end]
    if ending.lower().endswith(_ABBREVIATIONS):
        return False
    before = line[max(start, end - _LONGEST_QUOTATION) : end]
    after = line[end : end + _LONGEST_QUOTATION]
    goes_on = before.endswith(" etc.") and after[1:2].islower()
    return not goes_on and not _is_enclosed(before, after)


def _is_enclosed(before: str, after: str) -> bool:
    """Whether a bracket or a quotation opens before some place in a line, and closes after it."""
    if before.count('"') % 2 and '"' in after:
        return True
    return any(
        before.rfind(opening) > before.rfind(closing) and closing in after
        for opening, closing in BRACKETS.items()
    )


def _without_ornaments(line: str) -> str:
    """A line without its lead-in, and without the emoji that only GitHub can show."""
    if lead_in := _LEAD_IN.match(line):
        line = line[lead_in.end() :]
    if ":" in line:
        line = _EMOJI_NAME.sub(_if_known, line)
    return line


def _if_known(name: re.Match[str]) -> str:
    return "" if with_emoji(name[0]) == name[0] else name[0]


def _sentence(content: str, number: int, block: int, listed: bool) -> Sentence:
    own = _EMOJI_NAME.sub("", prose(content)).strip()
    words = count_words(_NOT_A_WORD.sub(" ", own).strip(" .,:()*[]"))
    cues = cues_in(_URL.sub("", own))
    return Sentence(displayed(content), own, number, block, listed, cues, words)
