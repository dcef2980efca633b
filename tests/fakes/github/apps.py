"""A GitHub App's registration and its installations."""

import re
import time

from tests.fakes.github.faults import as_json
from tests.fakes.github.nodes import iso
from tests.fakes.github.signins import CLIENT_ID

HOUR = 3600
READING = (
    "actions", "checks", "contents", "deployments", "discussions", "issues", "members", "metadata",
    "pull_requests", "statuses",
)  # fmt: skip


class App:
    def __init__(self):
        self.client_id = CLIENT_ID
        """None on an older Enterprise Server."""
        self.permissions = dict.fromkeys(READING, "read")
        self.accepted = {}
        """By owner, where that differs from `permissions`."""
        self.suspended = set()
        self.people = set()
        """The owners that are no organizations."""

    def answer(self, path, owners):
        if path == "/api/v3/app":
            return as_json(200, self._registration())
        if match := re.search(r"/(\d+)/access_tokens", path):
            token = f"ghs_for_{owners[int(match[1]) - 1]}"
            return as_json(201, {"token": token, "expires_at": iso(int(time.time()) + HOUR)})
        return as_json(200, [self._installation(*each) for each in enumerate(owners, 1)])

    def _registration(self):
        return {
            "slug": "pullbrief-acme",
            "html_url": "https://github.com/apps/pullbrief-acme",
            "owner": {"login": "acme", "type": "Organization"},
            "client_id": self.client_id,
            "permissions": self.permissions,
        }

    def _installation(self, number, owner):
        return {
            "id": number,
            "account": {"login": owner, "type": "User" if owner in self.people else "Organization"},
            "html_url": f"https://github.com/organizations/{owner}/settings/installations/{number}",
            "permissions": self.accepted.get(owner, self.permissions),
            "suspended_at": "2025-01-01T00:00:00Z" if owner in self.suspended else None,
        }
