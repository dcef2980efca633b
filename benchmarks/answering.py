"""How long people wait, in Slack and in the terminal."""

import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.growing import grow
from benchmarks.polling import fleet_stage
from benchmarks.stage import Figure, History, Json, Stage, read_history, staged, subscription, until
from bot.store.database import Store
from bot.times import iso

TRIES = 60
WITHOUT_LINKS = ("help", "list", "settings")
SEARCHES = ("test", "wallet descriptor", "the", "fee estimation is:open", "race author:sipa", "c++")


def million(shared: Path) -> Iterator[Figure]:
    history = read_history(shared, "bitcoin")
    with staged(shared, history.path, "--live", "--latency-ms", 100) as stage:
        _sync(stage, history)
        total = grow(stage.database, 1_000_000, spread_days=30)
        yield Figure(
            "The large store", f"{total:,} events, {stage.database.stat().st_size / 1e9:.1f} GB"
        )
        yield from _in_the_terminal(stage, history)
        with stage.service():
            time.sleep(5)
            floor = statistics.median(_typed(stage, ["help"]))
            yield Figure("`/pr help`, median", f"{floor:.0f} ms")
            for work, times, target in (
                ("`/pr N` on the 20 longest threads", _typed(stage, _longest(history)), 50),
                ("Queue", _typed(stage, [""]), 50),
                ("Home", [_event(stage, {"type": "app_home_opened"}) for _ in range(TRIES)], 50),
                ("Search", _typed(stage, [f"search {words}" for words in SEARCHES]), 200),
            ):
                over = statistics.quantiles(times, n=20)[-1] - floor
                yield Figure(
                    f"{work}, p95 over help", f"{over:.0f} ms", f"{target} ms", over <= target
                )


def many_repositories(shared: Path) -> Iterator[Figure]:
    """Each is private and subscribed by name, so each needs its own decision on access."""
    with fleet_stage(shared, 1000) as stage:
        stage.configure(subscription('", "'.join(f"acme/app-{n}" for n in range(1, 1000))))
        stage.pullbrief("sync")
        with stage.service():
            time.sleep(10)
            floor = statistics.median(_typed(stage, ["help"]))
            over = statistics.quantiles(_typed(stage, ["1", "app-7#1"]), n=20)[-1] - floor
    work = "`/pr N` in a channel with 999 private repositories, p95 over help"
    yield Figure(work, f"{over:.0f} ms", "50 ms", over <= 50)


def scaling(shared: Path) -> Iterator[Figure]:
    """Every other feature, on histories that nothing was tuned to, and with ten times as much."""
    for name in ("gui", "policy"):
        history = read_history(shared, name)
        with staged(shared, history.path, "--live") as stage:
            first = _sync(stage, history)
            events = Store(stage.database).value("SELECT count(*) FROM events")
            yield Figure(f"{name}: first `sync`, {events:,} events", f"{first:.1f} s")
            usual = dict(_features(stage, history, "usual"))
            grow(stage.database, 10 * events, spread_days=0)
            for work, seconds in _features(stage, history, "tenfold"):
                measured = f"{usual[work] * 1000:,.0f} ms; {seconds * 1000:,.0f} ms at ten times"
                yield Figure(
                    f"{name}: {work}", measured, "at most tenfold", seconds <= 10 * usual[work]
                )


def _sync(stage: Stage, history: History) -> float:
    reviewers = Counter(e["reviewer"] for e in history.events if e["type"] == "review_requested")
    busiest = next((login for login, _ in reviewers.most_common() if "/" not in login), "bob")
    stage.configure(
        f'poll_seconds = 1\n[people]\n"{busiest}" = "U0ALICE"\n{subscription(history.repo)}'
    )
    return stage.pullbrief("sync", "--since", "28d").seconds


def _in_the_terminal(stage: Stage, history: History) -> Iterator[Figure]:
    since = Store(stage.database).value(
        "SELECT at FROM events ORDER BY at DESC LIMIT 1 OFFSET 10000"
    )
    digest = ["digest", "--offline", "--since", iso(since), "--format", "slack"]
    for work, arguments, target in (
        ("`pullbrief --help`", ["--help"], 0.3),
        ("`pullbrief pr N --offline`", ["pr", _longest(history)[0], "--offline"], 0.6),
        ("A digest of 10,000 events, from the terminal", digest, 1),
    ):
        seconds = statistics.median(stage.pullbrief(*arguments).seconds for _ in range(5))
        yield Figure(work, f"{seconds:.2f} s", f"{target} s", seconds <= target)
    run = stage.pullbrief("export")
    yield Figure(
        "`export` of it all",
        f"{run.megabytes:.0f} MB, {run.seconds:.0f} s",
        "100 MB",
        run.megabytes < 100,
    )


def _features(stage: Stage, history: History, label: str) -> Iterator[tuple[str, float]]:
    number = _longest(history)[0]
    for arguments in (
        "sync",
        "digest --offline --since 7d",
        "search --offline the",
        "export",
        "doctor",
    ):
        yield f"`{arguments}`", stage.pullbrief(*arguments.split()).seconds
    yield "`backup`", stage.pullbrief("backup", f"{label}.db").seconds
    with stage.service():
        time.sleep(3)
        for text in ("digest", "digest 7d", number, "list", "settings"):
            yield (
                f"`/pr {text.replace(number, 'N')}`",
                statistics.median(_typed(stage, [text], 5)) / 1000,
            )
        url = f"https://github.com/{history.repo}/pull/{number}"
        yield "an unfurl", _event(stage, {"type": "link_shared", "links": [url]}) / 1000
        yield (
            "`@Pullbrief N`",
            _event(stage, {"type": "app_mention", "text": f"<@U0BOT> {number}"}) / 1000,
        )
        yield (
            "Whole discussion",
            stage.slack("action", {"action_id": "discussion"})["answer_ms"] / 1000,
        )
        yield "`digest --post`", stage.pullbrief("digest", "--post", "#dev").seconds
        until(lambda: stage.slack("messages?channel=C0DEV")["messages"])


def _longest(history: History) -> list[str]:
    recent = {event.get("number") for event in history.events[-1500:]}
    said = Counter(e["number"] for e in history.events if "body" in e and e["number"] in recent)
    return [str(number) for number, _ in said.most_common(20)]


def _typed(stage: Stage, texts: Iterable[str], tries: int = TRIES) -> list[float]:
    """Milliseconds until the first answer."""
    times = []
    for text in (list(texts) * tries)[:tries]:
        result = stage.slack("command", {"command": "/pr", "text": text, "settle": 0, "wait": 30})
        reply = result["replies"][0]
        if not (reply["links"] or text in WITHOUT_LINKS):
            raise RuntimeError(f"/pr {text} answered: {reply['plain']}")
        times.append(result["answer_ms"])
    return times


def _event(stage: Stage, event: Json) -> float:
    return float(stage.slack("event", {"event": event, "settle": 0})["answer_ms"])
