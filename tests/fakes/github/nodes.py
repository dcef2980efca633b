"""What all builders share."""

import re
from datetime import UTC, datetime


def iso(at):
    if at is None:
        return None
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def item_type(typename):
    return re.sub(r"\B[A-Z]", r"_\g<0>", typename).upper()


def actor(name):
    """`name[bot]` is an app, `org/slug` a team, and None a deleted account."""
    if name is None:
        return None
    if "/" in name:
        return {"__typename": "Team", "combinedSlug": name}
    kind = "Bot" if name.endswith("[bot]") else "User"
    return {"__typename": kind, "login": name.removesuffix("[bot]")}


def ordered(items, orderBy):
    """The items, each under a key that sorts as asked. Cursors are made of these keys."""
    order = orderBy or {"field": "CREATED_AT", "direction": "ASC"}
    sign = {"ASC": 1, "DESC": -1}[order["direction"]]
    time = {"CREATED_AT": "created_at", "UPDATED_AT": "updated_at"}[order["field"]]
    return {sign * (getattr(each, time) * 10**6 + each.serial): each for each in items}


class Node:
    typename = ""
    unreadable = None
    """In a list it is null: with no error if this is "null", or else with an error of this type."""

    def __init__(self, world, parent=None, at=None):
        self.world = world
        self.parent = parent
        self.serial = len(world.nodes) + 1
        self.id = f"{self.typename}_{self.serial}"
        self.created_at = self.updated_at = world.now if at is None else at
        self.deleted = False
        world.nodes[self.id] = self

    @property
    def exists(self):
        return not self.deleted and (self.parent is None or self.parent.exists)

    @property
    def repo(self):
        return self.parent.repo if self.parent else self

    def view(self):
        """The fields that GraphQL reads."""
        return {"__typename": self.typename, "id": self.id, **self.fields()}


class Words(Node):
    """Something with an author and a text."""

    def __init__(self, world, parent, author, body, at=None, association="MEMBER"):
        super().__init__(world, parent, at)
        self.author = author
        self.body = body
        self.association = association
        self.edited_at = None
        self.hidden_as = None

    def hide(self, reason="spam"):
        """Moves no timestamp. Without a reason, it shows again."""
        self.hidden_as = reason
        return self

    def edit(self, body, *, quietly=False):
        """`quietly` leaves the thread's `updatedAt` alone."""
        self.body = body
        self.edited_at = self.updated_at = self.world.now
        if not quietly:
            self.thread.touch()
        return self

    def delete(self, *, quietly=False):
        self.deleted = True
        if not quietly:
            self.thread.touch()

    def fields(self):
        return {
            "body": self.body,
            "url": self.url,
            "author": actor(self.author),
            "authorAssociation": self.association,
            "createdAt": iso(self.created_at),
            "updatedAt": iso(self.updated_at),
            "lastEditedAt": iso(self.edited_at),
            "isMinimized": self.hidden_as is not None,
            "minimizedReason": self.hidden_as,
        }


def existing(nodes):
    return [node for node in nodes if node.exists]
