"""Repositories come, go, move and turn private."""

from bot.store import repos
from bot.times import DAY, MINUTE


def synced(mirror):
    return [repo.name for repo in repos.synced(mirror.store)]


def test_a_name_is_taken_in_any_letter_case(github, mirror):
    github.repo("Acme/API")
    mirror.sync("acme/api")
    assert synced(mirror) == ["Acme/API"]


def test_a_renamed_or_transferred_repository_keeps_its_history_and_its_links_move(github, mirror):
    repo = github.repo()
    pull = repo.pull()
    comment = pull.comment()
    mirror.subscribe()
    mirror.settle()
    mirror.poll()
    repo.rename("other/service")
    assert mirror.poll() == {}
    assert synced(mirror) == ["other/service"]
    assert mirror.thread(pull).url == pull.url
    assert [event.url for event in mirror.events(pull, "comment")] == [comment.url]
    assert mirror.take_changes() == []
    assert repos.named(mirror.store, "acme/api") == repos.named(mirror.store, "other/service")


def test_a_deleted_repository_is_named_counts_as_private_and_loses_nothing(github, mirror):
    repo = github.repo()
    pull = repo.pull()
    mirror.settle()
    repo.delete()
    assert mirror.try_sync()["acme/api"].startswith("Not found")
    assert mirror.item(pull).repo.private
    assert mirror.freshness(repo).problem


def test_a_repository_that_comes_back_catches_up(github, mirror):
    repo = github.repo()
    pull = repo.pull()
    mirror.settle()
    repo.hidden = True
    pull.comment(body="Meanwhile")
    github.advance(DAY)
    assert mirror.try_sync()
    repo.hidden = False
    mirror.sync()
    assert mirror.texts(pull) == ["Meanwhile"]
    assert not mirror.item(pull).repo.private and not mirror.freshness(repo).problem


def test_turning_private_is_seen_by_the_next_poll(github, mirror):
    repo = github.repo()
    mirror.settle()
    repo.private = True
    mirror.sync()
    assert repos.get(mirror.store, repo.id).private


def test_a_wildcard_leaves_out_forks_and_archives_and_follows_new_repositories(github, mirror):
    github.repo("acme/api")
    github.repo("acme/fork", fork=True)
    github.repo("acme/attic", archived=True)
    mirror.subscribe("acme/*")
    mirror.poll()
    issue = github.repo("acme/new").issue()
    assert mirror.poll(after=MINUTE) == {}
    assert synced(mirror) == ["acme/api", "acme/new"]
    assert mirror.thread(issue)


def test_a_wildcard_typed_in_slack_reads_no_private_repository(github, mirror):
    github.repo("acme/api")
    github.repo("acme/secret", private=True)
    mirror.subscribe("acme/*", trusted=False)
    mirror.poll()
    assert synced(mirror) == ["acme/api"]


def test_a_repository_deleted_under_a_wildcard_is_no_failure(github, mirror):
    github.repo("acme/api")
    doomed = github.repo("acme/doomed")
    mirror.sync("acme/*")
    doomed.delete()
    assert mirror.try_sync("acme/*") == {}
    assert [repo.name for repo in repos.matching(mirror.store, ["acme/*"])] == ["acme/api"]


def test_a_repository_named_twice_is_fetched_once(github, mirror):
    pull = github.repo().pull()
    mirror.sync("acme/api", "acme/*")
    assert sum(pull.id in request.ids for request in github.requests) == 1


def test_an_unknown_repository_or_owner_holds_up_no_other(github, mirror):
    pull = github.repo().pull()
    problems = mirror.try_sync("acme/typo", "nobody/*", "acme/api")
    assert problems.keys() == {"acme/typo", "nobody/*"}
    assert mirror.thread(pull) and mirror.freshness(pull.repo).synced_at == github.now


def test_a_name_that_sounds_like_a_rate_limit_is_not_one(github, mirror):
    pull = github.repo().pull()
    problems = mirror.try_sync("acme/rate_limiter", "acme/api")
    assert problems.keys() == {"acme/rate_limiter"}
    assert mirror.thread(pull)
