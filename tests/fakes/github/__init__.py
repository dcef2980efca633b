"""A GitHub on the loopback interface. Build what it holds, then point the bot at `github.url`.

    repo = github.repo("acme/api")
    pull = repo.pull("Add a cache", author="alice")
    github.advance(60)
    pull.review("bob", "CHANGES_REQUESTED", inline=[("src/cache.py", 12, "Never evicts?")])
    repo.protect(checks=["tests"], merge_queue=True)
    pull.check("tests", "FAILURE", title="2 tests failed")
    github.fail(502, times=2)

`repos.py`, `threads.py` and `checks.py` hold the builders, `faults.py` what can go wrong, and
`history.py` generates whole histories from a seed.
"""

from tests.fakes.github.server import GitHub

__all__ = ["GitHub"]
