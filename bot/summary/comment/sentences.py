"""An author's own sentences: no quotations, code, logs, greetings or mail signatures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.summary.comment.cues import cues_in
from bot.summary.comment.markdown import Block, prose, shown
from bot.text import count_words, is_wide

MOST_SENTENCES = 60

_ABBREVIATIONS = ("e.g.", "i.e.", " eg.", " ie.", "cf.", "vs.", "approx.", "resp.", "w.r.t.", "..")
_END = re.compile(r"[.!?][\"')”]?(?= )|[。！？]+(?![。！？」』）”])")
_URL = re.compile(r"https?://[!-~]+")
_NOT_A_WORD = re.compile(r"https?://[!-~]+|@[A-Za-z0-9/-]+|\b[0-9a-f]{7,40}\b|\ufffc|->|\s-\s")
_MAIL_FOOTER = re.compile(
    r"Sent (?:from|with) |-{3,} ?(?:Original Message|原始邮件)|On .{10,120} wrote:|发自我的|—$"
)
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
_LOG = re.compile(
    r"""\d{2}:\d{2}:\d{2}  # a timestamp
    | ^(?:at\ \S+\ ?\(|File\ "|Traceback|\$\ |\#\d+\ +0x|ERROR\b|npm\ (?:ERR|WARN))
    | [{};]$ | ^[{}<] | ^(?:Signed-off|Co-[Aa]uthored)-[Bb]y:
    """,
    re.X,
)
_EMOJI_NAME = re.compile(r" ?(?<![\w:]):(?!lgtm)(?:[a-z][a-z_]+|\+1|100):(?![\w:])")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    prose: str
    """The same without code and link text."""
    number: int
    block: int
    listed: bool
    cues: frozenset[str]
    words: int
    """Without links, names and commits."""


def own_sentences(blocks: Sequence[Block]) -> list[Sentence]:
    said: list[Sentence] = []
    for index, block in enumerate(blocks):
        if block.kind not in ("text", "item") or block.folded:
            continue
        for line in unwrapped(block.marked):
            if _MAIL_FOOTER.match(line) or len(said) >= MOST_SENTENCES:
                return said
            if not _LOG.search(prose(line)):
                for part in islice(split(_without_lead_in(line)), MOST_SENTENCES):
                    said.append(_sentence(part, len(said), index, block.kind == "item"))
    return said[:MOST_SENTENCES]


def unwrapped(text: str) -> list[str]:
    """Lines, joined where a break only wraps a sentence, as in a commit message."""
    lines: list[list[str]] = []
    for line in text.split("\n"):
        before = lines[-1][-1] if lines else "."
        runs_on = line[:1].islower() or before[-1] == "," or 60 <= len(before) <= 80
        ended = before[-1] in ".!?:;{}" or is_wide(before[-1]) or _ends_in_reference(before)
        if runs_on and not ended:
            lines[-1].append(line)
        elif line:
            lines.append([line])
    return [" ".join(parts) for parts in lines]


def _ends_in_reference(line: str) -> bool:
    last = line.rpartition(" ")[2]
    return len(last) >= 7 and bool(_NOT_A_WORD.fullmatch(last.strip("()")))


def split(line: str) -> Iterator[str]:
    start = 0
    for end in _END.finditer(line):
        before = line[max(0, end.end() - 8) : end.end()].lower()
        is_number = line[start : end.start()].strip().isdigit()
        nearby = line[max(start, end.end() - 100) : end.end()]
        is_quoted = nearby.rfind("「") > nearby.rfind("」")
        if not (is_number or is_quoted or before.endswith(_ABBREVIATIONS)):
            yield line[start : end.end()].strip()
            start = end.end()
    if rest := line[start:].strip():
        yield rest


def _without_lead_in(line: str) -> str:
    lead_in = _LEAD_IN.match(line)
    line = line[lead_in.end() :] if lead_in else line
    return _EMOJI_NAME.sub("", line) if ":" in line else line


def _sentence(marked: str, number: int, block: int, listed: bool) -> Sentence:
    own = prose(marked)
    words = count_words(_NOT_A_WORD.sub(" ", own).strip(" .,:()*[]"))
    cues = cues_in(_URL.sub("", own))
    return Sentence(shown(marked), own, number, block, listed, cues, words)
