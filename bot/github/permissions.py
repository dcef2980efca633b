"""Asks outright for a permission whose lack a sync may never meet as an error."""

from collections.abc import Iterable

from bot.github.barriers import barrier
from bot.github.client import Absent, Client, Refused
from bot.github.meter import Feature
from bot.github.tasks import dig

_TEAMS = (
    "query($owner: String!) { organization(login: $owner) { teams(first: 1) { nodes { id } } } }"
)
_COUNT = (
    "query($owner: String!, $name: String!)"
    " { repository(owner: $owner, name: $name) { %s { totalCount } } }"
)
_REST_LISTS: dict[Feature, str] = {"runs": "actions/runs", "activity": "activity"}
"""Any other feature is named as its list in GraphQL."""
_REFUSALS = ("FORBIDDEN", "INSUFFICIENT_SCOPES")


def lacks_members(client: Client, owner: str) -> bool:
    """Whether an organization's teams and members are withheld. A person has none to withhold.

    It goes in a request of its own, since a token without `read:org` fails the whole of it.
    """
    errors = client.post(_TEAMS, {"owner": owner})["errors"]
    for error in errors:
        if advice := barrier(error):
            raise Refused(advice)
    return any(error.get("type") in _REFUSALS for error in errors)


def withheld(client: Client, repo_name: str, features: Iterable[Feature]) -> list[Feature]:
    """Which of `runs`, `deployments`, `discussions` and `activity` a repository does not give."""
    return [each for each in features if _is_withheld(client, repo_name, each)]


def _is_withheld(client: Client, repo_name: str, feature: Feature) -> bool:
    if feature in _REST_LISTS:
        return _lacks_rest_list(client, f"/repos/{repo_name}/{_REST_LISTS[feature]}")
    owner, _, name = repo_name.partition("/")
    for error in client.post(_COUNT % feature, {"owner": owner, "name": name})["errors"]:
        if error.get("type") in _REFUSALS or dig(error, "extensions.fieldName") == feature:
            return True
    return False


def _lacks_rest_list(client: Client, path: str) -> bool:
    try:
        client.get(path, {"per_page": 1})
    except Absent:
        return True
    return False
