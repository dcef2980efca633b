"""What stands in the way in a pull request's base branch: conflicts, its rules, and a parent."""

from bot.model.summaries import Blocker, Turn, TurnReason
from bot.summary.thread.obstacle import Obstacle, Pull


def conflicts(pull: Pull) -> Obstacle | None:
    """Conflicts with its base."""
    thread = pull.thread
    if not thread.conflicts and thread.merge_state != "dirty":
        return None
    reason = TurnReason("conflicts", subject=thread.base)
    return Obstacle(Blocker("conflicts"), pull.owners_turn(pull.pushed_at, reason))


def behind(pull: Pull) -> Obstacle | None:
    """A base that has moved on, where its rules want a pull request up to date."""
    if pull.thread.merge_state != "behind":
        return None
    reason = TurnReason("behind", subject=pull.thread.base)
    return Obstacle(Blocker("behind"), pull.owners_turn(pull.pushed_at, reason))


def open_parent(pull: Pull) -> Obstacle | None:
    """The open pull request that it is stacked on."""
    parent = pull.surroundings.parent
    if parent is None or not pull.surroundings.parent_is_open:
        return None
    name = f"#{parent.number}"
    turn = Turn("blocked", (), pull.thread.created_at, TurnReason("parent", subject=name))
    return Obstacle(Blocker("parent", (name,), parent.url), turn)


def left_by_parent(pull: Pull) -> Obstacle | None:
    """A base whose own pull request is merged or closed, so that a merge would lead nowhere."""
    parent = pull.surroundings.parent
    if parent is None or pull.surroundings.parent_is_open:
        return None
    name = f"#{parent.number}"
    turn = pull.owners_turn(pull.pushed_at, TurnReason("parent_gone", subject=name))
    return Obstacle(Blocker("behind", (name,), parent.url), turn)


def other_rule(pull: Pull) -> Obstacle | None:
    """GitHub's word that the branch's rules forbid a merge, for when nothing else explains it."""
    if pull.thread.merge_state != "blocked":
        return None
    reason = TurnReason("branch_rules", subject=pull.thread.base)
    return Obstacle(Blocker("hold", ("branch rules",)), Turn("blocked", (), pull.pushed_at, reason))
