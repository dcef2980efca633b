"""The branches that were created and deleted, as one message."""

from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import quote

from bot.model.threads import Repo
from bot.model.told import ToldBranch
from bot.render.document import Line, Page, Part, Span, joined, line, page
from bot.render.phrases import and_more, count, names
from bot.render.pipelines.pieces import name

MOST_LINES = 10
MOST_NAMES = 8


def branches_page(found: Sequence[ToldBranch]) -> Page:
    """A line for what each person created, or deleted, in each repository."""
    last_word = {(each.repo, each.event.branch): each.event.what for each in found}
    groups = defaultdict(list)
    for each in found:
        exists = last_word[each.repo, each.event.branch] == "created"
        groups[each.repo, each.event.actor, each.event.what].append(_branch(each, exists))
    lines = [_line(*key, branches) for key, branches in groups.items()]
    if rest := list(groups.values())[MOST_LINES:]:
        more = count(sum(map(len, rest)), "more branch", "more branches")
        lines[MOST_LINES:] = [line(f"and {more}", kind="note")]
    return page(*lines)


def _line(repo: Repo, actor: str, what: str, branches: list[Span]) -> Line:
    branches = list(dict.fromkeys(branches))
    noun = "branch"
    if len(branches) > 1:
        noun = count(len(branches), "branch", "branches")
    listed: Part = [joined(branches[:MOST_NAMES], ", "), and_more(len(branches), MOST_NAMES)]
    where = Span(repo.name, f"{repo.url}/branches")
    return line(joined([[f"{names([actor])} {what} {noun} ", listed], where]))


def _branch(told: ToldBranch, exists: bool) -> Span:
    url = ""
    if exists:
        url = f"{told.repo.url}/tree/{quote(told.event.branch)}"
    return Span(name(told.event.branch), url, style="code")
