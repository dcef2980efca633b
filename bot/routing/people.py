"""The Slack users behind GitHub's logins and teams."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.model.threads import Item


@dataclass(frozen=True)
class People:
    """The links and the rosters, as they stand for one poll."""

    users: Mapping[str, Sequence[str]]
    """Slack ids by login, in lower case."""
    teams: Mapping[str, Sequence[str]]
    """Logins, or the Slack ids of a user group, by team."""
    largest_team: int = 0
    """Naming a team with more members than this alerts none of them."""

    def called(self, name: str) -> set[str]:
        """Everyone who answers to a login, or is in a team."""
        if not is_team(name):
            return set(self.users.get(name.lower(), ()))
        found: set[str] = set()
        for member in self._roster(name):
            is_slack_id = member.isupper()
            if is_slack_id:
                found.add(member)
            else:
                found.update(self.users.get(member, ()))
        return found

    def is_crowd(self, name: str) -> bool:
        """Whether a name is that of a team too large to alert."""
        return len(self._roster(name)) > self.largest_team

    def has_member_among(self, team: str, names: Iterable[str]) -> bool:
        """Whether one of these names is the login of someone in a team."""
        roster = set(self._roster(team))
        logins = (name.lower() for name in names if not is_team(name))
        return any(roster & {login, *self.called(login)} for login in logins)

    def _roster(self, team: str) -> Sequence[str]:
        return self.teams.get(team.lower(), ())


def own_names(item: Item, names: Sequence[str]) -> list[str]:
    """The logins among some names, and the teams of the repository's owner.

    No other team can be mentioned: elsewhere, `@babel/core` is a package.
    """
    own_prefix = f"{item.repo.owner.lower()}/"
    return [name for name in names if not is_team(name) or name.startswith(own_prefix)]


def is_team(name: str) -> bool:
    """Whether a name is `org/slug` rather than a login."""
    return "/" in name
