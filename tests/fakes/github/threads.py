"""Issues and pull requests. Everything happens at the clock's time, unless given an `at`."""

from hashlib import sha1

from tests.fakes.github import checks
from tests.fakes.github.nodes import Node, Words, actor, existing, iso, item_type, ordered
from tests.fakes.github.talk import Comment, Review


class Happening(Node):
    """An item of the timeline."""

    def __init__(self, thread, typename, by, at, details):
        self.typename = typename
        self.by = by
        self.details = details
        super().__init__(thread.world, thread, at)

    @property
    def item_type(self):
        return item_type(self.typename)

    def fields(self):
        url = f"{self.parent.url}#event-{self.serial}"
        return {
            "createdAt": iso(self.created_at),
            "actor": actor(self.by),
            "url": url,
        } | self.details


class Commit(Node):
    typename = "Commit"

    def __init__(self, repo, author, message, at=None, email=None, pull=None):
        super().__init__(repo.world, repo, at)
        self.author = author
        self.message = message
        self.pull = pull
        self.parents = []
        self.contexts = []
        self.via_web = False
        self.email = email or f"{author}@example.com"
        self.oid = sha1(self.id.encode()).hexdigest()

    def _pulls(self):
        is_tied = self.world.now >= self.created_at + self.world.tie_seconds
        return [self.pull] if self.pull and is_tied else []

    def fields(self):
        return {
            "oid": self.oid,
            "url": f"{self.repo.url}/commit/{self.oid}",
            "message": self.message,
            "messageHeadline": self.message.partition("\n")[0],
            "committedDate": iso(self.created_at),
            "author": {"email": self.email, "user": actor(self.author)},
            "associatedPullRequests": self._pulls,
            "parents": self.parents,
            "committedViaWeb": self.via_web,
        }


class Issue(Words):
    typename = "Issue"
    folder = "issues"

    def __init__(self, repo, number, title, author, body, labels=(), **more):
        super().__init__(repo.world, repo, author, body, **more)
        self.thread = self
        self.number = number
        self.title = title
        self.state = "OPEN"
        self.closed_at = None
        self.labels = []
        self.assignees = []
        self.comments = []
        self.timeline = []
        for name in labels:
            self.label(name, author, self.created_at)

    @property
    def url(self):
        return f"{self.repo.url}/{self.folder}/{self.number}"

    def touch(self, at=None):
        self.updated_at = max(self.updated_at, self.world.now if at is None else at)

    def happen(self, typename, by, at=None, **details):
        self.timeline.append(Happening(self, typename, by, at, details))
        self.touch(at)
        return self

    def comment(self, author="bob", body="Could this be simpler?", **more):
        """With an `at` in the past, it is one that reached the replica late."""
        self.comments.append(Comment(self, author, body, **more))
        self.touch(more.get("at"))
        return self.comments[-1]

    def label(self, name, by="carol", at=None):
        self.labels.append(name)
        return self.happen("LabeledEvent", by, at, label={"name": name})

    def unlabel(self, name, by="carol"):
        self.labels.remove(name)
        return self.happen("UnlabeledEvent", by, label={"name": name})

    def assign(self, login, by="carol"):
        self.assignees.append(login)
        return self.happen("AssignedEvent", by, assignee=actor(login))

    def unassign(self, login, by="carol"):
        self.assignees.remove(login)
        return self.happen("UnassignedEvent", by, assignee=actor(login))

    def rename(self, title, by="carol"):
        self.title = title
        return self.happen("RenamedTitleEvent", by, currentTitle=title)

    def close(self, by="carol", reason=None):
        self.state = "CLOSED"
        self.closed_at = self.world.now
        return self.happen("ClosedEvent", by, stateReason=reason)

    def reopen(self, by="carol"):
        self.state = "OPEN"
        self.closed_at = None
        return self.happen("ReopenedEvent", by)

    def fields(self):
        return super().fields() | {
            "number": self.number,
            "title": self.title,
            "state": self.state,
            "closed": self.state != "OPEN",
            "closedAt": iso(self.closed_at),
            "repository": self.repo,
            "labels": lambda: [{"name": name} for name in self.labels],
            "assignees": lambda: [actor(login) for login in self.assignees],
            "comments": lambda orderBy=None: ordered(existing(self.comments), orderBy),
            "timelineItems": lambda itemTypes: [
                item for item in existing(self.timeline) if item.item_type in itemTypes
            ],
        }


