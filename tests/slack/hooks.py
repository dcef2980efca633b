"""Webhooks as GitHub sends them, and the service's lanes stepped by hand."""

import json
from datetime import UTC, datetime

from handlers.service.webhooks import hint_in

_EVENTS = {
    "Pull": ("pull_request", "pull_request"),
    "Issue": ("issues", "issue"),
    "Discussion": ("discussion", "discussion"),
}


def about(thread, action="edited"):
    """The event and the payload of a change to a thread."""
    event, key = _EVENTS[type(thread).__name__]
    updated_at = datetime.fromtimestamp(thread.updated_at, UTC).isoformat()
    subject = {"number": thread.number, "updated_at": updated_at}
    return in_repo(thread.repo, event, action=action, **{key: subject})


def in_repo(repo, event, **more):
    return event, {"repository": {"full_name": repo.name}, **more}


def deliver(service, *hooks):
    for event, payload in hooks:
        service.inbox.add(hint_in(event, "application/json", json.dumps(payload).encode()))


def follow(service, *hooks, after=1):
    """Deliver these, and have the service follow them. Gives the requests that this took."""
    service.wait(after)
    deliver(service, *hooks)
    return _requests_of(service, service.glancing.follow_hints)


def look(service, after=10):
    """A turn of the lane for the active repositories. Gives its requests."""
    service.wait(after)
    return _requests_of(service, service.glancing.look_at_active)


def _requests_of(service, job):
    before = len(service.github.requests)
    job()
    service.send()
    return service.github.requests[before:]
