"""An answer that was under way while another thread stored something newer."""

from dataclasses import replace

import pytest

from bot.model.syncing import EPOCH
from bot.store import pipelines, repos


def is_private(mirror, repo):
    return repos.get(mirror.store, repo.id).private


@pytest.mark.parametrize("pattern", ["acme/api", "acme/*"])
def test_it_stays_private_until_a_later_look_shows_it_public(github, mirror, pattern):
    repo = github.repo("acme/api")
    mirror.sync(pattern)
    pull = repo.pull()
    github.meanwhile(lambda: repos.hide(mirror.store, repo.name))
    mirror.sync(pattern)
    assert mirror.thread(pull)
    assert is_private(mirror, repo)
    mirror.sync(pattern)
    assert not is_private(mirror, repo)


@pytest.mark.parametrize(("field", "value"), [("due_at", EPOCH), ("scope", "all")])
def test_a_reading_of_runs_undoes_no_webhook_and_no_new_beginning(github, mirror, field, value):
    repo = github.repo("acme/api")
    repo.push("Begin")
    repo.run()

    def cursor():
        return pipelines.cursors(mirror.store, [repo.id])[repo.id, "runs"]

    def overtake():
        pipelines.save_cursor(mirror.store, repo.id, "runs", replace(cursor(), **{field: value}))

    github.meanwhile(overtake, when=lambda request: "/actions/runs" in request.path)
    mirror.sync()
    assert getattr(cursor(), field) == value
