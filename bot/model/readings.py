"""What one text says. It is stored, so this module imports nothing heavy."""

from dataclasses import dataclass
from typing import Literal

Stance = Literal["approved", "concept", "changes_requested", "objected"]
"""What a reviewer thinks. "concept" approves of the idea, but not yet of the code."""
AGAINST: frozenset[Stance] = frozenset({"objected", "changes_requested"})
IN_FAVOUR: frozenset[Stance] = frozenset({"approved", "concept"})
Signal = Literal[
    "hold",  # "/hold", or "don't merge this yet"
    "unhold",  # "/unhold", or "OK to merge now"
    "commanded",  # that hold or its lifting is a command, with or without a reason
    "revoke",  # bors's "r-", which takes back anyone's approval
    "refusal",  # "Not an ACK from me": feedback, however short
    "before_merge",  # something is to be done before merging
    "condition",  # it approves once the author has done something
    "optional",  # the author may pass over it
    "unreadable",  # a remark in a language that the rules cannot read
    "done",  # it says no more than "Done" or "Thanks"
    "image",  # it is only a picture or a video
    "retry",  # it tells a merge bot to take it on again
    "queued",  # a merge bot has taken it on
    "dequeued",  # a merge bot has thrown it out, for the reason in `finding`
    "landed",  # a merge bot has pushed it
    "stale",  # a warning that it will be closed for being idle
    "stuck",  # its writer cannot go on without an answer
    "review_wanted",  # its writer has finished, and asks for a review
    "overview",  # it only retells the change or praises it, as reviewing tools do
    "serious",  # a reviewing tool's finding of high severity, with its title in `finding`
]
"""What a text announces. Whether that counts depends on who wrote it, which it does not know."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence or two of a body, as plain text on one line."""

    text: str
    worth: float
    """The log-odds that a digest should show it."""
    is_cut: bool = False
    """It is clipped, or cannot be read without a link or code that it leaves out."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What one body says, whatever its place in the thread."""

    quote: str = ""
    """The sentence or two that carry its point, as plain text on one line."""
    worth: float | None = None
    """The log-odds that a digest should show the quote, by its text. None if that is cut."""
    mentions: tuple[str, ...] = ()
    """Logins and `org/team` names, in lower case."""
    suggests: bool = False
    """It holds a `suggestion` block."""
    cues: tuple[str, ...] = ()
    """What its author is doing, such as "question" or "promise": see `cues.CUES`."""
    words: int = 0
    """How much its author wrote, without quotations and code. Two CJK characters are one word."""
    stance: Stance | None = None
    """A verdict given in words."""
    commit: str = ""
    """The commit that the verdict names, as in "ACK 1a2b3c4"."""
    gists: tuple[Passage, ...] = ()
    """The passages that best say what it is about, if it is a description."""
    report: str = ""
    """The kind of bot's report that it reads as, such as "coverage"."""
    finding: str = ""
    """That report's result; empty where it found nothing."""
    fingerprint: str = ""
    """Its first words, without names and numbers: alike in the comments of a sweep."""
    terms: str = ""
    """The stems of its first longer words, to tell whether others talk about the same."""
    replies: bool = False
    """It quotes something that was said before."""
    signals: tuple[Signal, ...] = ()
    by_tool: bool = False
    """Nothing in it is a person's remark: it is a command to a bot, or what a tool wrote for them.

    Such a text has no quote, cues or words. A command may still give a verdict or a signal.
    """
    reverts: tuple[int, ...] = ()
    """The numbers of the pull requests that it says it reverts, if it is a description."""
    stock: tuple[int, ...] = ()
    """The keys of the lines that were left out because they come back in many threads."""
