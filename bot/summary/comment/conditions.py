"""Approvals that hold only once something is done, as in "r+ with a squash"."""

import re

from bot.summary.comment.patterns import any_of

_APPROVAL = (
    r"(?:\b(?:lgtm|(?<!concept )(?<!approach )(?:re-?|ut|t|cr)?ack|r=me|approved|approving"
    r"|(?:happy to|will|'ll) approve"
    r"|looks? (?:good|fine|great|ok)(?: to me)?|(?:good|ok|okay|fine|ready) to (?:go|merge|land)"
    r"|ship it)\b|\br\+)(?: [0-9a-f]{6,40}\b)?(?: from me)?"
)
_PROVIDED = (
    r"(?:once|after|when|if|provided|assuming|as long as|modulo|pending|subject to|conditional on"
    r"|with(?= (?:a |the )?(?:squash|rebase)\b| (?:that|those)\W*$"
    r"| (?:that|this|these|those|the above) (?:\w+ )?(?:change|fix|tweak|nit|comment)"
    r"| [^.,;]{0,60}\b(?:fixed|addressed|resolved|added|removed|applied|squashed|updated)\b))"
)
_CONDITIONAL = (
    re.compile(rf"{_APPROVAL}[ ,(–—-]{{1,4}}(?:but )?(?:only )?{_PROVIDED} (?P<terms>.{{1,200}})"),
    re.compile(rf"^{_PROVIDED} (?P<terms>.{{1,200}}?),? (?:\w+ ){{0,3}}{_APPROVAL}\W*$"),
)
_CHECKS = r"(?:ci|checks?|tests?|builds?|pipeline|travis|jenkins|bots?|it|green)"
_NOT_THE_AUTHORS = any_of(
    rf"(?:the |all |a )*(?:green |passing )?{_CHECKS}"
    r"(?:\W*$|(?:'s| is| are| goes| turns| comes back)?"
    r" (?:pass\w*|green|happy|succe\w+|finish\w*|complete\w*|done|ok)\b(?!.*\b(?:and|you)\b))",
    r"(?:re-?)?(?:read|review|test|look|check|try|runn|think|talk|discuss)ing\b",
    r"(?:a |another |my )(?:\w+ )?(?:look|read|review|test|glance|pass)\b",
    r"(?:the |your |these )?(?:latest|recent|revision)\b",
    r"(?:i|tested|run|built|you ask me)\b",
)
"""Terms that ask nothing of the author: checks, or what has been done."""


def sets_condition(text: str) -> bool:
    """Whether a sentence in lower case approves on terms that the author has to meet."""
    for pattern in _CONDITIONAL:
        found = pattern.search(text)
        if found and not _NOT_THE_AUTHORS.match(found["terms"]):
            return True
    return False
