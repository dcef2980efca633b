"""Gathers a board from the store."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import Bot
from bot.features.board.pings import waited_on
from bot.features.freshness import gaps
from bot.features.people.absence import away_logins
from bot.features.scope import Scope
from bot.features.waits import Deadline, deadlines, workdays_by_repo
from bot.model.board import IDLE_SECONDS, Board, Flag, OpenPull, Place
from bot.model.news import is_chased
from bot.model.threads import Item, Repo
from bot.privacy import is_filtered_for, visible_threads
from bot.render import calls
from bot.render.board.groups import most_telling
from bot.render.board.layout import MOST_DESCRIBED, board_pages
from bot.render.context import RenderContext
from bot.render.document import Page
from bot.routing.filters import passes
from bot.store import board as stored
from bot.store import teams, threads
from bot.times import GitHubTime
from config.selection import Filter

MOST_PAGES = 4


@dataclass(frozen=True)
class Narrowing:
    """What someone has asked to see of a board."""

    only: tuple[Flag, ...] = ()
    filters: Sequence[Filter] = ()
    repos: Sequence[Repo] = ()
    """Empty for all."""
    repo_words: Sequence[str] = ()
    """Those as they were typed."""
    skipped: int = 0
    """How many were shown by the parts before this one."""


_WHOLE = Narrowing()


def board_of(bot: Bot, scope: Scope, narrowing: Narrowing = _WHOLE) -> Board:
    """The open pull requests of a scope, as far as its audience may see them."""
    if narrowing.repos:
        scope = scope.narrowed(narrowing.repos)
    now = bot.now()
    workdays = workdays_by_repo(bot, scope.repos, scope.channel)
    due = deadlines(bot, workdays)
    repos = {repo.id: repo for repo in scope.repos}
    pulls = sorted(_open_pulls(bot, scope, narrowing.filters), key=_by_wait)
    places = [_place(pull, repos[pull.repo_id], due[pull.repo_id], now) for pull in pulls]
    return Board(
        repos=scope.repos,
        places=[place for place in places if all(flag in place.flags for flag in narrowing.only)],
        only=narrowing.only,
        repo_words=narrowing.repo_words,
        filters=list(map(str, narrowing.filters)),
        workdays=workdays,
        gaps=gaps(bot, scope.repos, scope.patterns, now, now),
        away=away_logins(bot),
        skipped=narrowing.skipped,
    )


def items_of(bot: Bot, places: Sequence[Place]) -> dict[str, Item]:
    """The whole threads in these places, by id. One that has been closed meanwhile is left out."""
    items = threads.get_many(bot.store, [place.pull.id for place in places])
    return {thread_id: item for thread_id, item in items.items() if item.thread.is_open}


def slack_board(bot: Bot, board: Board, context: RenderContext) -> list[Page]:
    """A board in a few messages. Only what they can describe is read in full."""
    described = most_telling(board)[board.skipped :][: MOST_DESCRIBED * MOST_PAGES]
    return board_pages(board, items_of(bot, described), context, MOST_PAGES)


def scheduled_board(bot: Bot, scope: Scope, context: RenderContext, *, ping: bool) -> list[Page]:
    """A channel's board, with the rest in its thread. No pages if surely nothing is open."""
    board = board_of(bot, scope)
    if not (board.places or board.gaps):
        return []
    if ping:
        board = replace(board, pinged=waited_on(bot, board))
    return slack_board(bot, board, context)


def _open_pulls(bot: Bot, scope: Scope, filters: Sequence[Filter]) -> list[OpenPull]:
    pulls = stored.open_pulls(bot.store, [repo.id for repo in scope.repos])
    filtered = {repo.id for repo in scope.repos if filters or scope.is_filtered(repo.id)}
    passing = _passing(bot, scope, filtered, filters)
    pulls = [pull for pull in pulls if pull.repo_id not in filtered or pull.id in passing]
    if not is_filtered_for(bot, scope.repos, scope.audience):
        return pulls
    items = threads.get_many(bot.store, [pull.id for pull in pulls]).values()
    visible = {item.thread.id for item in visible_threads(bot, items, scope.audience)}
    return [pull for pull in pulls if pull.id in visible]


def _passing(bot: Bot, scope: Scope, repo_ids: set[str], filters: Sequence[Filter]) -> set[str]:
    """The ids of the open pull requests there that pass both the scope's filters and these."""
    rosters = teams.with_linked_logins(bot.store)
    passing = set()
    for thread in stored.open_threads(bot.store, repo_ids):
        if scope.includes(thread, rosters) and passes(thread, filters, rosters):
            passing.add(thread.id)
    return passing


def _by_wait(pull: OpenPull) -> tuple[GitHubTime, int]:
    return pull.turn.since, pull.number


def _place(pull: OpenPull, repo: Repo, deadline: Deadline, now: GitHubTime) -> Place:
    is_late = deadline.is_missed(pull.turn, now, has_requests=pull.has_requests)
    holds: dict[Flag, bool] = {
        "overdue": is_late and is_chased(pull.chore),
        "unanswered": _is_unanswered(pull),
        "first-time": pull.is_first and pull.owner == pull.author,
        "idle": now - pull.updated_at > IDLE_SECONDS,
    }
    flags = tuple(flag for flag, is_so in holds.items() if is_so)
    return Place(pull, calls.who_can_move(pull.turn, pull.owner, repo), flags)


def _is_unanswered(pull: OpenPull) -> bool:
    """Whether a person offers it for review, and no other has written a word on it."""
    if pull.owner is None or calls.is_being_written(pull.turn):
        return False
    is_with_an_agents_owner = pull.owner != pull.author and pull.turn.role == "author"
    if is_with_an_agents_owner or pull.turn.role in ("merge", "queue"):
        return False
    own = (pull.author.lower(), pull.owner.lower())
    return all(login.lower() in own for login in pull.participants)
