"""Comments, reviews, review threads and new issues."""

from bot.github.acting.plans import Look, Plan, listed
from bot.github.acting.writes import Write
from bot.github.payloads import who
from bot.github.tasks import Json, dig
from config.errors import Problem

_VERDICTS = {
    "approve": ("APPROVE", "APPROVED"),
    "changes": ("REQUEST_CHANGES", "CHANGES_REQUESTED"),
}
"""What is sent, and the state of the review that it makes."""
_COMMENTS = {
    "pull": ("Comment", "subjectId"),
    "issue": ("Comment", "subjectId"),
    "discussion": ("Post", "discussionId"),
}


def comment(look: Look) -> Plan:
    """A comment under a thread."""
    mutation, key = _COMMENTS[look.target.thread.kind]
    return _say(look, look.action.thread_id, mutation, key)


def reply(look: Look) -> Plan:
    """A comment in a review thread."""
    return _say(look, look.target.conversation_id, "Reply", "pullRequestReviewThreadId")


def resolve(look: Look) -> Plan:
    """Resolving a review thread."""
    conversation_id = look.target.conversation_id
    if look.read("Resolution", conversation_id)["isResolved"]:
        return Plan()
    return Plan([Write("Resolve", {"threadId": conversation_id})])


def review(look: Look) -> Plan:
    """A verdict on the commit that the person saw."""
    action = look.action
    node = look.read("OwnReviews", login=look.login)
    event, state = _VERDICTS[action.verb]
    given = {"pullRequestId": action.thread_id, "event": event, "commitOID": action.sha}
    if action.text:
        given["body"] = action.text
    said = _own_words(look, node["reviews"])
    alike = [each for each in said if each["state"] in (state, "DISMISSED")]
    plan = look.unless_made(alike, Write("Review", given))
    if not plan.writes:
        return plan
    if node["closed"]:
        raise Problem("It is no longer open.")
    if action.verb == "approve":
        look.require_head(node)
        if _has_approved(look, node):
            return Plan()
    return plan


def open_issue(look: Look) -> Plan:
    """A new issue."""
    action = look.action
    node = look.read("OwnIssues", action.repo_id, login=look.login)
    own = look.own(node["issues"])
    alike = [each for each in own if each["title"].split() == action.title.split()]
    given = {"repositoryId": action.repo_id, "title": action.title, "body": action.text}
    return look.unless_made(alike, Write("Open", given))


def _say(look: Look, node_id: str, mutation: str, key: str) -> Plan:
    alike = _own_words(look, look.read("LatestComments", node_id)["comments"])
    return look.unless_made(alike, Write(mutation, {key: node_id, "body": look.action.text}))


def _has_approved(look: Look, node: Json) -> bool:
    """Whether their approval of this head stands, with these words, and no other is asked for."""
    requests = listed(node["reviewRequests"])
    if any(who(each["requestedReviewer"]).lower() == look.login for each in requests):
        return False
    own = look.own(node["reviews"])
    if not own or look.action.text.split() not in ([], own[-1]["body"].split()):
        return False
    return (own[-1]["state"], dig(own[-1], "commit.oid")) == ("APPROVED", look.action.sha)


def _own_words(look: Look, connection: Json) -> list[Json]:
    """The person's texts that say what the action does. GitHub trims white space."""
    words = look.action.text.split()
    return [each for each in look.own(connection) if each["body"].split() == words]
