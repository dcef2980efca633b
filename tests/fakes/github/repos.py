"""Repositories with their branches and releases, and the world that holds them."""

from math import inf

from tests.fakes.github.checks import Rules
from tests.fakes.github.discussions import Discussion
from tests.fakes.github.nodes import Node, actor, existing, iso, ordered
from tests.fakes.github.pipelines import Deployment, Run
from tests.fakes.github.schema import not_found
from tests.fakes.github.tags import tag_ref
from tests.fakes.github.threads import Commit, Issue, Pull

WEB = "https://github.com"


class World:
    def __init__(self, now):
        self.now = now
        self.nodes = {}
        self.repos = []
        self.teams = {}
        self.writes = []
        self.names = {}
        """Former names too, since GitHub follows a rename."""
        self.whole_timelines = inf
        self.cut_length = 0
        """After so many whole timelines in a request, the others are silently cut to this."""
        self.tie_seconds = 0
        """How long a merge's commit is without its pull request."""
        self.field_seconds = {}
        self._spent = 0

    def spend(self, field):
        """Move the clock by the time that GitHub takes for a field."""
        whole, self._spent = divmod(self._spent + self.field_seconds.get(field, 0), 1)
        self.now += int(whole)


class Release(Node):
    typename = "Release"

    def __init__(self, repo, tag, name, notes, author, prerelease):
        super().__init__(repo.world, repo)
        self.tag = tag
        self.name = name
        self.notes = notes
        self.author = author
        self.prerelease = prerelease
        self.published_at = None

    def publish(self):
        self.published_at = self.world.now
        return self

    def delete(self):
        self.deleted = True

    def fields(self):
        return {
            "name": self.name,
            "tagName": self.tag,
            "description": self.notes,
            "url": f"{self.repo.url}/releases/tag/{self.tag}",
            "isDraft": self.published_at is None,
            "createdAt": iso(self.created_at),
            "publishedAt": iso(self.published_at),
            "author": actor(self.author),
        }


