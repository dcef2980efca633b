"""Every list is read to its end."""

from bot.features.people.teams import refresh_teams
from bot.model.repo_events import Push, Release
from bot.store import repos, teams
from bot.times import DAY

MANY = 105


def test_every_list_of_a_pull_request_is_read_to_its_end(github, mirror):
    other = github.repo("acme/other")
    pull = github.repo().pull(
        files=map(str, range(MANY)), closes=[other.issue() for _ in range(MANY)]
    )
    for n in range(MANY):
        pull.label(f"l{n}").assign(f"a{n}").request_review(f"r{n}").comment(body=f"c{n}")
    review = pull.review(inline=[("a.py", n + 1, "Why?") for n in range(MANY)])
    for n in range(MANY):
        review.inline[0].reply("alice", f"r{n}")
    mirror.sync()
    thread = mirror.thread(pull)
    lists = ("labels", "assignees", "requested", "files", "closes", "conversations")
    assert {name: len(getattr(thread, name)) for name in lists} == dict.fromkeys(lists, MANY)
    counts = {"comment": MANY, "labeled": MANY, "review": MANY + 1, "review_comment": 2 * MANY}
    assert {kind: len(mirror.events(pull, kind)) for kind in counts} == counts


def test_more_than_300_events_between_two_polls_all_arrive(github, mirror):
    repo = github.repo()
    pull, issue = repo.pull(), repo.issue()
    root = pull.review(inline=[("a.py", 1, "Why?")]).inline[0]
    mirror.subscribe()
    mirror.settle()
    review = pull.review("carol", "PENDING")
    for n in range(MANY):
        issue.label(f"l{n}").comment(body=f"c{n}")
        type(root)(review, root.conversation, f"r{n}")
    review.submit()
    assert mirror.poll() == {}
    assert len(mirror.events(issue, "comment", "labeled")) == 2 * MANY
    assert len(mirror.events(pull, "review_comment")) == MANY + 1


def test_more_threads_than_a_page_changed_in_one_second_all_arrive(github, mirror):
    repo = github.repo()
    mirror.subscribe()
    mirror.poll()
    opened = [*(repo.issue() for _ in range(MANY + 10)), *(repo.pull() for _ in range(15))]
    assert mirror.poll(after=60) == {}
    assert all(mirror.thread(each) for each in opened)


def test_open_pull_requests_behind_a_page_of_old_closed_ones_are_found(github, mirror):
    repo = github.repo()
    forgotten = repo.pull()
    github.advance(DAY)
    closed = [repo.pull().close() for _ in range(MANY)]
    github.advance(30 * DAY)
    mirror.sync()
    assert mirror.thread(forgotten) and not any(map(mirror.thread, closed))


def test_an_owners_repositories_are_listed_to_the_end(github, mirror):
    for n in range(MANY):
        github.repo(f"acme/r{n}")
    mirror.sync("acme/*")
    assert len(repos.synced(mirror.store)) == MANY


def test_releases_pushes_and_branches_are_read_to_the_end(github, mirror):
    repo = github.repo()
    repo.push()
    mirror.subscribe(live=("commits:z*",))
    mirror.poll()
    for n in range(MANY):
        repo.push(branch=f"b{n}")
    for n in range(25):
        repo.release(f"v{n}")
        repo.push(branch="z")
    mirror.poll(after=60)
    assert len(mirror.repo_events(repo, Release)) == 25
    assert [push.branch for push in mirror.repo_events(repo, Push)] == ["main", *["z"] * 25]


def test_a_teams_members_are_read_to_the_end(github, mirror):
    github.team("acme/all", [f"P{n}" for n in range(MANY)])
    assert refresh_teams(mirror.bot, ["acme/all"]) == set()
    assert set(teams.rosters(mirror.store)["acme/all"]) == {f"p{n}" for n in range(MANY)}


def test_a_comment_deleted_between_two_pages_hides_no_other(github, mirror):
    issue = github.repo().issue()
    comments = [issue.comment(body=f"c{n}") for n in range(MANY)]
    github.meanwhile(comments[-1].delete, when=lambda request: request.mentions("$cursor"))
    mirror.sync()
    mirror.sync()
    assert sorted(mirror.texts(issue)) == sorted(each.body for each in comments[:-1])
