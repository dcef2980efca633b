"""Names for the texts on GitHub that our messages repeat, so that a deleted one can be found.

A thread's title and a release's name go by GitHub's id for them. No name changes with a rename.
"""

from collections.abc import Iterable
from hashlib import sha256

OVERVIEW = "#overview:"


def description(node_id: str) -> str:
    """The name of a thread's description, or of a release's notes."""
    return f"#description:{node_id}"


def generated(thread_id: str) -> str:
    """The name of the sentence that a model made from a thread's comments."""
    return f"#generated:{thread_id}"


def picks(thread_id: str, state: str) -> str:
    """The name of a model's picks for a thread in one state."""
    return f"#picks:{thread_id}:{_fingerprint(state)}"


def overview(picks_names: Iterable[str]) -> str:
    """The name of the lines that a model wrote about some threads, each in one state."""
    return OVERVIEW + _fingerprint(" ".join(sorted(picks_names)))


def comment(url: str) -> str:
    """The name of a comment or a review: the anchor of its address. Empty if that has none."""
    _, sign, anchor = url.partition("#")
    return sign + anchor


def body(thread_id: str, url: str) -> str:
    """The name of the text at an address in a thread: a comment, or else the description."""
    return comment(url) or description(thread_id)


def is_body(source: str) -> bool:
    """Whether a name stands for someone's sentences rather than for a title."""
    return source.startswith("#")


def _fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:24]