class Repo(Node):
    """Set `private`, `archived`, `writers`, or `hidden` (from the token) directly."""

    typename = "Repository"

    def __init__(self, world, name, private=False, fork=False, archived=False):
        super().__init__(world)
        self.private = private
        self.fork = fork
        self.archived = archived
        self.hidden = False
        self.writers = set()
        self.roles = {}
        """Of those who sign in: READ, TRIAGE, WRITE, MAINTAIN or ADMIN, by login."""
        self.labels = []
        self.methods = ["MERGE", "SQUASH", "REBASE"]
        self.allows_auto_merge = False
        self.threads = []
        self.releases = []
        self.tags = {}
        self.most_compared = None
        """A comparison lists only so many commits."""
        self.branches = {}
        self.rules = {}
        self.runs = []
        self.workflows = {}
        """The state of each, by name."""
        self.deployments = []
        self.activity = []
        self.pushed_at = None
        world.repos.append(self)
        self.rename(name)

    @property
    def url(self):
        return f"{WEB}/{self.name}"

    @property
    def owner(self):
        return self.name.partition("/")[0].lower()

    def pull(self, title="Add a cache", author="alice", body="", number=None, **more):
        """Also takes labels, draft, base, head, files, closes, association and at."""
        return self._open(Pull, number, title, author, body, **more)

    def issue(self, title="It crashes", author="dave", body="", number=None, **more):
        return self._open(Issue, number, title, author, body, **more)

    def discussion(self, title="How do I rotate keys?", author="dave", body="", **more):
        return self._open(Discussion, None, title, author, body, **more)

    def _open(self, kind, number, *basics, **more):
        number = number or max((thread.number for thread in self.threads), default=0) + 1
        self.threads.append(kind(self, number, *basics, **more))
        return self.threads[-1]

    def protect(self, branch="main", **rules):
        """Takes the fields of `checks.Rules`."""
        self.rules[branch] = Rules(**rules)
        return self

    def release(self, tag, name=None, notes="", author="carol", draft=False, prerelease=False):
        release = Release(self, tag, name, notes, author, prerelease)
        self.releases.append(release)
        if not draft:
            release.publish()
        return release

    def tag(self, name, commit=None, annotated=False):
        """By default at the head of `main`."""
        self.tags[name] = (commit or self.branches["main"][-1], annotated)

    def push(self, message="Fix a typo", author="carol", branch="main", at=None, pull=None):
        """`at` is when it was committed. A new branch starts from `main`."""
        if branch not in self.branches:
            self.create_branch(branch, author)
        commits = self.branches[branch]
        commit = Commit(self, author, message, at, pull=pull)
        commit.parents = commits[-1:]
        commits.append(commit)
        self._note("push", branch, author)
        return commit

    def create_branch(self, name, by="carol"):
        self.branches[name] = list(self.branches.get("main", ()))
        self._note("branch_creation", name, by)

    def delete_branch(self, name, by="carol"):
        del self.branches[name]
        self._note("branch_deletion", name, by)

    def _note(self, kind, branch, by):
        self.pushed_at = self.world.now
        self.activity.append((kind, branch, by, self.world.now))

    def run(self, result="success", workflow="CI", **more):
        """A run on a branch's head. Also takes branch, event, by, pull and fork."""
        self.workflows.setdefault(workflow, "active")
        self.runs.append(Run(self, workflow, **more))
        return self.runs[-1].become(result)

    def deploy(self, environment="production", *states, **more):
        """Also takes commit, branch and by."""
        self.deployments.append(Deployment(self, environment, **more))
        return self.deployments[-1].become(*states)

    def push_after_pulling(self, message, fork):
        """Push a commit that was made on top of `fork`, and its merge with `main`."""
        commits = self.branches["main"]
        own = Commit(self, "carol", message, fork.created_at)
        own.parents = [fork]
        commits.insert(commits.index(fork) + 1, own)
        self.push("Merge main").parents.append(own)

    def rename(self, name):
        """To another owner, it is a transfer."""
        self.name = name
        self.world.names[name.lower()] = self

    def delete(self):
        self.deleted = True

    def _ref(self, name):
        def history(since="", until="9"):
            newest_first = {-index: each for index, each in enumerate(self.branches[name])}
            return {k: c for k, c in newest_first.items() if since <= iso(c.created_at) <= until}

        if name.startswith("refs/tags/"):
            return tag_ref(self, name.removeprefix("refs/tags/"))
        if not self.branches.get(name):
            return None
        head = self.branches[name][-1]
        suites = [run for run in existing(self.runs) if run.commit is head]
        return {"name": name, "target": head.view() | {"history": history, "checkSuites": suites}}

    def _listing(self, kind):
        def listing(orderBy=None, states=("OPEN", "CLOSED", "MERGED"), filterBy=None, **branches):
            own = (t for t in existing(self.threads) if type(t) is kind and t.state in states)
            if filterBy:
                own = (t for t in own if t.author == filterBy["createdBy"])
            own = (t for t in own if not branches or branches.items() <= t.fields().items())
            return ordered(own, orderBy)

        return listing

    def _numbered(self, number, kinds=(Issue, Pull)):
        for thread in existing(self.threads):
            if thread.number == number and type(thread) in kinds:
                return thread
        raise not_found(f"an issue or pull request with the number of {number}")

    def _latest_release(self):
        full = [r for r in existing(self.releases) if r.published_at and not r.prerelease]
        return max(full, key=lambda each: (each.published_at, each.serial), default=None)

    def fields(self):
        return {
            "nameWithOwner": self.name,
            "url": self.url,
            "pushedAt": iso(self.pushed_at),
            "isPrivate": self.private,
            "isFork": self.fork,
            "isArchived": self.archived,
            "latestRelease": self._latest_release,
            "defaultBranchRef": lambda: self._ref("main"),
            "ref": lambda qualifiedName: self._ref(qualifiedName.removeprefix("refs/heads/")),
            "refs": lambda refPrefix: [self._ref(name) for name in sorted(self.branches)],
            "releases": lambda orderBy: ordered(existing(self.releases), orderBy),
            "deployments": lambda orderBy=None: ordered(existing(self.deployments), orderBy),
            "labels": [{"id": f"Label:{name}", "name": name} for name in self.labels],
            "mergeCommitAllowed": "MERGE" in self.methods,
            "squashMergeAllowed": "SQUASH" in self.methods,
            "rebaseMergeAllowed": "REBASE" in self.methods,
            "viewerDefaultMergeMethod": self.methods[0],
            "autoMergeAllowed": self.allows_auto_merge,
            "issueOrPullRequest": self._numbered,
            "discussion": lambda number: self._numbered(number, [Discussion]),
            "discussions": self._listing(Discussion),
            "issues": self._listing(Issue),
            "pullRequests": self._listing(Pull),
        }
