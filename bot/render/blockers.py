"""What stands between a pull request and its merge, in words."""

from bot.model import sources
from bot.model.summaries import Blocker, BlockerKind, Finding, TurnReasonKind
from bot.model.threads import Item
from bot.render import turns
from bot.render.document import Part, Span, cited, joined
from bot.render.phrases import and_more, names
from bot.text import clip, one_line, with_emoji

MOST_CHECKS = 3
NAME_WIDTH = 50
DETAIL_WIDTH = 100

WORDING: dict[BlockerKind, str] = {
    "dequeued": "thrown out of the merge queue",
    "checks_failing": "{checks} failed",
    "conflicts": "conflicts with {base}",
    "hold": "on hold",
    "parent": "stacked on {names}",
    "behind": "behind {base}",
    "threads": "open points from {names}",
    "checks_running": "{checks} still running",
    "checks_unknown": "checks unknown",
}
"""Most pressing first. A draft and the state of its reviews are told by the turn and verdicts."""
PASSING: frozenset[BlockerKind] = frozenset({"checks_running", "checks_unknown"})
"""These are nobody's fault, and may end by themselves."""
_TOLD_BY_BLOCKER: frozenset[TurnReasonKind] = frozenset(
    {"conflicts", "checks_failing", "checks_running", "dequeued", "held", "labelled", "parent"}
)
"""The reasons for a turn of which the blocker has more to say, or a link."""


def own_reason(item: Item) -> str:
    """Why the turn is what it is, unless the words for a blocker say that."""
    why = item.summary.turn.reason
    if why is None or (why.kind in _TOLD_BY_BLOCKER and item.summary.blockers):
        return ""
    return turns.short_reason(item)


def told(item: Item) -> list[Blocker]:
    """The blockers that add to `own_reason` and the serious findings, most pressing first."""
    by_kind = {blocker.kind: blocker for blocker in item.summary.blockers}
    found = [by_kind[kind] for kind in WORDING if kind in by_kind]
    return [blocker for blocker in found if not _is_told_already(blocker, item)]


def worded(blocker: Blocker, item: Item) -> Part:
    """Such as "lint failed: 3 errors", with a link to where it is explained."""
    before, has_checks, after = WORDING[blocker.kind].partition("{checks}")
    if has_checks:
        return [before, check_links(blocker, item), after, _detail(blocker)]
    if blocker.kind == "behind" and blocker.names:
        before = "still based on {names}, which is no longer open"
    words = before.format(
        base=clip(item.thread.base, NAME_WIDTH) or "its base",
        names=names(blocker.names),
    )
    return [Span(words, blocker.url), _holders(blocker, item), _detail(blocker)]


def serious_findings(item: Item) -> list[Finding]:
    """What reviewing tools have found that is grave and unresolved."""
    return [finding for finding in item.summary.findings if finding.serious]


def worded_finding(finding: Finding) -> Part:
    """Such as "coderabbitai found: SQL injection"."""
    title = Span(clip(finding.text, DETAIL_WIDTH), finding.url, source=sources.comment(finding.url))
    return [names([finding.bot]), " found: ", title]


def _is_told_already(blocker: Blocker, item: Item) -> bool:
    summary = item.summary
    finders = {finding.bot for finding in serious_findings(item)}
    if blocker.kind == "threads" and finders.issuperset(blocker.names):
        return True
    if blocker.kind == "hold" and (blocker.url or set(blocker.names) & set(item.thread.labels)):
        return False  # a title or a rule may be the reason, and this a further hold
    decides_turn = blocker is summary.blockers[0] and summary.turn.role != "queue"
    return decides_turn and bool(own_reason(item))


def check_links(blocker: Blocker, item: Item) -> Part:
    """A blocker's first checks, each as a link to its run."""
    if not blocker.names:
        return Span("checks", blocker.url)
    urls = {check.name: check.url for check in item.thread.check_runs}
    shown = blocker.names[:MOST_CHECKS]
    links = [Span(clip(name, NAME_WIDTH), urls.get(name, "")) for name in shown]
    return [joined(links, ", "), and_more(len(blocker.names), len(shown))]


def _holders(blocker: Blocker, item: Item) -> str:
    """Who or which label holds it, such as " by ada, labelled “wait”"."""
    if blocker.kind != "hold":
        return ""
    labels = [f"“{with_emoji(name)}”" for name in blocker.names if name in item.thread.labels]
    logins = [name for name in blocker.names if name not in item.thread.labels]
    words = ""
    if logins:
        words += f" by {names(logins)}"
    if labels:
        words += f", labelled {names(labels)}"
    return words


def _detail(blocker: Blocker) -> Part:
    detail = one_line(blocker.detail)
    if not detail:
        return None
    if blocker.kind == "hold":
        return cited(f": “{detail}”", sources.comment(blocker.url))
    if blocker.kind == "checks_running":
        return None
    return f": {clip(detail, DETAIL_WIDTH)}"
