"""The replies under a report of what shipped, which hold what it had no room for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from bot.model.reports import Shipped
from bot.model.threads import Item
from bot.render import block_kit
from bot.render.context import RenderContext
from bot.render.document import Line, Span, joined, line, page
from bot.render.phrases import fold, github_search
from bot.render.shipped import lines
from bot.render.shipped.groups import Group
from bot.times import iso

MOST_RELEASES = 10
"""So many get a line each in the first message. More than that are a run of links in a reply."""
MOST_LINKED_RELEASES = 100
MOST_COUNTED_REPOS = 8


def reply_lines(
    shipped: Shipped, groups: Sequence[Group], context: RenderContext, most: int
) -> list[list[Line]]:
    """The lines of each reply. Titles get the messages that bare links would leave free."""
    releases = _release_lines(shipped, context)
    titled = _messages(chain(lines.group_lines(groups, context), releases), most + 1)
    if len(titled) <= most:
        return titled
    merges = [item for group in groups for item in group.merges]
    folded = _messages(releases + lines.folded_lines(merges, context), most + 1)
    if len(folded) > most:
        return _with_the_rest_counted(folded[:most], merges, shipped)
    kept = _messages(lines.group_lines(groups, context), most - len(folded))
    rest = merges[lines.count_merges(chain.from_iterable(kept)) :]
    return kept + _messages(releases + lines.folded_lines(rest, context), len(folded))


def _messages(listed: Iterable[Line], most: int) -> list[list[Line]]:
    return list(islice(block_kit.paginate(_kept_together(iter(listed))), most))


def _kept_together(listed: Iterator[Line]) -> Iterator[list[Line]]:
    """Lines one by one, but a heading with the line after it."""
    for each in listed:
        if each.kind == "heading":
            yield [each, *islice(listed, 1)]
        else:
            yield [each]


def _release_lines(shipped: Shipped, context: RenderContext) -> list[Line]:
    if len(shipped.releases) <= MOST_RELEASES:
        return []
    latest = shipped.releases[-MOST_LINKED_RELEASES:]
    label = "Releases"
    if len(latest) < len(shipped.releases):
        label = f"The latest {len(latest)} releases"
    return fold(label, [lines.release_link(*each, context) for each in latest])


def _with_the_rest_counted(
    folded: list[list[Line]], merges: Sequence[Item], shipped: Shipped
) -> list[list[Line]]:
    """Full messages of links, whose last lines give way to a count of what is left out."""
    *full, last = folded
    while True:
        linked = page(*chain(*full, last)).sources
        left_out = [item for item in merges if item.thread.id not in linked]
        ending = [*last, _left_out_line(left_out, shipped)]
        if not last or block_kit.fits(ending):
            return [*full, ending]
        last = last[:-1]


def _left_out_line(left_out: Sequence[Item], shipped: Shipped) -> Line:
    lead = f"{len(left_out):,} more did not fit. On GitHub: "
    if shipped.compared:
        return line(lead, Span("all commits", lines.comparison_url(shipped)))
    counts = Counter(item.repo for item in left_out)
    covered = shipped.coverage
    query = f"is:pr closed:{iso(covered.since)}..{iso(covered.until)}"
    searches = []
    for repo, number in counts.most_common(MOST_COUNTED_REPOS):
        searches.append(Span(f"{number:,} in {repo.name}", github_search(repo, query)))
    return line(lead, joined(searches, ", "))
