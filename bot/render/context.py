"""What a page is drawn against: the time, the zone and the repositories that it is about."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.model.threads import Item, Repo
from bot.render import phrases
from bot.render.document import Span
from bot.times import DAY, HOUR, GitHubTime, LocalTime
from bot.workdays import Workdays
from config.schedule import WEEKDAYS

TITLE_WIDTH = 110
SHORT_TITLE_WIDTH = 80
"""For a title in a list, which shares its line with other facts."""
SHORTEST_WAIT = HOUR
"""A shorter one is not worth its words."""
MONTHS = 60 * DAY
"""A wait this long is told in the calendar's months, each of which has its weekends."""
_ISSUE_KEY = re.compile(
    r"(?<![\w-])(?P<project>[A-Za-z][A-Za-z0-9_]{0,19})-(?P<number>\d{1,9})(?![\w-])"
)


@dataclass(frozen=True)
class RenderContext:
    """What a page needs to know besides its own subject."""

    now: GitHubTime
    zone: ZoneInfo
    command: str = "/pr"
    issue_keys: Mapping[str, str] = field(default_factory=dict)
    """The address of an outside tracker's issues, by its project, such as API in API-324."""
    days: frozenset[int] = WEEKDAYS
    """Those on which the team works."""
    prefixes: Mapping[str, str] = field(default_factory=dict)
    """What stands before `#N`, by repository id, where a page is about several."""
    workdays_by_repo: Mapping[str, Workdays] = field(default_factory=dict)
    """The team's days in the zone of each repository's subscription, by its id."""

    @property
    def workdays(self) -> Workdays:
        """The days that count towards a wait."""
        return Workdays(self.days, self.zone)

    def about(self, repos: Collection[Repo]) -> "RenderContext":
        """The same for a page about these repositories, whose numbers must be told apart."""
        return replace(self, prefixes=_prefixes(repos))

    def number(self, item: Item) -> Span:
        """A thread's number, as a link that goes if the thread is deleted."""
        thread = item.thread
        return self.numbered(item.repo.id, thread.id, thread.number, thread.url)

    def numbered(self, repo_id: str, thread_id: str, number: int, url: str) -> Span:
        """The same, of a thread that is not loaded whole."""
        prefix = self.prefixes.get(repo_id, "")
        return Span(f"{prefix}#{number}", url, source=thread_id)

    def headline(self, item: Item, width: int = TITLE_WIDTH) -> list[Span]:
        """A thread's number and title."""
        title = phrases.title(item.thread, width)
        return [self.number(item), Span(" "), *self.with_issue_links(title)]

    def linked_title(self, item: Item, width: int = TITLE_WIDTH) -> list[Span]:
        """A thread's title as the link to it, and then its number."""
        thread = item.thread
        title = phrases.title(thread, width)
        *start, end = [
            replace(span, url=span.url or thread.url) for span in self.with_issue_links(title)
        ]
        number = self.number(item)
        if not end.text:  # nothing is left of the title to link to the thread
            return [*start, Span(" "), number]
        return [*start, replace(end, source=thread.id), Span(f" {number.text}")]

    def moment(self, at: GitHubTime | LocalTime) -> Span:
        """A date and time, which Slack shows in each reader's own zone."""
        local = datetime.fromtimestamp(at, self.zone)
        return Span(f"{local.day} {local:%b %Y %H:%M}", at=at)

    def day(self, at: GitHubTime) -> str:
        """A date, such as "3 Mar 2025"."""
        local = datetime.fromtimestamp(at, self.zone)
        return f"{local.day} {local:%b %Y}"

    def age(self, at: GitHubTime) -> str:
        """How long ago something happened, such as "3 days"."""
        return phrases.duration(self.now - at)

    def waited(self, item: Item) -> str:
        """How long a thread's turn has lasted, on workdays. Empty if it has hardly begun."""
        since = item.summary.turn.since
        if self.now - since >= MONTHS:
            return self.age(since)
        seconds = self.workdays_by_repo.get(item.repo.id, self.workdays).seconds(since, self.now)
        if seconds < SHORTEST_WAIT:
            return ""
        return phrases.duration(seconds)

    def with_issue_links(self, title: str) -> list[Span]:
        """A text in which the configured trackers' keys are links."""
        if not self.issue_keys:
            return [Span(title)]
        spans = []
        position = 0
        for key in _ISSUE_KEY.finditer(title):
            if tracker := self.issue_keys.get(key["project"].upper()):
                url = tracker.replace("{key}", key[0].upper()).replace("{number}", key["number"])
                spans.append(Span(title[position : key.start()]))
                spans.append(Span(key[0], url))
                position = key.end()
        spans.append(Span(title[position:]))
        return spans


def _prefixes(repos: Collection[Repo]) -> dict[str, str]:
    """The shortest names that tell these repositories apart, by their ids."""
    if len(repos) < 2:
        return {}
    short_names = {repo.id: repo.short_name for repo in repos}
    if len(set(short_names.values())) == len(short_names):
        return short_names
    return {repo.id: repo.name for repo in repos}
