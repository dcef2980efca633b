"""Scores digests that a language model has edited, on labelled days, beside the default's.

The model is a folder. A request that has no answer there is written to `requests/NAME.txt`; put
the answer in `answers/NAME.txt`, and run this again. A day's top lines are asked for once it has
its picks. No figure is printed while a pick is missing, so whoever answers stays blind to labels.
"""

import argparse
import gzip
import json
import shutil
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.stage import History, Json, Stage, read_history, staged
from benchmarks.summaries.histories import parse_moment
from bot.core import Bot
from bot.features.digest.gathering import news_between
from bot.features.prose.editing import stories_to_send
from bot.features.prose.picking import pick_for
from bot.features.prose.top_lines import write_top_lines
from bot.features.scope import Scope
from bot.model.news import News
from bot.render import block_kit
from bot.render.digest.layout import digest_pages
from bot.store import repos
from bot.times import DAY, GitHubTime, iso

DAYS = {
    "bitcoin": ("2023-05-22", "2023-05-25"),
    "eliza": ("2025-04-01",),
    "gui": ("2021-05-10",),
    "moq": ("2023-05-25",),
    "rust": ("2015-11-09", "2015-11-13"),
    "tldr": ("2025-11-04",),
    "weex": ("2017-02-22",),
}
"""Crowded days of seven projects, with 300 labelled threads. They were chosen by size alone."""

Tally = dict[str, list[bool]]


class Folder(HTTPServer):
    """An OpenAI-compatible endpoint on loopback that answers from files."""

    def __init__(self, path: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Endpoint)
        self.path = path
        self.asked = 0
        self.unanswered = 0

    def answer(self, request: str) -> str:
        """The stored answer. Where there is none, the request is written down."""
        name = f"{sha256(request.encode()).hexdigest()[:8]}.txt"
        self.asked += 1
        if (self.path / "answers" / name).exists():
            return (self.path / "answers" / name).read_text(encoding="utf-8")
        self.unanswered += 1
        (self.path / "requests" / name).write_text(request, encoding="utf-8")
        return ""


class _Endpoint(BaseHTTPRequestHandler):
    server: Folder

    def do_POST(self) -> None:
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = "\n\n".join(message["content"] for message in sent["messages"])
        choice = {"message": {"content": self.server.answer(request)}, "finish_reason": "stop"}
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())


class Trial:
    """Plays days through the product, and scores what Slack shows with the folder's own check."""

    def __init__(self, shared: Path, model: Folder) -> None:
        sys.path.append(str(shared / "checks"))
        self.check = import_module("worth")
        self.shared = shared
        self.model = model
        self.tallies: dict[str, Tally] = defaultdict(lambda: defaultdict(list))
        self.top_lines: list[str] = []
        self.lacks_picks = False
        rows = gzip.decompress((shared / "histories" / "days.jsonl.gz").read_bytes()).splitlines()
        self.labels = defaultdict(list)
        for case in map(json.loads, rows):
            self.labels[case["history"], case["day"]].append(case)

    def play(self, name: str) -> None:
        """Score a history's days, before and after the model has edited them."""
        history = read_history(self.shared, name)
        url = f"http://127.0.0.1:{self.model.server_port}/v1"
        with staged(self.shared, history.path, "--at", f"{DAYS[name][0]}T00:00:00Z") as stage:
            for day in DAYS[name]:
                since = parse_moment(day)
                stage.github("clock", {"to": iso(GitHubTime(since + DAY))})
                stage.pullbrief("sync", history.repo, "--since", iso(since))
                bot = stage.bot(f'[prose]\nurl = "{url}"\nmodel = "m"')
                cases = self.labels[name, day]
                for way, news in self._digests(bot, since).items():
                    self._score(_posted(stage, bot, news), news, history, cases, self.tallies[way])

    def _digests(self, bot: Bot, since: GitHubTime) -> dict[str, News]:
        settings = bot.settings.prose
        assert settings
        window = (bot, Scope(repos.synced(bot.store), ()), since, GitHubTime(since + DAY))
        default = news_between(*window)
        unanswered = self.model.unanswered
        pick_for(bot, settings, stories_to_send(bot, default, settings))
        if self.model.unanswered == unanswered:
            edited = stories_to_send(bot, news_between(*window), settings)
            write_top_lines(bot, settings, edited)
        else:
            self.lacks_picks = True
        edited = news_between(*window)
        self.top_lines += [each.text for each in edited.top_lines]
        return {"Default": default, "With the model": edited}

    def _score(
        self, messages: list[Json], news: News, history: History, cases: list[Json], tally: Tally
    ) -> None:
        texts = {str(each["id"]): each for each in history.events if _is_a_text(each)}
        titles = {story.item.thread.number: story.item.thread.title for story in news.stories}
        letters = {number: self.check.letters(title) for number, title in titles.items()}
        entries = self.check.entries(messages, letters)
        in_channel = self.check.entries(messages[:1], letters)
        for case in cases:
            number = case["number"]
            self.check.judge(case, texts, entries[number], titles.get(number, ""), tally)
            if case["weight"] == 3:
                tally["top stories in the channel"].append(number in in_channel)


def main() -> None:
    """Write the requests that lack an answer, and print the figures once every pick is there."""
    parser = argparse.ArgumentParser("python -m benchmarks.editing", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds ground/ and histories/")
    parser.add_argument("folder", type=Path, help="where requests/ and answers/ are kept")
    arguments = parser.parse_args()
    with _serving(arguments.folder) as model:
        trial = Trial(arguments.shared.resolve(), model)
        for name in DAYS:
            trial.play(name)
    print(f"{model.asked} requests, of which {model.unanswered} have no answer.")
    if not trial.lacks_picks:
        for way, tally in trial.tallies.items():
            print(f"{way}: {trial.check.figures(tally)}")
        print(f"{len(trial.top_lines)} top lines:", *trial.top_lines, sep="\n")


@contextmanager
def _serving(path: Path) -> Iterator[Folder]:
    shutil.rmtree(path / "requests", ignore_errors=True)
    (path / "requests").mkdir(parents=True)
    with Folder(path) as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        yield model
        model.shutdown()


def _posted(stage: Stage, bot: Bot, news: News) -> list[Any]:
    """A digest as Slack shows it, without the generated lines: they must not pass for quotes."""
    stage.slack("reset", {"all": True})
    url = f"{stage.environment['SLACK_API_URL']}chat.postMessage"
    token = {"Authorization": f"Bearer {stage.environment['SLACK_BOT_TOKEN']}"}
    for page in digest_pages(news, bot.context()):
        lines = tuple(each for each in page.lines if not each.text.startswith("Generated:"))
        message = block_kit.message(replace(page, lines=lines)) | {"channel": "C0DEV"}
        assert stage.http.post(url, json=message, headers=token, timeout=60).json()["ok"]
    return list(stage.slack("messages")["messages"])


def _is_a_text(event: Json) -> bool:
    return "body" in event and "id" in event and event["type"] != "edit"


if __name__ == "__main__":
    main()
