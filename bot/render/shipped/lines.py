"""The lines of the report of what shipped."""

from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from bot.model.repo_events import Release
from bot.model.reports import Shipped
from bot.model.threads import Item, Repo
from bot.render import relations
from bot.render.context import TITLE_WIDTH, RenderContext
from bot.render.document import Line, Span, joined, line
from bot.render.headings import gap_lines, period, repo_names
from bot.render.phrases import count, fold
from bot.render.shipped.groups import OTHER, Group
from bot.render.shipped.tickets import ticket_of
from bot.text import clip, one_line

NAME_WIDTH = 120
UNMARKED = "Also merged"
BY_DATE = (
    "⚠️ The tags' commits were not compared. This is what was merged between"
    " the releases' dates, which may not be what they hold."
)


def head_lines(shipped: Shipped, context: RenderContext) -> list[Line]:
    """The title, the tally and the warnings."""
    covered = shipped.coverage
    days = period(covered.since, covered.until, context)
    title = joined(["Shipped", repo_names(covered.repos), _span(shipped.tags), days])
    warnings = gap_lines(covered.gaps, context)
    return [line(title, kind="title"), line(_tally(shipped)), *warnings, *_basis(shipped)]


def comparison_url(shipped: Shipped) -> str:
    """GitHub's page of the commits that were compared."""
    (repo,) = shipped.coverage.repos
    return f"{repo.url}/compare/{quote(shipped.tags[0])}...{quote(shipped.compared)}"


def release_lines(releases: Sequence[tuple[Repo, Release]], context: RenderContext) -> list[Line]:
    """The releases under their heading, if there are any."""
    if not releases:
        return []
    listed = [line(release_link(*each, context), kind="bullet") for each in releases]
    return [line("Releases", kind="heading"), *listed]


def release_link(repo: Repo, release: Release, context: RenderContext) -> Span:
    """A release's name, after its repository's where there are several."""
    name = clip(one_line(release.name), NAME_WIDTH)
    prefix = context.prefixes.get(repo.id, "")
    return Span(f"{prefix} {name}".strip(), release.url, source=release.id)


def group_lines(
    groups: Sequence[Group], context: RenderContext, width: int = TITLE_WIDTH
) -> Iterator[Line]:
    """Each group's heading and merges, whose titles are cut to a width."""
    for group in groups:
        is_all = len(groups) == 1 and group.heading == OTHER
        yield _heading_line(group, context, is_all=is_all)
        for item in group.merges:
            yield _merge_line(item, group, context, width)


def count_merges(listed: Iterable[Line]) -> int:
    """How many merges are among some of `group_lines`."""
    return sum(each.kind == "bullet" for each in listed)


def folded_lines(merges: Sequence[Item], context: RenderContext) -> list[Line]:
    """Merges as bare numbers, apart from each other by what a reader must know of them."""
    by_label: dict[str, list[Span]] = {}
    for item in merges:
        by_label.setdefault(_fold_label(item), []).append(context.number(item))
    marked_first = sorted(by_label, key=lambda label: (label == UNMARKED, label))
    return [each for label in marked_first for each in fold(label, by_label[label])]


def _basis(shipped: Shipped) -> list[Line]:
    """What a span of tags goes by."""
    if shipped.compared:
        link = Span("All commits", comparison_url(shipped))
        return [line(link, ", also those without a pull request", kind="note")]
    if shipped.tags:
        return [line(BY_DATE)]
    return []


def _span(tags: Sequence[str]) -> str:
    """Such as "v1.0 to v1.1" or "since v1.1"."""
    shown = [clip(tag, NAME_WIDTH) for tag in tags]
    if len(shown) == 1:
        return f"since {shown[0]}"
    return " to ".join(shown)


def _tally(shipped: Shipped) -> str:
    """Such as "12 merged, 1 of them reverted, 2 releases"."""
    if not shipped.merges and not shipped.releases:
        return _nothing(shipped)
    parts = [f"{len(shipped.merges):,} merged"]
    if undone := sum(bool(item.summary.reverted_by) for item in shipped.merges):
        parts.append(f"{undone:,} of them reverted")
    if shipped.releases:
        parts.append(count(len(shipped.releases), "release"))
    return ", ".join(parts)


def _nothing(shipped: Shipped) -> str:
    if shipped.compared:
        return "No pull request to list."
    if shipped.coverage.gaps or not shipped.coverage.repos:
        return "No merge or release is stored for this time."
    return "Nothing was merged or released."


def _heading_line(group: Group, context: RenderContext, *, is_all: bool) -> Line:
    if is_all:
        return line("Merged", kind="heading")
    return line(context.with_issue_links(group.heading), kind="heading")


def _merge_line(item: Item, group: Group, context: RenderContext, width: int) -> Line:
    facts = [
        context.linked_title(item, width),
        _unnamed_ticket(item, group, context),
        relations.byline(item),
        relations.unusual_destination(item),
        relations.reverts(item),
    ]
    return line(joined(facts), kind="bullet")


def _unnamed_ticket(item: Item, group: Group, context: RenderContext) -> list[Span]:
    """Its ticket, where only its branch names that."""
    ticket = ticket_of(item.thread, context.issue_keys)
    if ticket == group.heading or ticket in item.thread.title.upper():
        return []
    return context.with_issue_links(ticket)


def _fold_label(item: Item) -> str:
    if item.summary.reverted_by:
        return "Merged and reverted"
    if item.summary.reverts:
        return "Reverts"
    if relations.unusual_destination(item):
        return "Merged into other branches"
    return UNMARKED
