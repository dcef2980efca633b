"""`pullbrief doctor`."""

import time
from collections.abc import Callable
from functools import partial
from zoneinfo import ZoneInfo

import typer

from bot.core import Bot
from bot.render.phrases import count
from bot.store import subscriptions
from config.errors import Problem
from handlers.logs import safe
from handlers.terminal import checkup, session


class Report:
    def __init__(self, bot: Bot) -> None:
        self._secrets = bot.environment.secrets
        self.failures = 0

    def check(self, check: Callable[[], str]) -> bool:
        try:
            self.say("ok", check())
        except Problem as problem:
            self.say("FAIL", str(problem))
            return False
        return True

    def say(self, mark: str, text: str) -> None:
        self.failures += mark == "FAIL"
        print(f"{mark:5}{safe(text, self._secrets)}", flush=True)


def examine() -> None:
    bot = session.start()
    report = Report(bot)
    has_store = report.check(partial(checkup.database, bot))
    _github(bot, report, session.subscribed_patterns(bot) if has_store else bot.settings.patterns)
    _slack(bot, report, has_store)
    print(f"\n{count(report.failures, 'thing')} to fix." if report.failures else "\nAll is well.")
    raise typer.Exit(bool(report.failures))


def _github(bot: Bot, report: Report, patterns: list[str]) -> None:
    owner = patterns[0].partition("/")[0] if patterns else None
    if not report.check(partial(checkup.github_token, bot, owner)):
        return
    total = 0
    for pattern, found in checkup.repositories(bot, patterns).items():
        if isinstance(found, Problem):
            report.say("FAIL", f"{pattern}: {found}")
        else:
            total += found
            amount = f" ({count(found, 'repository', 'repositories')})" * ("*" in pattern)
            report.say("ok", f"{pattern} can be read{amount}.")
    for advice in checkup.lacks(bot):
        report.say("note", advice)
    report.check(partial(checkup.quota, bot, total))
    if not patterns:
        report.say(
            "note", f"Nothing is subscribed. Type {bot.settings.command} subscribe in Slack."
        )


def _slack(bot: Bot, report: Report, has_store: bool) -> None:
    settings = bot.settings
    if not report.check(partial(checkup.bot_token, bot)):
        return
    report.check(partial(checkup.app_token, bot))
    stored = subscriptions.every(bot.store) if has_store else []
    resolved = {each.channel_name: each.channel for each in stored}
    entries = [
        *((e.channel, ", ".join(e.repos), e.digest, e.timezone) for e in settings.subscriptions),
        *((s.channel, s.pattern, s.digest, s.timezone) for s in stored if not s.slot),
    ]
    for channel in dict.fromkeys(entry[0] for entry in entries):
        report.check(partial(checkup.channel, bot, resolved.get(channel, channel)))
    for channel, repos, digest, timezone in entries:
        zone = ZoneInfo(timezone) if timezone else settings.zone
        report.say("ok", checkup.next_digest(f"{repos} in {channel}", digest, zone, time.time()))
    people = [(login, person) for login, persons in settings.people.items() for person in persons]
    for role, person in [*people, *(("An admin", admin) for admin in settings.admins)]:
        report.check(partial(checkup.person, bot, person, role))
    for team, group in settings.teams.items():
        report.check(partial(checkup.user_group, bot, team, group))
