"""Commands that report on a stretch of time."""

import re
from collections.abc import Sequence

from bot.features.repo_words import repos_named
from bot.features.scope import Scope
from bot.features.shipped import gathering as shipping
from bot.features.shipped.by_commits import shipped_by_commits
from bot.features.shipped.by_dates import UnstoredTag, shipped_by_dates
from bot.features.stats import gathering
from bot.model.reports import Shipped
from bot.model.tags import has_dots, parse_span, tagged, tidy_span
from bot.model.threads import Repo
from bot.privacy import visible_repos
from bot.render.context import RenderContext
from bot.render.shipped.layout import shipped_pages
from bot.render.stats import stats_page
from bot.store import reports
from bot.text import clip
from bot.times import DAY, GitHubTime, parse_window
from config.errors import Mistake
from config.typed import bare
from handlers.slack.request import PRIVATE_REPLIES, Answer, Request, with_share_button

_VERSION = re.compile(r"^(?:v\d|\d+\.\d)|[/@]v?\d+\.\d", re.IGNORECASE)
"""What makes a word rather a tag than a time or a repository."""


def shipped(request: Request, text: str) -> Answer:
    """`/pr shipped`."""
    bot = request.bot
    context = bot.context(bot.zone_of(request.user))
    scope, rest = _scope_and_rest(request, text)
    if _names_tags(request, scope, rest):
        report = _between_tags(request, scope, rest)
    else:
        report = _in_window(request, scope, rest, context)
    if request.public:
        return Answer(shipped_pages(report, context), scope.repos)
    first, *others = shipped_pages(report, context, PRIVATE_REPLIES, "below")
    return Answer([with_share_button(first, f"shipped {text}"), *others], scope.repos)


def stats(request: Request, text: str) -> Answer:
    """`/pr stats`."""
    bot = request.bot
    context = bot.context(bot.zone_of(request.user))
    scope, rest = _scope_and_rest(request, text)
    since, until = _window(rest, gathering.USUAL_WINDOW, context)
    report = gathering.stats_between(bot, scope, since, until)
    page = stats_page(report, context)
    if not request.public:
        page = with_share_button(page, f"stats {text}")
    return Answer([page], scope.repos)


def _in_window(request: Request, scope: Scope, text: str, context: RenderContext) -> Shipped:
    """What shipped in a time. A word that is no time may be a tag that lost its dots."""
    try:
        since, until = _window(text, shipping.USUAL_WINDOW, context)
    except Mistake:
        is_one_word = " " not in tidy_span(text)
        if is_one_word and len(scope.repos) == 1 and (report := _compared(request, scope, text)):
            return report
        raise
    return shipping.shipped_between(request.bot, scope, since, until)


def _compared(request: Request, scope: Scope, text: str) -> Shipped | None:
    """A span by its commits, on the asker's allowance."""
    span = parse_span(text)
    request.shared.allowance.spend(request.user)
    return shipped_by_commits(request.bot, scope, span)


def _window(text: str, usual: int, context: RenderContext) -> tuple[GitHubTime, GitHubTime]:
    return parse_window(text or f"{usual // DAY}d", context.now, context.zone)


def _scope_and_rest(request: Request, text: str) -> tuple[Scope, str]:
    """The channel's scope, or that of the repository which a text names; and the rest."""
    scope = request.scope()
    word, rest = _repo_and_rest(text, scope.repos)
    if not word or _is_span(text):
        return scope, text
    if own := repos_named(word, scope.repos):
        return scope.narrowed(own), rest
    if elsewhere := repos_named(word, visible_repos(request.bot, request.audience)):
        return Scope(elsewhere, (), request.audience), rest
    if _is_span(rest) or ("/" in word and not _names_tags(request, scope, text)):
        # The same words for one that is private, so that they do not tell of it.
        raise Mistake(f"{clip(bare(word), 80)} is not among the subscribed repositories here.")
    return scope, text


def _repo_and_rest(text: str, repos: Sequence[Repo]) -> tuple[str, str]:
    """The first word and the others; or the last, if only that names a repository."""
    words = text.split() or [""]
    if not repos_named(words[0], repos) and repos_named(words[-1], repos):
        return words[-1], " ".join(words[:-1])
    return words[0], " ".join(words[1:])


def _is_span(text: str) -> bool:
    """Whether a text has the form of a span of tags. A command loses the dots that end it."""
    typed = tidy_span(text)
    return " " not in typed and (has_dots(typed) or bool(_VERSION.search(typed)))


def _names_tags(request: Request, scope: Scope, text: str) -> bool:
    """Whether a text is meant as tags, by its form or because a release has it as its tag."""
    if _is_span(text) or has_dots(text):
        return True
    if not text or len(scope.repos) != 1:
        return False
    stored = reports.releases(request.bot.store, scope.repos[0].id)
    return tagged(stored, tidy_span(text)) is not None


def _between_tags(request: Request, scope: Scope, text: str) -> Shipped:
    slash = request.bot.settings.command
    span = parse_span(text)
    if len(scope.repos) != 1:
        raise Mistake(f"Tags belong to one repository. Type {slash} shipped owner/name v1.0..v1.1.")
    if report := _compared(request, scope, text):
        return report
    try:
        return shipped_by_dates(request.bot, scope, span)
    except UnstoredTag as unstored:
        raise unstored.if_not_on_github from None
