"""A thread that a message names only by its number leaves that message too when it is deleted."""

from bot.times import HOUR
from tests.fakes.slack import BOB, DEV
from tests.slack.service import PEOPLE, shown, subscription


def test_a_catch_up_loses_the_number_of_a_deleted_thread(service, slack, repo):
    pulls = [repo.pull(f"Change {name}", author="alice") for name in "AB"]
    service.start(PEOPLE, subscription())
    for pull in pulls:
        pull.request_review("bob").to_draft()
    service.poll()
    service.command("away", user=BOB)
    service.command("back", user=BOB)
    service.send()
    assert len(shown(slack.messages(BOB)[-1:], pulls)) == 2

    pulls[0].delete()
    service.poll(after=HOUR)

    assert shown(slack.messages(BOB)[-1:], pulls) == pulls[1:]


def test_a_list_in_place_of_many_cards_loses_it_and_keeps_the_others(service, slack, repo):
    service.start(PEOPLE, subscription(live="pulls"))
    pulls = [repo.pull(f"Change {number}") for number in range(40)]
    service.poll()
    [listed] = slack.messages(DEV)
    *others, last = [pull for pull in pulls if pull.title not in listed.text]

    last.delete()
    service.poll(after=HOUR)

    assert others
    assert set(shown(slack.messages(DEV), pulls)) == set(pulls) - {last}
