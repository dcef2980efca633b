"""What is asked of Slack about people and channels, in workspaces of any size."""

from zoneinfo import ZoneInfo

import pytest

from bot.features.people.teams import refresh_teams
from bot.store import people, subscriptions, teams
from bot.times import DAY, HOUR, MINUTE
from config.errors import Problem
from handlers.terminal.doctor import slack_checks
from tests.fakes.slack import ADMIN, ALICE, BOB, BOT, DEV, GUEST, LOCKED, RANDOM, SECRET, STRANGER
from tests.slack.service import subscription


@pytest.fixture
def bot(service, slack):
    service.boot("")
    slack.rate_limits = True
    return service.bot


def crowd(slack, size):
    return [slack.add_person(f"U0P{number}") for number in range(size)]


def rooms(slack, size, members=(BOT,)):
    return [slack.add_channel(f"C0ROOM{n}", f"room-{n}", members).id for n in range(size)]


def test_the_service_starts_with_many_channel_ids_and_addresses(service, slack):
    slack.rate_limits = True
    crowd(slack, 120)
    addresses = "".join(f'p{n} = "p{n}@acme.test"\n' for n in range(120))
    service.boot("[people]\n" + addresses, *map(subscription, rooms(slack, 60)))

    assert len(subscriptions.every(service.bot.store)) == 60
    assert len(people.links(service.bot.store)) == 120
    assert slack.refused == slack.called("conversations.info") == []


def test_the_list_of_channels_is_read_once_and_only_as_far_as_needed(service, slack):
    slack.rate_limits, slack.page_size = True, 2
    rooms(slack, 100, members=())
    service.boot(*map(subscription, ["#dev", "#room-60", "#room-3", "#room-70"]))

    found = {each.channel for each in subscriptions.every(service.bot.store)}
    assert found == {DEV, "C0ROOM60", "C0ROOM3", "C0ROOM70"}
    assert len(slack.called("conversations.list")) == 37


@pytest.mark.parametrize("how", ["shared", "pending_shared"])
def test_sharing_is_noticed_within_minutes_or_when_told(service, slack, bot, how):
    assert not any(map(bot.slack.is_shared, (DEV, SECRET, RANDOM)))
    for channel in (DEV, SECRET, RANDOM):
        setattr(slack.channels[channel], how, True)
    bot.slack.forget_channel(DEV)
    assert bot.slack.is_shared(DEV)

    service.wait(4 * MINUTE + 1)
    assert bot.slack.is_shared(SECRET) and bot.slack.is_shared(RANDOM)


def test_only_a_private_channel_without_the_bot_is_out_of_reach(bot):
    assert list(map(bot.slack.is_reachable, (SECRET, RANDOM, LOCKED))) == [True, True, False]


@pytest.mark.parametrize(("size", "most_calls"), [(2, 5), (20, 45), (120, 30)])
def test_peoples_channels_take_few_calls(slack, bot, size, most_calls):
    channels, users = rooms(slack, size), crowd(slack, 30)
    slack.channels[channels[1]].members.update(users)
    slack.calls.clear()
    for user in users * 2:
        assert bot.slack.channels_with(user, [*channels, LOCKED, SECRET]) == {channels[1]}
    assert len(slack.calls) <= most_calls

    slack.channels[channels[1]].members.remove(users[0])
    bot.slack.forget_channel(channels[1])
    assert bot.slack.channels_with(users[0], channels) == set()


@pytest.mark.parametrize("size", [3, 300])
@pytest.mark.parametrize("other", [BOB, GUEST, STRANGER])
def test_a_guest_or_an_outsider_is_found_in_a_channel_of_any_size(slack, bot, size, other):
    gone = slack.add_person("U0GONE", is_restricted=True, deleted=True)
    [channel] = rooms(slack, 1, [BOT, gone, other, *crowd(slack, size)])

    assert bot.slack.has_guests(channel) == (other != BOB)
    assert len(slack.calls) < 15


def test_too_many_to_ask_count_as_guests(slack, bot):
    [channel] = rooms(slack, 1, crowd(slack, 2000))

    assert bot.slack.has_guests(channel)
    assert slack.called("users.info") == []


def test_the_search_for_admins_ends_with_enough(slack, bot):
    crowd(slack, 1000)

    assert bot.slack.workspace_admins(1) == [ADMIN]
    assert len(slack.called("users.list")) == 1


def test_a_person_goes_by_their_display_name_or_else_their_real_one(slack, bot):
    slack.people[BOB]["profile"]["display_name"] = ""
    assert [bot.slack.member(user).name for user in (ALICE, BOB)] == ["alice", "Bob"]


def test_dms_and_zones_outlive_a_restart_and_an_outage(service, slack, bot):
    slack.people[BOB]["tz"] = "Asia/Tokyo"
    known = bot.dm_with(BOB), bot.zone_of(BOB)
    slack.people[BOB]["tz"] = "Europe/Berlin"
    service.boot()
    assert (service.bot.dm_with(BOB), service.bot.zone_of(BOB)) == known
    assert len(slack.called("conversations.open")) == len(slack.called("users.info")) == 1

    service.wait(DAY)
    slack.fail("users.info", 500)
    assert service.bot.zone_of(BOB) == ZoneInfo("Asia/Tokyo")
    assert service.bot.zone_of(BOB) == ZoneInfo("Europe/Berlin")


def test_a_team_that_a_wrong_clock_read_is_read_again(service, slack):
    slack.groups["S0CORE"] = [BOB]
    service.boot('[teams]\n"acme/core" = "S0CORE"')
    teams.save(service.bot.store, "acme/core", [ALICE], service.bot.now() + 24 * HOUR)
    refresh_teams(service.bot, ["acme/core"])

    assert teams.rosters(service.bot.store) == {"acme/core": (BOB,)}


def test_doctor_checks_a_person_without_listing_everyone(slack, bot):
    slack.people[BOB]["deleted"] = True
    assert "@alice" in slack_checks.person(bot, "alice@acme.test", "An admin")
    for wrong in (BOB, "U0NOBODY"):
        with pytest.raises(Problem, match=wrong):
            slack_checks.person(bot, wrong, "An admin")
    assert slack.called("users.list") == []


def test_doctor_opens_the_socket_and_names_the_later_events(slack, bot):
    assert "message.im" in slack_checks.app_token(bot)
    slack.refuses_sockets = True
    with pytest.raises(Problem, match="WebSocket"):
        slack_checks.app_token(bot)
