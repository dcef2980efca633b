import pytest


@pytest.fixture
def repo(github, service):
    return github.repo("acme/api")
