"""Discussions, with their comments, replies and answer."""

from tests.fakes.github.nodes import Words, actor, existing, iso
from tests.fakes.github.threads import Issue


class Post(Words):
    """A comment on a discussion, or a reply to one."""

    typename = "DiscussionComment"

    def __init__(self, thread, author, body, root=None, **more):
        super().__init__(thread.world, thread, author, body, **more)
        self.thread = thread
        self.root = root
        self.wiped_at = None

    @property
    def url(self):
        return f"{self.thread.url}#discussioncomment-{self.serial}"

    def reply(self, author, body, **more):
        return self.thread.comment(author, body, root=self.root or self, **more)

    def replies(self):
        return [each for each in existing(self.thread.comments) if each.root is self]

    def delete(self, *, quietly=False):
        """As on GitHub, one that has replies stays, without its words."""
        super().delete(quietly=quietly)
        if self.thread.answer is self:
            self.thread.choose(None, quietly=True)
        if self.replies():
            self.deleted, self.wiped_at, self.body = False, self.world.now, ""

    def fields(self):
        return super().fields() | {
            "deletedAt": iso(self.wiped_at),
            "replyTo": self.root,
            "replies": self.replies,
        }


class Discussion(Issue):
    typename = "Discussion"
    folder = "discussions"

    def __init__(self, *basics, category="Q&A", **more):
        super().__init__(*basics, **more)
        self.category = category
        self.answer = self.chosen_at = self.chosen_by = self.reason = None

    def comment(self, author="bob", body="Could this be simpler?", *, quietly=False, **more):
        """`quietly` leaves `updatedAt` alone."""
        self.comments.append(Post(self, author, body, **more))
        if not quietly:
            self.touch(more.get("at"))
        return self.comments[-1]

    def choose(self, post, by="carol", *, quietly=False):
        """Mark the answer. None withdraws it."""
        self.answer = post
        self.chosen_at = post and self.world.now
        self.chosen_by = post and by
        if not quietly:
            self.touch()
        return self

    def close(self, by="carol", reason="RESOLVED"):
        self.reason = reason
        return super().close(by)

    def fields(self):
        return super().fields() | {
            "category": {"name": self.category},
            "stateReason": self.reason,
            "answer": self.answer,
            "answerChosenAt": iso(self.chosen_at),
            "answerChosenBy": actor(self.chosen_by),
            "comments": lambda: [each for each in existing(self.comments) if not each.root],
        }
