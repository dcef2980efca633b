"""Where a pull request stands, told to one reader: in their queue, and in their DMs."""

from collections.abc import Collection

from bot.model.readings import AGAINST
from bot.model.summaries import Quote, Verdict
from bot.model.threads import Item
from bot.render import blockers, calls, phrases, relations, turns
from bot.render.document import Part, joined


def is_owner(item: Item, logins: Collection[str]) -> bool:
    """Whether one of these logins, which are in lower case, answers for it."""
    return (item.summary.owner or "").lower() in logins


def is_their_move(item: Item, logins: Collection[str]) -> bool:
    """Whether one of these logins or teams can move it on, or owns it while it is ready."""
    if item.summary.turn.role == "merge":
        return is_owner(item, logins)
    return any(name.lower() in logins for name in calls.called(item))


def reasons(item: Item) -> list[Part]:
    """Why the turn is what it is, and what else is in the way. The most pressing is first."""
    findings = blockers.serious_findings(item)[:1]
    why = item.summary.turn.reason
    found: list[Part] = []
    if why and not (findings and why.kind == "serious_finding"):
        found.append(blockers.own_reason(item))
    found += map(blockers.worded_finding, findings)
    for blocker in blockers.told(item):
        if blocker.kind not in blockers.PASSING or item.summary.turn.role == "checks":
            found.append(blockers.worded(blocker, item))
    found.append(phrases.verdicts(_unnamed_objections(item)))
    return [each for each in found if each]


def origin(item: Item) -> Part:
    """Whose it is and how large, for someone who is to review it."""
    facts: list[Part] = [f"by {relations.byline(item)}"]
    if item.thread.changed_files:
        facts.append(phrases.lines_changed(item.thread))
    return joined(facts)


def objection(item: Item) -> Quote | None:
    """The best quote of those who have made it its owner's turn, from that time on."""
    turn = item.summary.turn
    if turn.role != "author" or turn.reason is None:
        return None
    critics = {*turn.reason.logins, *(each.login for each in _unnamed_objections(item))}
    for quote in item.summary.quotes:
        if quote.author in critics and quote.at >= turn.since and quote.verbatim:
            return quote
    return None


def _unnamed_objections(item: Item) -> list[Verdict]:
    """The verdicts against its latest commit, of those whom the turn's reason does not name."""
    named = turns.named_in_reason(item)
    against = [each for each in item.summary.verdicts if each.stance in AGAINST]
    return [each for each in against if each.current and each.login not in named]
