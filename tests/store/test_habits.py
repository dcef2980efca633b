"""Where nothing says how many approvals it takes, the repository's latest merges do."""

from bot.times import MINUTE


def merge_with(repo, *approvers, times=1):
    for _ in range(times):
        pull = repo.pull()
        for login in approvers:
            pull.approve(login)
        pull.merge()


def test_open_pull_requests_follow_the_habit_as_it_changes(github, mirror):
    repo = github.repo()
    waiting = repo.pull()
    waiting.approve("bob")
    merge_with(repo, "bob", "erin", times=4)
    roles = []
    for approvers in ((), ("bob", "erin"), ("bob",)):
        github.advance(MINUTE)
        merge_with(repo, *approvers)
        mirror.sync()
        roles.append(mirror.item(waiting).summary.turn.role)
    assert roles == ["merge", "reviewers", "merge"]


def test_the_config_overrules_the_habit_and_other_repositories_have_their_own(github, mirror):
    repo = github.repo()
    merge_with(repo, "bob", "erin", times=5)
    waiting, elsewhere = repo.pull(), github.repo("acme/web").pull()
    waiting.approve("bob")
    elsewhere.approve("bob")
    mirror.sync("acme/*")
    assert mirror.item(waiting).summary.turn.reason.kind == "usually_two"
    assert mirror.item(elsewhere).summary.turn.role == "merge"
    assert mirror.restart("approvals = 1").item(waiting).summary.turn.role == "merge"
