"""The exact JSON that Slack gets for a digest, a card, a DM and Home.

After a deliberate change, run these with UPDATE_SNAPSHOTS=1 and read the diff.
"""

import json
import os
from pathlib import Path

import pytest

from bot.times import HOUR
from tests.fakes.slack import ALICE, BOB, DEV
from tests.slack.service import PEOPLE, subscription

FOLDER = Path(__file__).parent / "snapshots"


def assert_matches_snapshot(name, *shown):
    bodies = [{"text": each.body.get("text"), "blocks": each.body["blocks"]} for each in shown]
    path = FOLDER / f"{name}.json"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(json.dumps(bodies, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    assert bodies == json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture
def debated(service, repo):
    """A day with something for each section of a digest. Gives its most discussed thread."""
    service.start(PEOPLE, subscription(digest="daily 09:00"))
    crash = repo.issue("Uploads time out", body="Uploads over 2 GB stop after thirty seconds.")
    debated = repo.pull(
        "Retry uploads",
        body="This retries each failed chunk three times with a growing pause between tries.",
        labels=["storage"],
        closes=[crash],
    )
    debated.request_review("carol").set_checks("SUCCESS")
    approved = repo.pull("Index the invoices", author="bob").set_checks("SUCCESS")
    waiting = repo.pull("Drop the old exporter", author="carol").request_review("bob")
    merged = repo.pull("Paginate the export", author="dave")
    repo.pull("Bump idna from 3.6 to 3.7", author="dependabot[bot]")
    service.poll(after=HOUR)

    crash.comment("carol", "The root cause is the proxy, which closes idle connections early.")
    debated.review(
        "bob",
        "CHANGES_REQUESTED",
        "I don't think retrying is safe here, because a chunk could be written twice.",
        inline=[("src/app.py", 12, "Could this use the chunk's checksum as its key?")],
    )
    approved.approve("carol")
    waiting.comment("carol", "@bob could you check that nothing reads the old format?")
    merged.approve("alice")
    merged.merge()
    repo.release("v2.1", notes="This release adds paging to every export of the billing API.")
    repo.push("Fix a typo in the README")
    service.poll(after=HOUR)
    return debated


def test_digest(service, slack, debated):
    service.poll_at("2025-03-05 09:00Z")
    assert_matches_snapshot("digest", *slack.messages(DEV))


def test_card(service, debated):
    assert_matches_snapshot("card", service.command(str(debated.number)))


def test_dm(slack, debated):
    assert_matches_snapshot("dm", *slack.messages(ALICE), *slack.messages(BOB))


def test_home(slack, debated):
    assert_matches_snapshot("home", slack.open_home(ALICE), slack.open_home(BOB))
