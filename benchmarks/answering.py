"""How long people wait, in Slack and in the terminal."""

import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from benchmarks.growing import count_events, grow
from benchmarks.polling import fleet_stage
from benchmarks.stage import Figure, History, Json, Stage, read_history, staged, subscription, until
from bot.store.database import Store
from bot.times import iso

TRIES = 60
WITHOUT_LINKS = ("help", "list", "settings")
SEARCHES = ("test", "wallet descriptor", "the", "fee estimation is:open", "race author:sipa", "c++")
NARROWED = ("the is:merged", "the label:wallet", "the author:sipa", "the base:master is:closed")
QUALIFIERS_ALONE = ("is:merged", "label:wallet", "base:master is:open", "author:sipa")
TIMED_COMMANDS = ("sync", "digest --offline --since 7d", "search --offline the", "export", "doctor")
RECENT_EVENTS = 1500
"""A thread counts as active if it has an event among this many at a history's end."""

Timing = tuple[str, float]
"""Some work, and the seconds that it took."""


def million(shared: Path) -> Iterator[Figure]:
    """The waits with a million events in the store."""
    history = read_history(shared, "bitcoin")
    with staged(shared, history.path, "--live", "--latency-ms", 100) as stage:
        first_sync(stage, history)
        total = grow(stage.database, 1_000_000, spread_days=30)
        gigabytes = stage.database.stat().st_size / 1e9
        yield Figure("The large store", f"{total:,} events, {gigabytes:.1f} GB")
        yield from _in_the_terminal(stage, history)
        yield _export(stage)
        with stage.service():
            time.sleep(5)
            yield from _in_slack(stage, history)


def many_repositories(shared: Path) -> Iterator[Figure]:
    """The wait for a card in a channel with 999 repositories.

    Each is private and subscribed by name, so each needs its own decision on access.
    """
    names = [f"acme/app-{number}" for number in range(1, 1000)]
    with fleet_stage(shared, 1000) as stage:
        stage.configure(subscription(*names))
        stage.pullbrief("sync")
        with stage.service():
            time.sleep(10)
            floor = statistics.median(_time_commands(stage, ["help"]))
            times = _time_commands(stage, ["1", "app-7#1"])
    yield _over_help("`/pr N` in a channel with 999 private repositories", times, floor, 50)


def scaling(shared: Path) -> Iterator[Figure]:
    """Every other feature, on histories that nothing was tuned to, and with ten times as much."""
    for name in ("gui", "policy"):
        history = read_history(shared, name)
        with staged(shared, history.path, "--live") as stage:
            yield from _tenfold(stage, history, name)


def _tenfold(stage: Stage, history: History, name: str) -> Iterator[Figure]:
    sync_seconds = first_sync(stage, history)
    events = count_events(Store(stage.database))
    yield Figure(f"{name}: first `sync`, {events:,} events", f"{sync_seconds:.1f} s")
    usual = dict(_time_features(stage, history, "usual.db"))
    grow(stage.database, 10 * events, spread_days=0)
    for work, seconds in _time_features(stage, history, "tenfold.db"):
        measured = f"{usual[work] * 1000:,.0f} ms; {seconds * 1000:,.0f} ms at ten times"
        yield Figure(f"{name}: {work}", measured, "at most tenfold", seconds <= 10 * usual[work])


def first_sync(stage: Stage, history: History) -> float:
    """Subscribe to a history and sync four weeks of it, and give the seconds that this took."""
    people = f'[people]\n"{_busiest_reviewer(history)}" = "U0ALICE"\n'
    stage.configure(f"poll_seconds = 1\n{people}{subscription(history.repo)}")
    return stage.pullbrief("sync", "--since", "28d").seconds


def _in_the_terminal(stage: Stage, history: History) -> Iterator[Figure]:
    store = Store(stage.database)
    since = store.value("SELECT at FROM events ORDER BY at DESC LIMIT 1 OFFSET 10000")
    store.close()
    digest = ["digest", "--offline", "--since", iso(since), "--format", "slack"]
    card = ["pr", _longest_threads(history)[0], "--offline"]
    yield _median_run(stage, "`pullbrief --help`", ["--help"], 0.3)
    yield _median_run(stage, "`pullbrief pr N --offline`", card, 0.6)
    yield _median_run(stage, "A digest of 10,000 events, from the terminal", digest, 1)


def _median_run(stage: Stage, work: str, arguments: Sequence[str], target: float) -> Figure:
    seconds = statistics.median(stage.pullbrief(*arguments).seconds for _ in range(5))
    return Figure(work, f"{seconds:.2f} s", f"{target} s", seconds <= target)


