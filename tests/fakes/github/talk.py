"""Comments, reviews, inline comments and review threads."""

from tests.fakes.github.nodes import Node, Words, existing, iso


class Comment(Words):
    typename = "IssueComment"

    def __init__(self, thread, author, body, **more):
        super().__init__(thread.world, thread, author, body, **more)
        self.thread = thread

    @property
    def url(self):
        return f"{self.thread.url}#issuecomment-{self.serial}"


class Review(Words):
    """Pending until it is submitted. `inline` holds its inline comments."""

    typename = "PullRequestReview"

    def __init__(self, pull, author, body, **more):
        super().__init__(pull.world, pull, author, body, **more)
        self.thread = pull
        self.commit = pull.head_commit
        self.state = "PENDING"
        self.submitted_at = None
        self.inline = []

    @property
    def url(self):
        return f"{self.thread.url}#pullrequestreview-{self.serial}"

    def add(self, path, line, body):
        """Start a review thread."""
        conversation = Conversation(self.thread, path, line)
        self.thread.conversations.append(conversation)
        return Inline(self, conversation, body)

    def submit(self, state="COMMENTED", at=None):
        self.state = state
        self.submitted_at = self.world.now if at is None else at
        if self.author in self.thread.requested:
            self.thread.requested.remove(self.author)
        self.thread.touch(at)
        return self

    def dismiss(self, by="carol", message=""):
        self.state = "DISMISSED"
        self.thread.happen("ReviewDismissedEvent", by, dismissalMessage=message, review=self)

    def fields(self):
        return super().fields() | {
            "state": self.state,
            "submittedAt": iso(self.submitted_at),
            "commit": self.commit,
            "authorCanPushToRepository": self.author in self.repo.writers,
            "comments": lambda: existing(self.inline),
        }


class Conversation(Node):
    typename = "PullRequestReviewThread"

    def __init__(self, pull, path, line):
        super().__init__(pull.world, pull)
        self.path = path
        self.line = line
        self.comments = []
        self.resolved = self.outdated = False

    @property
    def exists(self):
        return bool(existing(self.comments))

    def fields(self):
        return {
            "isResolved": self.resolved,
            "isOutdated": self.outdated,
            "comments": lambda: existing(self.comments),
        }


class Inline(Words):
    typename = "PullRequestReviewComment"

    def __init__(self, review, conversation, body):
        super().__init__(review.world, review, review.author, body, review.created_at)
        self.review = review
        self.conversation = conversation
        self.thread = review.thread
        self.association = review.association
        review.inline.append(self)
        conversation.comments.append(self)

    @property
    def url(self):
        return f"{self.thread.url}#discussion_r{self.serial}"

    def reply(self, author, body, **more):
        """As on GitHub, a lone reply makes an empty review of its own."""
        review = self.thread.review(author, "PENDING", **more)
        reply = Inline(review, self.conversation, body)
        review.submit(at=more.get("at"))
        return reply

    def delete(self, *, quietly=False):
        """A review that only carried it goes with it."""
        super().delete(quietly=quietly)
        review = self.review
        is_empty = not review.body and not existing(review.inline)
        review.deleted = review.state == "COMMENTED" and is_empty

    def resolve(self, resolved=True):
        """Moves no timestamp."""
        self.conversation.resolved = resolved

    def outdate(self):
        self.conversation.outdated = True

    def fields(self):
        conversation = self.conversation
        first = existing(conversation.comments)[0]
        return super().fields() | {
            "state": "PENDING" if self.review.state == "PENDING" else "SUBMITTED",
            "path": conversation.path,
            "line": None if conversation.outdated else conversation.line,
            "originalLine": conversation.line,
            "diffHunk": f"@@ -1 +{conversation.line} @@\n+changed",
            "replyTo": None if first is self else first,
            "pullRequestReview": self.review,
        }
