"""A time in which a default branch is red, followed from one reading of its runs to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.model.breakages import Breakage, MainState
from bot.model.pipelines import Run, in_order
from bot.times import DAY, GitHubTime

JOINED_FOR = DAY
"""A workflow that fails later begins a spell of its own, or one that is always red hides all."""


@dataclass(frozen=True)
class Spell:
    """The workflows that failed a branch together. It outlasts their runs, which may be deleted."""

    id: str
    branch: str
    since: GitHubTime
    breakages: tuple[Breakage, ...]
    """In the order of their beginning."""
    dropped: tuple[str, ...] = ()
    """The ids of the first runs of those that ended without a pass."""
    ended_at: GitHubTime | None = None
    left_green: bool = False
    """The whole branch was green when it ended."""
    is_fresh: bool = False
    """Its beginning was news, and so is worth a DM."""

    @property
    def lasting(self) -> list[Breakage]:
        """The breakages that have not ended."""
        unmended = [each for each in self.breakages if each.mended_by is None]
        return [each for each in unmended if each.first.id not in self.dropped]

    @property
    def is_mended(self) -> bool:
        """Whether each of its workflows has passed since."""
        return all(each.mended_by for each in self.breakages)

    def holds(self, run: Run) -> bool:
        """Whether a failed run is one of those that keep it going."""
        own = [each for each in self.lasting if each.first.workflow_id == run.workflow_id]
        is_among = any(in_order(run) >= in_order(each.first) for each in own)
        return is_among and run.tests(self.branch)


def followed(spell: Spell, state: MainState, now: GitHubTime) -> Spell:
    """A spell as it stands now. It has ended if none of its workflows is still red."""
    breakages = list(spell.breakages)
    dropped = list(spell.dropped)
    for known in spell.lasting:
        if found := _sequel(known, state, spell.branch):
            breakages[breakages.index(known)] = _no_earlier(found, known, spell.since)
        else:
            dropped.append(known.first.id)
    spell = replace(spell, breakages=tuple(breakages), dropped=tuple(dropped))
    if spell.lasting:
        return spell
    return replace(spell, ended_at=_ending(spell, now), left_green=state.is_green)


def joined_by(spell: Spell, breakage: Breakage) -> Spell | None:
    """The spell with one more workflow's failure. None if that is none of its business."""
    if spell.ended_at or breakage.since - spell.since > JOINED_FOR:
        return None
    return replace(spell, breakages=(*spell.breakages, breakage))


def begun_by(breakage: Breakage, branch: str, *, is_fresh: bool) -> Spell:
    """A new spell."""
    spell_id = f"red:{breakage.latest.id}:{breakage.latest.attempt}"
    return Spell(spell_id, branch, breakage.since, (breakage,), is_fresh=is_fresh)


def unclaimed(state: MainState, known: Sequence[Spell]) -> list[Breakage]:
    """What is red and in no spell. A pass that fails on a re-run does not bring back an old one."""
    claimed = {each.first.workflow_id for spell in known for each in spell.lasting}
    mended = [each for spell in known for each in spell.breakages if each.mended_by]
    over = {each.first.id for each in mended}
    found = []
    for breakage in state.red:
        if breakage.first.workflow_id in claimed:
            continue
        if breakage.first.id in over:
            found.append(_relapse(breakage.latest))
        else:
            found.append(breakage)
    return found


def _sequel(known: Breakage, state: MainState, branch: str) -> Breakage | None:
    """What has become of a breakage. None if its runs or its workflow no longer count."""
    if state.branch != branch:
        return None
    for found in (*state.mended, *state.red):
        if found.first.workflow_id != known.first.workflow_id:
            continue
        if found.mended_by is None or _place(found.mended_by) >= _place(known.latest):
            return found
    return None


def _place(run: Run) -> tuple[int, ...]:
    return *in_order(run), run.attempt


def _no_earlier(found: Breakage, known: Breakage, since: GitHubTime) -> Breakage:
    """A breakage that keeps its known beginning, where the runs show one before its spell."""
    if found.since < since:
        return replace(found, first=known.first, last_green=known.last_green)
    return found


def _relapse(run: Run) -> Breakage:
    """The breakage of a commit that had passed, which is therefore nobody's doing."""
    return Breakage(replace(run, failed_at=run.updated_at), run, last_green=run)


def _ending(spell: Spell, now: GitHubTime) -> GitHubTime:
    if not spell.is_mended:
        return now
    return max(each.mended_by.updated_at for each in spell.breakages if each.mended_by)
