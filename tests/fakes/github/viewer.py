"""What one request's token can see."""

from tests.fakes.github import writes
from tests.fakes.github.nodes import actor, ordered
from tests.fakes.github.schema import Refusal, not_found

_LISTED = ("id", "number", "updatedAt", "closed", "mergedAt", "baseRefName")


class Viewer:
    def __init__(self, world, installed_on, denied, broken, login=None):
        self.login = login
        """The person whose token it is; None for the service's."""
        self.world = world
        self.installed_on = installed_on
        self.denied = denied
        self.broken = broken
        self.timelines = 0

    def root(self):
        return {
            "node": lambda **arguments: self._node(arguments["id"]),
            "nodes": lambda ids: [self._node(node_id) for node_id in ids],
            "organization": self._organization,
            "repository": self._repository,
            "repositoryOwner": self._owner,
            "viewer": lambda: actor(self.login),
            "user": lambda login: actor(login) | {"id": f"User:{login}"},
            **writes.mutations(self),
        }

    def guard(self, source, field):
        self.world.spend(field)
        if field in self.denied or (source.get("id"), field) in self.denied:
            raise Refusal("FORBIDDEN", "Resource not accessible by personal access token")
        if source.get("id") in self.broken and field not in _LISTED:
            raise Refusal("SERVICE_UNAVAILABLE", "Something went wrong while reading this.")

    def cut(self, items):
        """What is shown of a timeline, after those that came before it in the request."""
        self.timelines += 1
        if self.timelines > self.world.whole_timelines:
            return items[: self.world.cut_length]
        return items

    def role(self, repo):
        return repo.roles.get(self.login, None if repo.private else "READ")

    def _sees(self, repo):
        permitted = not repo.private or self.installed_on in (None, repo.owner)
        if self.login:
            permitted = self.role(repo) is not None
        return repo.exists and not repo.hidden and permitted

    def _node(self, node_id):
        """An error stands in for a value, so that it does not fail the rest of a list."""
        node = self.world.nodes.get(node_id)
        if node and node.exists and self._sees(node.repo):
            return node
        return not_found(f"a node with the global id of '{node_id}'")

    def _repository(self, owner, name):
        repo = self.world.names.get(f"{owner}/{name}".lower())
        if repo and self._sees(repo):
            return repo
        raise not_found(f"a Repository with the name '{owner}/{name}'")

    def _owner(self, login):
        """Null, with no error, for an unknown one."""
        login = login.lower()
        if not any(n.startswith(f"{login}/") for n in [*self.world.names, *self.world.teams]):
            return None
        owned = [repo for repo in self.world.repos if repo.owner == login and self._sees(repo)]
        return {
            "__typename": "Organization",
            "id": f"Organization_{login}",
            "repositories": lambda ownerAffiliations, orderBy: ordered(owned, orderBy),
            "team": lambda slug: self._team(f"{login}/{slug}".lower()),
        }

    def _organization(self, login):
        return self._owner(login) or not_found(f"an Organization with the login of '{login}'")

    def _team(self, name):
        members = self.world.teams.get(name)
        if members is None:
            return None
        return actor(name) | {"id": f"Team:{name}", "members": list(map(actor, members))}
