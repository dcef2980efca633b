"""An answer that was under way while another thread learned that its repository is private."""

import pytest

from bot.store import repos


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
