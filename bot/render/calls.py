"""What a line about an open pull request begins with: a mark, and who is to do what."""

from bot.model.readings import AGAINST
from bot.model.summaries import Role, Turn, TurnReasonKind
from bot.model.threads import GHOST, Item, Repo
from bot.render import turns
from bot.render.document import Span, bold
from bot.render.phrases import names

IDLE_MARK = "⚪"
MARKS: dict[Role, str] = {"merge": "🟢", "author": "🟠", "reviewers": "🔵"}
"""For the roles in which a person can act, in the order of a list. The words say it too."""

_OWNERS_VERBS: dict[TurnReasonKind, str] = {
    "question": "answer",
    "comment": "answer",
    "unanswered_comments": "answer",
    "agent_stuck": "answer",
    "promise": "follow up",
    "agent_finished": "review",
    "checks_failing": "fix",
    "dequeued": "fix",
    "serious_finding": "fix",
    "conflicts": "update",
    "behind": "update",
    "parent_gone": "update",
}
"""What an owner is to do, where it is not to revise."""
_UNFINISHED: frozenset[TurnReasonKind] = frozenset({"draft", "work_in_progress"})
_MOST_CALLED = 2


def call(item: Item) -> list[Span]:
    """Such as "🟠 ada to revise", or where it stands if that names nobody."""
    if logins := called(item):
        return marked(item, f"{names(logins, _MOST_CALLED)} to {verb(item)}")
    return standing(item)


def standing(item: Item) -> list[Span]:
    """Such as "🟢 Ready to merge"."""
    if is_unfinished(item):
        return [Span(f"{IDLE_MARK} "), bold("Draft")]
    return marked(item, turns.whose_turn_capitalized(item))


def called(item: Item) -> tuple[str, ...]:
    """The people and teams who can move it on."""
    return who_can_move(item.summary.turn, item.summary.owner, item.repo)


def who_can_move(turn: Turn, owner: str | None, repo: Repo) -> tuple[str, ...]:
    """The same, of a pull request that is not loaded whole."""
    if turn.role == "reviewers":
        return turn.logins
    if owner is None or owner == GHOST:
        return ()
    if turn.role == "author" and owner in turn.logins and not is_being_written(turn):
        return (owner,)
    # In a public repository, the owner may well have no right to merge.
    if turn.role == "merge" and repo.private:
        return (owner,)
    return ()


def needs_someone(item: Item) -> bool:
    """Whether someone can be named to act, or it only has to be merged."""
    return item.summary.turn.role == "merge" or bool(called(item))


def is_unfinished(item: Item) -> bool:
    """Whether it is with its owner only because they are still writing it."""
    return is_being_written(item.summary.turn)


def is_being_written(turn: Turn) -> bool:
    """The same, of a pull request that is not loaded whole."""
    return turn.reason is not None and turn.reason.kind in _UNFINISHED


def verb(item: Item) -> str:
    """What those who are called are to do."""
    turn = item.summary.turn
    if turn.role == "merge":
        return "merge"
    if turn.role == "reviewers":
        return "review"
    is_rejected = any(verdict.stance in AGAINST for verdict in item.summary.verdicts)
    if turn.reason and turn.reason.kind in _OWNERS_VERBS and not is_rejected:
        return _OWNERS_VERBS[turn.reason.kind]
    return "revise"


def marked(item: Item, words: str) -> list[Span]:
    """Words in bold, after the mark for its turn."""
    return [Span(f"{mark(item)} "), bold(words)]


def mark(item: Item) -> str:
    """The mark for its turn."""
    return MARKS.get(item.summary.turn.role, IDLE_MARK)
