"""What a page is drawn against: the time, the zone and the repositories that it is about."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.model.threads import Item, Repo
from bot.render.document import Span
from bot.render.phrases import count
from bot.text import clip, one_line
from bot.times import DAY, HOUR, MINUTE

TITLE_WIDTH = 110
_KEY = re.compile(r"(?<![\w-])([A-Za-z][A-Za-z0-9_]{0,19})-(\d{1,9})(?![\w-])")
_AGES = (
    (730 * DAY, 365 * DAY, "year"),
    (60 * DAY, 30 * DAY, "month"),
    (2 * DAY, DAY, "day"),
    (HOUR, HOUR, "hour"),
    (0, MINUTE, "minute"),
)
"""From which age on each unit is used."""


@dataclass(frozen=True)
class RenderContext:
    """What a page is read against."""

    now: int
    zone: ZoneInfo
    command: str = "/pr"
    issue_keys: Mapping[str, str] = field(default_factory=dict)
    prefixes: Mapping[str, str] = field(default_factory=dict)
    """What stands before `#N`, by repository id, where a page is about several."""

    def number(self, item: Item) -> Span:
        return Span(f"{self.prefixes.get(item.repo.id, '')}#{item.thread.number}", item.thread.url)

    def headline(self, item: Item, width: int = TITLE_WIDTH) -> list[Span]:
        return [
            self.number(item),
            Span(" "),
            *self._with_keys(clip(one_line(item.thread.title), width)),
        ]

    def moment(self, at: int) -> Span:
        local = datetime.fromtimestamp(at, self.zone)
        return Span(f"{local.day} {local:%b %Y %H:%M}", at=at)

    def age(self, at: int) -> str:
        seconds = max(0, self.now - at)
        _, unit, name = next(each for each in _AGES if seconds >= each[0])
        return count(max(1, seconds // unit), name)

    def _with_keys(self, title: str) -> Iterator[Span]:
        position = 0
        for key in _KEY.finditer(title) if self.issue_keys else ():
            if tracker := self.issue_keys.get(key[1].upper()):
                url = tracker.replace("{key}", key[0].upper()).replace("{number}", key[2])
                yield from (Span(title[position : key.start()]), Span(key[0], url))
                position = key.end()
        yield Span(title[position:])


def prefixes(repos: Collection[Repo]) -> dict[str, str]:
    """The shortest names that tell these repositories apart."""
    if len(repos) < 2:
        return {}
    short = {repo.id: repo.short_name for repo in repos}
    return short if len(set(short.values())) == len(short) else {r.id: r.name for r in repos}
