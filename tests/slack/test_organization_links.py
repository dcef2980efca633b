"""Links to the discussions of an organisation."""

from tests.fakes.github.discussions import Discussion
from tests.fakes.slack import BOB, RANDOM
from tests.slack.service import subscription

ADDRESS = "https://github.com/orgs/acme/discussions/1"


def test_the_address_finds_its_thread_for_those_who_may_see_it(service, repo, monkeypatch):
    monkeypatch.setattr(Discussion, "url", ADDRESS)
    repo.private = True
    service.start(subscription("#secret"))
    absent = service.command(ADDRESS, BOB, RANDOM).text
    assert "Write acme/REPOSITORY#1" in absent
    repo.discussion("Drop Adyen?")
    service.poll()

    assert "Drop Adyen?" in service.command(ADDRESS.replace("acme", "Acme")).text
    assert service.command(ADDRESS, BOB, RANDOM).text == absent
