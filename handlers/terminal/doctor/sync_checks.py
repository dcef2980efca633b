"""What the store tells `doctor` of the syncs so far, which no fresh request would show."""

from bot.core import Bot
from bot.features.freshness import gaps
from bot.model.news import Gap
from bot.render.phrases import count
from bot.store import repos
from handlers.terminal.doctor.findings import Finding

_BEHIND = "It is not up to date. Start `pullbrief run`, or see its log."


def troubles(bot: Bot, patterns: list[str]) -> list[Finding]:
    """What keeps these repositories from being current and complete, once for each cause."""
    known = repos.matching(bot.store, patterns)
    now = bot.now()
    names_by_cause: dict[Finding, list[str]] = {}
    for gap in gaps(bot, known, patterns, now, now):
        names_by_cause.setdefault(_cause(bot, gap), []).append(gap.name)
    return [_naming(names, cause) for cause, names in names_by_cause.items()]


def _cause(bot: Bot, gap: Gap) -> Finding:
    if problem := repos.problem(bot.store, gap.name):
        return Finding("FAIL", f"The last sync failed. {problem} `pullbrief sync` tries again.")
    return Finding("warn", _BEHIND)


def _naming(names: list[str], cause: Finding) -> Finding:
    first, *others = names
    if others:
        return Finding(cause.verdict, f"{first} and {count(len(others), 'other')}: {cause.text}")
    return Finding(cause.verdict, f"{first}: {cause.text}")
