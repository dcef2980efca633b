"""Asks outright for a permission whose lack a sync may never meet as an error."""

from bot.github.barriers import barrier
from bot.github.client import Client, Refused

_TEAMS = (
    "query($owner: String!) { organization(login: $owner) { teams(first: 1) { nodes { id } } } }"
)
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
