"""Commands that search the store, and make it reach further back."""

from bot.features.backfill import asking
from bot.features.repo_words import repos_called, repos_named
from bot.features.search.finding import find
from bot.model.threads import Repo
from bot.render.document import line
from bot.render.headings import repo_names
from bot.render.search import search_page, with_backfill_offer
from bot.text import clip
from bot.times import GitHubTime
from config.errors import Mistake
from config.typed import key_and_value
from handlers.slack.request import Answer, Request, say, with_share_button


def search(request: Request, text: str) -> Answer:
    """`/pr search`."""
    bot = request.bot
    found = find(bot, text, request.scope())
    page = search_page(found, bot.context())
    if not found.hits:
        may_press = not request.public and bot.is_admin(request.user)
        page = with_backfill_offer(page, found, bot.context(), with_button=may_press)
    elif not request.public:
        page = with_share_button(page, f"search {text}")
    return Answer([page], found.repos)


def backfill(request: Request, text: str) -> Answer:
    """`/pr backfill`."""
    bot = request.bot
    if not bot.is_admin(request.user):
        raise Mistake("Only an admin may backfill, since it uses everybody's GitHub quota.")
    time, repos = _time_and_repos(request, text)
    asked = asking.typed_start(bot, time)
    since = asking.within_retention(bot, asked)
    said = _start(request, repos, since)
    if since > asked:
        said += f" retention_days keeps only {bot.settings.retention_days} days."
    return say(said)


def _time_and_repos(request: Request, text: str) -> tuple[str, list[Repo]]:
    """The TIME, and the repositories that are named beside it, or else all of the request's."""
    known = request.scope().repos
    time, named = [], []
    for word in text.split():
        key, value = key_and_value(word)
        if key == "repo":
            named.append(value)
        elif "/" in word or repos_named(word, known):
            named.append(word)
        else:
            time.append(word)
    if not time:
        raise Mistake(f"How far back? Type {request.bot.settings.command} backfill 1y, or a date.")
    for name in named:
        if not repos_named(name, known):
            raise Mistake(f"{clip(name, 60)} is neither a time nor a repository subscribed here.")
    if not known:
        raise Mistake("Nothing is synced here yet. Try again in a minute.")
    return " ".join(time), repos_called(known, named)


def _start(request: Request, repos: list[Repo], since: GitHubTime) -> str:
    """Start what is needed, and say what that is."""
    bot = request.bot
    date = bot.context().day(since)
    short = asking.falling_short(bot, repos, since)
    if not short:
        return f"The store already reaches back to {date}."
    new = asking.not_under_way(bot, short, since)
    if not new:
        return f"A backfill to {date} or earlier is already under way."
    asking.start(bot, request.user, new, since)
    request.shared.send_soon()
    request.shared.poll_soon()
    where = line(repo_names(new)).text
    return f"Reading {where} back to {date}. It alerts nobody. A DM shows progress."