def _export(stage: Stage) -> Figure:
    run = stage.pullbrief("export")
    measured = f"{run.megabytes:.0f} MB, {run.seconds:.0f} s"
    return Figure("`export` of it all", measured, "100 MB", run.megabytes < 100)


def _in_slack(stage: Stage, history: History) -> Iterator[Figure]:
    floor = statistics.median(_time_commands(stage, ["help"]))
    yield Figure("`/pr help`, median", f"{floor:.0f} ms")
    cards = _time_commands(stage, _longest_threads(history))
    yield _over_help("`/pr N` on the 20 longest threads", cards, floor, 50)
    yield _over_help("Queue", _time_commands(stage, [""]), floor, 50)
    homes = [_time_event(stage, {"type": "app_home_opened"}) for _ in range(TRIES)]
    yield _over_help("Home", homes, floor, 50)
    searches = _time_commands(stage, [f"search {words}" for words in SEARCHES])
    yield _over_help("Search", searches, floor, 200)
    narrowed = _time_commands(stage, [f"search {words}" for words in NARROWED])
    yield _over_help("Search for a common word with qualifiers", narrowed, floor, 200)
    listings = _time_commands(stage, [f"search {words}" for words in QUALIFIERS_ALONE])
    yield _over_help("Search by qualifiers alone", listings, floor, 200)


def _over_help(work: str, times: Sequence[float], floor: float, target: int) -> Figure:
    """The milliseconds by which the 95th percentile is over `floor`, the time of `/pr help`."""
    over = statistics.quantiles(times, n=20)[-1] - floor
    return Figure(f"{work}, p95 over help", f"{over:.0f} ms", f"{target} ms", over <= target)


def _time_features(stage: Stage, history: History, backup_name: str) -> Iterator[Timing]:
    for command in TIMED_COMMANDS:
        yield f"`{command}`", stage.pullbrief(*command.split()).seconds
    yield "`backup`", stage.pullbrief("backup", backup_name).seconds
    with stage.service():
        time.sleep(3)
        for work, milliseconds in _time_slack_features(stage, history):
            yield work, milliseconds / 1000
        yield "`digest --post`", stage.pullbrief("digest", "--post", "#dev").seconds
        until(lambda: stage.slack("messages?channel=C0DEV")["messages"])


def _time_slack_features(stage: Stage, history: History) -> Iterator[tuple[str, float]]:
    """Each feature in Slack, with the milliseconds until its answer."""
    number = _longest_threads(history)[0]
    for shown in ("digest", "digest 7d", "N", "list", "settings"):
        times = _time_commands(stage, [shown.replace("N", number)], tries=5)
        yield f"`/pr {shown}`", statistics.median(times)
    link = {"type": "link_shared", "links": [f"https://github.com/{history.repo}/pull/{number}"]}
    yield "an unfurl", _time_event(stage, link)
    mention = {"type": "app_mention", "text": f"<@U0BOT> {number}"}
    yield "`@Pullbrief N`", _time_event(stage, mention)
    yield "Whole discussion", stage.slack("action", {"action_id": "discussion"})["answer_ms"]


def _busiest_reviewer(history: History) -> str:
    """The person, not the team, who was asked for the most reviews."""
    requests = [event for event in history.events if event["type"] == "review_requested"]
    for reviewer, _ in Counter(event["reviewer"] for event in requests).most_common():
        if "/" not in reviewer:
            return str(reviewer)
    return "bob"


def _longest_threads(history: History) -> list[str]:
    """The numbers of the 20 active threads in which the most was said, the longest first."""
    active = {event.get("number") for event in history.events[-RECENT_EVENTS:]}
    said_in = [event["number"] for event in history.events if "body" in event]
    lengths = Counter(number for number in said_in if number in active)
    return [str(number) for number, _ in lengths.most_common(20)]


def _time_commands(stage: Stage, texts: Sequence[str], tries: int = TRIES) -> list[float]:
    """Type these after /pr in turn, and give the milliseconds until each first answer."""
    times = []
    for text in islice(cycle(texts), tries):
        result = stage.slack("command", {"command": "/pr", "text": text, "settle": 0, "wait": 30})
        reply = result["replies"][0]
        if not reply["links"] and text not in WITHOUT_LINKS:
            raise RuntimeError(f"/pr {text} answered: {reply['plain']}")
        times.append(result["answer_ms"])
    return times


def _time_event(stage: Stage, event: Json) -> float:
    """Send an event from Slack, and give the milliseconds until its answer."""
    return float(stage.slack("event", {"event": event, "settle": 0})["answer_ms"])
