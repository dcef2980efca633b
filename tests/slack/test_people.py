"""Links between Slack people and GitHub logins, and each person's settings."""

import pytest

from bot.features.lookup.allowance import FETCHES_AN_HOUR
from bot.store import people
from tests.fakes.github import schema
from tests.fakes.github.viewer import Viewer
from tests.fakes.slack import ADMIN, ALICE, BOB, CAROL, GUEST
from tests.slack.service import PEOPLE, subscription


@pytest.fixture
def _users(monkeypatch):
    """GitHub has the users octocat and grace."""
    root = Viewer.root

    def user(login):
        if login not in ("octocat", "grace"):
            raise schema.not_found(f"a User with the login of '{login}'")
        return {"login": login}

    monkeypatch.setattr(Viewer, "root", lambda viewer: root(viewer) | {"user": user})


@pytest.fixture(autouse=True)
def _started(service, repo):
    service.start(subscription())


def linked(service):
    return {user: login for user, login, _ in people.links(service.bot.store)}


def test_several_people_may_follow_one_login(service, slack, repo):
    service.start(subscription(), '[people]\nOctocat = "alice@acme.test"')
    service.command("link @OctoCat", BOB)
    service.command("link https://github.com/octocat", CAROL)
    service.command("unlink", CAROL)
    repo.pull(author="dave").request_review("octocat")
    service.poll()

    assert [len(slack.messages(user)) for user in (ALICE, BOB, CAROL)] == [1, 1, 0]


def test_a_link_from_the_file_is_changed_only_there(service):
    service.start(subscription(), PEOPLE)

    assert "pullbrief.toml" in service.command("unlink", BOB).text
    assert linked(service)[BOB] == "bob"


@pytest.mark.parametrize("typed", ["", f"@{BOB}", "not a login!"])
def test_what_is_no_login_is_not_linked(service, typed):
    assert "login" in service.command(f"link {typed}").text
    assert linked(service) == {}


@pytest.mark.usefixtures("_users")
def test_a_login_is_looked_for_in_the_store_and_then_on_github(service, github, repo):
    repo.pull(author="Octocat")
    service.poll()
    asked = len(github.requests)

    assert service.command("Link *Octocat*.", BOB).text.endswith("is yours.")
    assert len(github.requests) == asked
    assert "no open pull request" in service.command("link grace", CAROL).text
    assert 'Did you mean "octocat"?' in service.command("link ocotcat", BOB).text
    assert linked(service) == {BOB: "octocat", CAROL: "grace"}


@pytest.mark.usefixtures("_users")
def test_no_login_is_suggested_from_a_repository_that_the_asker_may_not_see(service, github):
    github.repo("acme/vault", private=True).pull(author="octocat")
    service.start(subscription("#secret", "acme/vault"))

    assert "octocat" in service.command("link ocotcat", ALICE).text
    assert "octocat" not in service.command("link ocotcat", GUEST).text


@pytest.mark.usefixtures("_users")
def test_a_login_that_cannot_be_checked_is_linked_with_a_doubt(service, github):
    for _ in range(FETCHES_AN_HOUR):
        service.command("link nobody", BOB)
    assert linked(service) == {}
    assert "could not check" in service.command("link nobody", BOB).text
    github.token = "another"

    assert "could not check" in service.command("link grace", CAROL).text
    assert linked(service) == {BOB: "nobody", CAROL: "grace"}


def test_unlinking_somebody_else_leaves_ones_own_link(service):
    service.command(f"people octocat=@{ADMIN} grace=@{BOB}.", ADMIN)
    service.command("unlink grace", ADMIN)
    service.command("Unlink @Grace.", BOB)

    assert linked(service) == {ADMIN: "octocat"}


def test_an_admin_links_the_whole_team_in_one_command(service):
    service.command(f"people octocat=@{ALICE}, @{BOB}: grace mona=carol@acme.test", ADMIN)
    answer = service.command(f"people none=@{BOB}", ADMIN)

    assert linked(service) == {ALICE: "octocat", CAROL: "mona"}
    assert "octocat" in answer.text


