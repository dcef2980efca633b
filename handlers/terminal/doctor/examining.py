"""Runs each check of `doctor` in turn."""

from functools import partial

from bot.core import Bot
from bot.features.prose.asking import check_model
from bot.model.subscriptions import Subscription
from bot.render.phrases import count
from bot.store import backups, subscriptions, threads
from config.errors import Problem
from config.names import by_owner
from config.settings import SubscriptionSettings
from handlers.terminal import session
from handlers.terminal.doctor import app_checks, github_checks, slack_checks, sync_checks
from handlers.terminal.doctor.findings import Report


def examine() -> None:
    """Run every check, and exit with 1 if any failed."""
    bot = session.start()
    report = Report(bot.environment.secrets)
    patterns = bot.settings.patterns
    stored = []
    has_database = report.check(partial(_database, bot))
    if has_database:
        patterns = session.subscribed_patterns(bot)
        stored = subscriptions.every(bot.store)
    readable = _github(bot, report, patterns)
    if has_database:
        report.tell(sync_checks.troubles(bot, readable))
    if bot.environment.can_sign_in:
        _sign_in(bot, report, has_database=has_database)
    report.tell(app_checks.webhook(bot.environment))
    _slack(bot, report, stored)
    if bot.settings.prose:
        report.check(partial(check_model, bot, bot.settings.prose))
    report.conclude()


def _database(bot: Bot) -> str:
    store = bot.store
    backups.check_integrity(store)
    backups.check_writable(store)
    megabytes = store.path.stat().st_size / 1e6
    return f"{store.path} holds {threads.total(store):,} threads in {megabytes:.1f} MB."


def _github(bot: Bot, report: Report, patterns: list[str]) -> list[str]:
    """Report on the token and on what it reads. Gives the patterns that can be read."""
    owner = next(iter(by_owner(patterns)), None)
    if not report.check(partial(github_checks.github_token, bot, owner)):
        return []
    if bot.environment.github_app_id:
        report.tell(app_checks.installations(bot))
    if expiry := github_checks.expiry(bot):
        report.say(*expiry)
    readable = _repositories(bot, report, patterns)
    report.tell(github_checks.lacks(bot, by_owner(readable)))
    report.check(partial(github_checks.quota, bot, sum(readable.values())))
    if not patterns:
        command = bot.settings.command
        report.say("note", f"Nothing is subscribed. Type {command} subscribe in Slack.")
    return list(readable)


def _repositories(bot: Bot, report: Report, patterns: list[str]) -> dict[str, int]:
    """Report on each pattern. Gives those that can be read, with their numbers of repositories."""
    readable = {}
    for pattern, found in github_checks.repositories(bot, patterns).items():
        if isinstance(found, Problem):
            report.say("FAIL", f"{pattern}: {found}")
            continue
        readable[pattern] = found
        amount = ""
        if "*" in pattern:
            amount = f" ({count(found, 'repository', 'repositories')})"
        report.say("ok", f"{pattern} can be read{amount}.")
    return readable


def _sign_in(bot: Bot, report: Report, *, has_database: bool) -> None:
    if report.check(partial(app_checks.sign_in_app, bot)):
        report.check(partial(app_checks.device_flow, bot))
    report.say(*app_checks.secret(bot, has_database=has_database))


def _slack(bot: Bot, report: Report, stored: list[Subscription]) -> None:
    if not report.check(partial(slack_checks.bot_token, bot)):
        return
    report.check(partial(slack_checks.app_token, bot))
    _channels(bot, report, stored)
    for login, persons in bot.settings.people.items():
        for person in persons:
            report.check(partial(slack_checks.person, bot, person, login))
    for admin in bot.settings.admins:
        report.check(partial(slack_checks.person, bot, admin, "An admin"))
    for team, group in bot.settings.teams.items():
        report.check(partial(slack_checks.user_group, bot, team, group))


def _channels(bot: Bot, report: Report, stored: list[Subscription]) -> None:
    subscribed = [_as_subscription(bot, entry) for entry in bot.settings.subscriptions]
    subscribed += [each for each in stored if not each.is_configured]
    resolved = {each.channel_name: each.channel for each in stored}
    for channel in dict.fromkeys(each.channel for each in subscribed):
        report.check(partial(slack_checks.channel, bot, resolved.get(channel, channel)))
    for each in subscribed:
        report.say("ok", f"{each.pattern} in {each.channel}: {slack_checks.next_times(bot, each)}.")


def _as_subscription(bot: Bot, entry: SubscriptionSettings) -> Subscription:
    """An entry's schedules, with its channel and repositories as the config names them."""
    return Subscription(
        channel=entry.channel,
        pattern=", ".join(entry.repos),
        digest=entry.digest,
        board=entry.board,
        shipped=entry.shipped,
        timezone=entry.timezone or str(bot.settings.zone),
    )