class Pull(Issue):
    """Set `mergeable`, `review_decision`, `files` and `closes` directly: they move no timestamp.

    So too `behind`, `auto_merge`, `from_fork`, and `merge_state` to overrule the branch's rules.
    Without files it is like one whose diff is too large to list.
    """

    typename = "PullRequest"
    merge_commit = None
    folder = "pull"

    def __init__(
        self, *basics, draft=False, base="main", head="", files=("src/app.py",), closes=(), **more
    ):
        super().__init__(*basics, **more)
        self.draft = draft
        self.base = base
        self.head = head or f"change-{self.number}"
        self.files = list(files)
        self.closes = list(closes)
        self.requested = []
        self.reviews = []
        self.conversations = []
        self.checks = None
        self.mergeable = "MERGEABLE"
        self.review_decision = None
        self.merge_state = None
        self.behind = False
        self.auto_merge = False
        self.from_fork = False
        self.in_queue = False
        self.head_commit = None
        self._commit(self.title, self.author, self.created_at)

    @property
    def rules(self):
        return self.repo.rules.get(self.base, checks.Rules())

    def review(self, author="bob", state="COMMENTED", body="", inline=(), **more):
        """`inline` holds (path, line, text). A PENDING one waits for its `submit`."""
        review = Review(self, author, body, **more)
        self.reviews.append(review)
        for each in inline:
            review.add(*each)
        if state != "PENDING":
            review.submit(state, more.get("at"))
        return review

    def approve(self, author="bob", body="", **more):
        return self.review(author, "APPROVED", body, **more)

    def reply(self, to, author, body, **more):
        return to.reply(author, body, **more)

    def request_review(self, name, by=None):
        """Of a login or of `org/team`; by the author unless another is named."""
        if name not in self.requested:
            self.requested.append(name)
        return self.happen("ReviewRequestedEvent", by or self.author, requestedReviewer=actor(name))

    def remove_request(self, name, by="carol"):
        self.requested.remove(name)
        return self.happen("ReviewRequestRemovedEvent", by, requestedReviewer=actor(name))

    def push(self, message="Address the review", by=None, *, force=False, at=None, email=None):
        """`at` is when it was committed. A force push drops the earlier commits."""
        if force:
            self._drop_commits()
        self._commit(message, by or self.author, at, email)
        if force:
            self.happen("HeadRefForcePushedEvent", by or self.author, afterCommit=self.head_commit)
        self.touch()
        return self.head_commit

    def update_branch(self, message=None, by=None):
        """Merge the base in."""
        commit = self.push(message or f"Merge branch '{self.base}' into {self.head}", by)
        commit.parents.append(Commit(self.repo, "carol", "On the base"))
        self.behind = False
        return commit

    def check(self, name, state, **more):
        """Add a run to the head, or move on an unfinished one. See `checks.CheckRun`."""
        others = [each for each in self.head_commit.contexts if each.name != name or each.is_done]
        self.head_commit.contexts = [*others, checks.CheckRun(self, name, state, **more)]
        return self

    def status(self, name, state, **more):
        """Set a commit status on the head. Takes title and url."""
        others = [each for each in self.head_commit.contexts if each.name != name]
        self.head_commit.contexts = [*others, checks.Status(self, name, state, **more)]
        return self

    def enqueue(self, by=None):
        """Like `dequeue`, it moves no timestamp."""
        self.in_queue = True
        self.timeline.append(Happening(self, "AddedToMergeQueueEvent", by or self.author, None, {}))
        return self

    def dequeue(self, reason="failed_checks", by="github-merge-queue[bot]"):
        self.in_queue = False
        details = {"reason": reason}
        self.timeline.append(Happening(self, "RemovedFromMergeQueueEvent", by, None, details))
        return self

    def ready(self, by=None):
        self.draft = False
        return self.happen("ReadyForReviewEvent", by or self.author)

    def to_draft(self, by=None):
        self.draft = True
        return self.happen("ConvertToDraftEvent", by or self.author)

    def merge(self, by="carol"):
        if self.in_queue:
            self.dequeue("merged")
        self.happen("MergedEvent", by).close(by)
        self.state = "MERGED"
        message = f"{self.title} (#{self.number})"
        self.merge_commit = self.repo.push(message, by, branch=self.base, pull=self)
        return self

    def set_checks(self, state):
        """SUCCESS, FAILURE, PENDING or None: the rollup alone, where `check` gives names."""
        self.checks = state
        return self

    def _commit(self, message, by, at, email=None):
        parent = self.head_commit
        self.head_commit = Commit(self.repo, by, message, at, email, self)
        self.head_commit.parents = [parent] if parent else []
        self.happen("PullRequestCommit", by, at, commit=self.head_commit)

    def _drop_commits(self):
        for item in self.timeline:
            if item.typename == "PullRequestCommit":
                item.deleted = True

    def _reviews(self, states, author=None):
        reviews = existing(self.reviews)
        return [r for r in reviews if r.state in states and author in (None, r.author)]

    def _comment_count(self):
        said = list(self.comments)
        for review in self.reviews:
            if review.state != "PENDING":
                said += [each for each in [*review.inline, review] if each.body]
        return len(existing(said))

    def fields(self):
        return super().fields() | {
            "isDraft": self.draft,
            "merged": self.state == "MERGED",
            "mergeCommit": self.merge_commit,
            "mergedAt": iso(self.closed_at) if self.state == "MERGED" else None,
            "mergeable": self.mergeable,
            "baseRefName": self.base,
            "headRefName": self.head,
            "headRefOid": self.head_commit.oid,
            "additions": 10 * len(self.files),
            "deletions": 2 * len(self.files),
            "changedFiles": len(self.files),
            "reviewDecision": self.review_decision,
            "statusCheckRollup": lambda: checks.rollup(self),
            "mergeStateStatus": lambda: self.merge_state or checks.merge_state(self),
            "baseRef": lambda: self.rules.ref(),
            "isCrossRepository": self.from_fork,
            "isMergeQueueEnabled": self.rules.merge_queue,
            "isInMergeQueue": self.in_queue,
            "autoMergeRequest": {"enabledAt": iso(self.created_at)} if self.auto_merge else None,
            "totalCommentsCount": self._comment_count,
            "files": [{"path": path} for path in self.files] or None,
            "closingIssuesReferences": lambda: existing(self.closes),
            "reviewRequests": lambda: [{"requestedReviewer": actor(n)} for n in self.requested],
            "reviews": self._reviews,
            "reviewThreads": lambda: existing(self.conversations),
        }
