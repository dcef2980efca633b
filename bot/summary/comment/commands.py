"""Commands to bots, which people type as comments."""

import re

from bot.model.summaries import Policy
from bot.summary.bots import is_bot
from bot.summary.comment.patterns import any_of, vocabulary

_ASSISTANTS = vocabulary(
    """aviator claude codex cubic cursor cursoragent devin ellipsis gemini gemini-cli
    gemini-code-assist greptile greptileai jules kodiak mergifyio openhands qodo rfcbot rust-timer
    sentry sourcery-ai"""
)
"""Names by which programs are called, other than the logins that they write under."""
_SIGIL = re.compile(r"[/!.](?!cc\b)[a-z][\w-]*+(?::[\w-]++)?(?: |$)")
"""As in "/retest", "!build" and ".deploy". "/cc" is for people."""
_CALL = re.compile(r"@?([\w-]++)(?:\[bot\])?[:,]? (?:please )?")
_VERB = any_of(
    r"(?:(?:full|re-?) ?)?review\b",
    r"(?:re)?(?:base|build|check|create|fresh|open|queue|run|start|test|try)\b",
    r"(?:approve|backport|benchmark|cancel|cherry-pick|close|delegate|deploy|dequeue|help)\b",
    r"(?:ignore|label|merge|pause|resolve|resume|rollup|squash|summary|unqueue|update)\b",
    r"r[-+=]",
)
_WITHOUT_A_NAME = any_of(
    r"(?:\w+,? )?(?:please )?(?:retest|rebuild|test|build) this(?: please)?[.!]?$(?<!this)",
    r"(?:ok to test|add to (?:white|allow)list|recheck|reverify|retest|recheck cla)[.!]?$",
    r"(?:re-?)?(?:run|trigger) (?:ci|[\w-]+[/:][\w/:-]+|\w+ (?:pre|post)commit)$",
    r"(?:atlantis|digger|terraform|terragrunt|terrateam|tofu|pulumi|spacelift|buildkite|bugbot"
    r"|cursor|cla) (?:plan|apply|unlock|lock|import|destroy|preview|up|run|review|check|test)\b",
    r"[a-z][\w-]+ (?:plan|apply|unlock|deploy|destroy|run|test|build) --?[a-z]",
    r"r[-+](?: |$)",
)
"""Commands that start with neither a sign nor a bot's login."""
_PROSE = vocabulary(
    """a an are because before but can cannot could does doesn't don't fails gives has have i if is
    isn't it it's looks must needs never not now once only returns seems should since so still that
    the until was we what when why will won't would you"""
)
"""Words that make a sentence of a command's arguments."""
_MOST_ARGUMENTS = 8
_MOST_WORDS_OF_AN_ORDER = 6
_LONGEST_COMMAND = 200


def is_command(line: str) -> bool:
    """Whether a line of prose is a command and no more. One that gives a reason is a remark."""
    if len(line) > _LONGEST_COMMAND:
        return False
    text = line.lower()
    if _SIGIL.match(text) or _WITHOUT_A_NAME.match(text):
        return _is_bare(text)
    order = order_in(text)
    if not _VERB.match(order):
        return False
    is_brief = len(order.split()) <= _MOST_WORDS_OF_AN_ORDER and not order.startswith("r+")
    return _is_bare(order) or (is_brief and "," not in order)


def order_in(text: str) -> str:
    """What follows a bot's name at the start of a line in lower case, or "" if it calls none."""
    call = _CALL.match(text)
    if not call:
        return ""
    name = call[1]
    is_assistant = text.startswith("@") and name in _ASSISTANTS
    if is_assistant or name.startswith("bors") or (name != "ci" and is_bot(name, Policy())):
        return text[call.end() :]
    return ""


def _is_bare(text: str) -> bool:
    words = text.split()
    if len(words) > _MOST_ARGUMENTS or text.endswith("?") or not text.isascii():
        return False
    return _PROSE.isdisjoint(words)
