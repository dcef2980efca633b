"""What help says, job by job."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from config.environment import Environment


@dataclass(frozen=True)
class Topic:
    """One job, and what to type for it."""

    name: str
    job: str
    main: Sequence[str] = ()
    """The commands that the first screen shows. With none, it only names the topic."""
    commands: Mapping[str, str] = field(default_factory=dict)
    """What each does, by what follows the slash command."""
    words_heading: str = ""
    words: Mapping[str, str] = field(default_factory=dict)
    """The further words that those commands take."""
    also: Sequence[str] = ()
    """Other names that lead here."""
    is_offered: Callable[[Environment], bool] = lambda _: True
    """Whether the service is set up for it. If not, help has no trace of it."""


TOPICS = (
    Topic(
        "waiting",
        "See what waits on whom",
        main=("", "queue WHO", "board", "board overdue"),
        commands={
            "": "what waits on you, and where your own pull requests stand; Home shows it too",
            "queue WHO": "the same for a @person, a login or an org/team",
            "board": "this channel's open pull requests, under whoever they wait on",
            "board overdue": "only the reviews that are overdue",
            "board -label:wip": "narrowed by any filter",
            'subscribe owner/name board:"weekdays 10:00" ping': "posts it, and mentions people",
        },
        also=("home", "overdue", "review", "reminders"),
    ),
    Topic(
        "find",
        "Find a pull request or an old decision",
        main=("10566", "search WORDS"),
        commands={
            "10566": "where a pull request, issue or discussion stands; name#10566 and links work",
            "search WORDS": 'titles and discussion; put a phrase in "quotes"',
        },
        words_heading="To narrow a search, with or without words",
        words={
            "author:ada repo:api": "by whom, and where",
            "label:bug base:main": "with that label, or into that branch",
            "is:open is:closed is:merged is:pr is:issue": "in that state, or of that kind",
        },
        also=("card", "lookup"),
    ),
    Topic(
        "reports",
        "See what happened, what shipped and what is slow",
        main=("digest 7d", "shipped", "stats"),
        commands={
            "digest TIME": "what happened in this channel's repositories; 24 hours unless you say",
            "shipped TIME": "every merge and release, grouped; 7 days unless you say",
            "shipped REPO v1.2..v1.3": "the same between two tags; v1.2.. runs until now",
            "stats TIME": "how long reviews and merges take; 28 days unless you say",
        },
        words_heading="TIME",
        words={
            "24h 7d 2w 6mo 1y": "that long ago",
            "yesterday, monday, this week, last week": "or a date as YYYY-MM-DD",
        },
        also=("time",),
    ),
    Topic(
        "alerts",
        "Get a DM when something is yours",
        main=("link LOGIN", "settings", "follow 10566", "mute 10566"),
        commands={
            "link LOGIN": "starts the alerts for your GitHub login",
            "unlink": "stops them",
            "settings": "shows your choices, with a button to change them",
            "settings off comment push": "turns kinds of alert off; on all undoes it",
            "settings quiet 22:00-08:00": "holds alerts during those hours",
            "settings morning 9am": "sends your queue on workdays",
            "follow 10566": "hear of a thread as if it were yours; unfollow undoes it",
            "mute 10566": "hear nothing of it; unmute undoes it",
            "snooze 10566": "be reminded of it tomorrow morning",
        },
        also=("unfollow", "unmute", "quiet", "morning", "dm", "notifications"),
    ),
    Topic(
        "act",
        "Act on GitHub, as yourself",
        main=("signin", "approve 10566", "comment 10566 TEXT", "merge 10566"),
        commands={
            "signin": "proves your login, and shows you what it may read",
            "approve 10566 TEXT": "approves its latest commit that I know of; the text is optional",
            "changes 10566 TEXT": "asks for changes",
            "comment 10566 TEXT": "also on a discussion; with an inline comment's link, replies",
            "request 10566 WHO": "asks a @person, a login or an org/team for a review",
            "assign 10566 WHO": "assigns a @person, a login or me",
            "label 10566 NAME": "adds labels that the repository has",
            "rerun 10566": "re-runs the failed jobs of GitHub Actions",
            "close 10566": "closes a pull request or an issue",
            "reopen 10566": "opens it again",
            "open owner/name TITLE": "opens an issue; further lines are its description",
            "merge 10566": "shows what would happen, and asks; add squash, merge or rebase",
            "signout": "erases your token and your link",
        },
        is_offered=lambda environment: environment.can_sign_in,
    ),
    Topic(
        "away",
        "Go away and catch up",
        main=("away friday", "back", "catchup 7d"),
        commands={
            "away": "holds your alerts, and says on the board and on cards that you are away",
            "away DATE": "the same until that morning: tomorrow, friday, 2w or 20 Jan",
            "back": "ends it with one DM: what needs you, then what was settled without you",
            "catchup TIME": "the same at any time; your time away or 7 days unless you say",
        },
        also=("holiday", "vacation", "date"),
    ),
    Topic(
        "channel",
        "Set up this channel",
        main=("subscribe owner/name", "unsubscribe owner/name", "list"),
        commands={
            "subscribe owner/name": "a digest on weekdays; owner/* takes all of an owner's",
            "unsubscribe owner/name": "ends it; add a word or a filter to remove only that",
            "list": "this channel's subscriptions",
        },
        words_heading="After the repository",
        words={
            'digest:"mon,thu 9am"': "when the digest comes; digest:off for none",
            'board:"weekdays 10:00"': "posts the board; board:off ends that",
            "ping": "that board mentions whoever is waited on",
            'shipped:"fri 16:00"': "posts what shipped since the last one; shipped:off ends that",
            "timezone:Asia/Tokyo": "the zone of those times, if not yours",
            "live": "relays news as it happens; see the topic live",
            "-label:wip": "leaves threads out; see the topic filters",
            "external": "lets a private repository into a channel shared with outsiders",
        },
        also=("subscriptions", "schedule"),
    ),
    Topic(
        "live",
        "Relay news as it happens",
        commands={"subscribe owner/name live": "threads, reviews, comments, commits and releases"},
        words_heading="Or choose",
        words={
            "pulls issues discussions": "a card for each, kept up to date",
            "reviews comments": "replies under the card",
            "commits commits:BRANCH": "pushes without a pull request",
            "releases deployments branches": "each release, deployment, and new or deleted branch",
            "workflows": "failures and recoveries on the default branch, and runs to approve",
            'workflows:{name:"CI" event:"push" branch:"main" actor:"bob"}': "each matching run",
        },
    ),
    Topic(
        "filters",
        "Choose which threads a channel sees",
        commands={"subscribe owner/name +label:bug": "+ keeps only those, and - leaves them out"},
        words_heading="Filters, with * and ? as wildcards",
        words={
            'label:"on hold"': "any of its labels",
            "author:dependabot": "who opened it",
            "team:org/name": "a team that is asked for a review, or that the author is in",
            "path:src/**": "any changed file",
            "base:main": "the branch that it would merge into",
            "-drafts": "leaves out drafts",
        },
        also=("label", "author", "base"),
    ),
    Topic(
        "admin",
        "For admins",
        main=("people", "backfill 6mo"),
        commands={
            "people": "who is linked to which login, with a button to link the team",
            "people octocat=@ada": "links someone; none=@ada unlinks them",
            "backfill TIME": "reads further back, with spare quota, and alerts nobody",
        },
    ),
)


def by_name(topics: Sequence[Topic]) -> dict[str, Topic]:
    """The topic that each word leads to. A topic's name goes first, and then a command's."""
    found: dict[str, Topic] = {}
    for topic in topics:
        found |= dict.fromkeys(_first_words(" ".join(topic.words).split()), topic)
    for topic in topics:
        found |= dict.fromkeys(_first_words(topic.commands), topic)
    for topic in topics:
        found |= dict.fromkeys(_first_words([*topic.main, *topic.also, topic.name]), topic)
    return found


def _first_words(examples: Iterable[str]) -> list[str]:
    """The word that each example begins with, such as "board" in `board:"daily"`."""
    starts = (re.match(r"-?([a-z]+)", each) for each in examples)
    return [start[1] for start in starts if start]
