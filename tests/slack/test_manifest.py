"""The Slack app asks for exactly what it uses."""

from config.manifest import SCOPES, manifest
from handlers.slack.events import EVENTS
from tests.fakes.slack import ALICE, DEV, SECRET
from tests.slack.service import subscription


def test_every_scope_is_used_and_none_is_lacking(service, slack, repo):
    slack.groups["S0CORE"] = [ALICE]
    slack.fail("chat.postMessage", "drop", stored=True, channel="D0ALICE")
    service.start(
        '[people]\nbob = "bob@acme.test"\n[teams]\n"acme/core" = "S0CORE"',
        *(subscription(name, digest="daily 13:00") for name in ("#random", "#secret", "#dev")),
    )
    pull = repo.pull().request_review("acme/core")
    service.poll(after=3600)
    service.retry()
    service.command("1")
    slack.mention(ALICE, DEV, "1")
    slack.paste(ALICE, SECRET, pull.url)

    assert slack.scopes_used == set(SCOPES)


def test_every_event_that_is_asked_for_has_a_listener():
    settings = manifest("/pr", "https://api.github.com")["settings"]

    asked = {name.partition(".")[0] for name in settings["event_subscriptions"]["bot_events"]}

    assert asked == {*EVENTS, "message"}
