"""`pullbrief doctor`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal
from zoneinfo import ZoneInfo

import typer

from bot.core import Bot
from bot.model.subscriptions import Subscription
from bot.render.phrases import count
from bot.store import backups, subscriptions, threads
from config.errors import Problem
from handlers.logs import safe
from handlers.terminal import github_checks, session, slack_checks


class Report:
    """Prints findings as they come, and counts the failures."""

    def __init__(self, bot: Bot) -> None:
        self._secrets = bot.environment.secrets
        self.failures = 0

    def check(self, check: Callable[[], str]) -> bool:
        """Print what a check says, or the Problem that it raises. True if all was well."""
        try:
            self.say("ok", check())
        except Problem as problem:
            self.say("FAIL", str(problem))
            return False
        return True

    def say(self, verdict: Literal["ok", "note", "FAIL"], text: str) -> None:
        """Print one finding."""
        if verdict == "FAIL":
            self.failures += 1
        print(f"{verdict:5}{safe(text, self._secrets)}", flush=True)


@dataclass(frozen=True)
class _Digest:
    """A subscription, be it in the config or made in Slack."""

    channel: str
    repos: str
    schedule: str
    zone: ZoneInfo


def examine() -> None:
    """Run every check, and exit with 1 if any failed."""
    bot = session.start()
    report = Report(bot)
    patterns = bot.settings.patterns
    stored = []
    if report.check(partial(_database, bot)):
        patterns = session.subscribed_patterns(bot)
        stored = subscriptions.every(bot.store)
    _github(bot, report, patterns)
    _slack(bot, report, stored)
    if report.failures:
        print(f"\n{count(report.failures, 'thing')} to fix.")
        raise typer.Exit(1)
    print("\nAll is well.")


def _database(bot: Bot) -> str:
    store = bot.store
    backups.check_integrity(store)
    megabytes = store.path.stat().st_size / 1e6
    return f"{store.path} holds {threads.total(store):,} threads in {megabytes:.1f} MB."


def _github(bot: Bot, report: Report, patterns: list[str]) -> None:
    owner = None
    if patterns:
        owner = patterns[0].partition("/")[0]
    if not report.check(partial(github_checks.github_token, bot, owner)):
        return
    total = _repositories(bot, report, patterns)
    for advice in github_checks.lacks(bot):
        report.say("note", advice)
    report.check(partial(github_checks.quota, bot, total))
    if not patterns:
        command = bot.settings.command
        report.say("note", f"Nothing is subscribed. Type {command} subscribe in Slack.")


def _repositories(bot: Bot, report: Report, patterns: list[str]) -> int:
    """Report on each pattern, and count the repositories that can be read."""
    total = 0
    for pattern, found in github_checks.repositories(bot, patterns).items():
        if isinstance(found, Problem):
            report.say("FAIL", f"{pattern}: {found}")
            continue
        total += found
        amount = ""
        if "*" in pattern:
            amount = f" ({count(found, 'repository', 'repositories')})"
        report.say("ok", f"{pattern} can be read{amount}.")
    return total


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
    digests = _digests(bot, stored)
    resolved = {each.channel_name: each.channel for each in stored}
    for channel in dict.fromkeys(digest.channel for digest in digests):
        report.check(partial(slack_checks.channel, bot, resolved.get(channel, channel)))
    for digest in digests:
        when = slack_checks.next_digest(digest.schedule, digest.zone)
        report.say("ok", f"{digest.repos} in {digest.channel}: {when}.")


def _digests(bot: Bot, stored: list[Subscription]) -> list[_Digest]:
    digests = []
    for entry in bot.settings.subscriptions:
        zone = ZoneInfo(entry.timezone) if entry.timezone else bot.settings.zone
        digests.append(_Digest(entry.channel, ", ".join(entry.repos), entry.digest, zone))
    for each in stored:
        if not each.is_configured:
            digests.append(
                _Digest(each.channel, each.pattern, each.digest, ZoneInfo(each.timezone))
            )
    return digests