@pytest.mark.parametrize("wrong", ["grace", "grace=nobody@acme.test"])
def test_one_wrong_pair_links_nobody(service, wrong):
    service.command(f"people octocat=@{ALICE} {wrong}", ADMIN)

    assert linked(service) == {}


def test_an_admin_links_the_team_in_a_form(service, slack, repo):
    repo.pull(author="octocat").request_review("grace")
    repo.pull(author="dependabot[bot]")
    service.poll()
    slack.click(ADMIN, service.command("people", ADMIN), "Link the team…")
    assert set(slack.modals[ADMIN].inputs) == {"octocat", "grace"}

    assert "grace" in slack.submit(ADMIN, {"octocat": BOB, "grace": BOB})
    assert slack.submit(ADMIN, {"octocat": BOB}) == {}
    assert linked(service) == {BOB: "octocat"}


def test_only_admins_see_or_change_everyones_links(service, slack, repo):
    repo.pull(author="grace")
    service.poll()
    listing = service.command(f"people octocat=@{ALICE}", ADMIN)
    slack.click(ADMIN, listing, "Link the team…")

    assert "octocat" not in service.command("people", BOB).text
    service.command(f"people grace=@{BOB}", BOB)
    slack.click(BOB, listing, "Link the team…")
    assert BOB not in slack.modals
    slack.modals[BOB] = slack.modals[ADMIN]
    assert slack.submit(BOB, {"grace": BOB})
    assert linked(service) == {ALICE: "octocat"}


def test_a_commits_address_suggests_the_link_in_a_single_dm(service, slack, repo):
    for login, email in (("bobby", "Bob"), ("bob-at-home", "bob"), ("visitor", "guest")):
        repo.pull(author=login).push(email=f"{email}@acme.test")
        repo.threads[-1].timeline[0].deleted = True
        service.poll()
    service.start()

    [offer] = slack.messages(BOB)
    assert not slack.messages(GUEST)
    assert linked(service) == {}
    slack.click(BOB, offer, *offer.buttons)
    assert linked(service) == {BOB: "bobby"}


def test_settings_are_saved_from_the_form_and_shown_in_home(service, slack):
    slack.click(BOB, slack.open_home(BOB), "Change settings")
    assert slack.submit(BOB, {"kinds": ["review"], "quiet": "10pm to 7", "morning": "8.15"}) == {}

    assert all(time in slack.homes[BOB].text for time in ("22:00", "07:00", "08:15"))
    chosen = people.preferences(service.bot.store, BOB)
    assert "mention" in chosen.off
    assert "review" not in chosen.off


def test_a_mistake_in_the_form_is_shown_at_its_field_and_saves_nothing(service, slack):
    slack.click(BOB, service.command("settings", BOB), "Change settings")

    assert list(slack.submit(BOB, {"quiet": "late", "morning": "9"})) == ["quiet"]
    assert people.preferences(service.bot.store, BOB).morning == ""


def test_settings_are_understood_as_people_type_them(service):
    for typed, meant in {
        "Quiet 10pm—8am.": "22:00 to 08:00",
        "quiet hours: from 9 p.m. until 7 a.m.": "21:00 to 07:00",
        "quiet\u00a0２３：００〜６：００": "23:00 to 06:00",
        "*morning* at 9:30\u202fAM please": "at 09:30",
        "quiet off.": "Quiet hours: none",
    }.items():
        assert meant in service.command(f"settings {typed}").text
    service.command("settings off replies, pushes and comments.")

    assert set(people.preferences(service.bot.store, ALICE).off) == {"reply", "push", "comment"}


def test_half_a_setting_changes_nothing_and_says_why(service):
    for typed in ("quiet 22-8", "morning 7", "off push"):
        service.command(f"settings {typed}")
    before = people.preferences(service.bot.store, ALICE)

    halves = ("quiet", "quiet hours.", "morning", "off", "on", "off ,", "quiet 10-8am", "quiet 8-8")
    for typed in halves:
        assert "Write" in service.command(f"settings {typed}").text
        assert people.preferences(service.bot.store, ALICE) == before


def test_a_mistyped_setting_gets_the_nearest_one(service):
    assert '"quiet"' in service.command("settings queit 22-8").text
    assert '"mention"' in service.command("settings off mentoin").text
