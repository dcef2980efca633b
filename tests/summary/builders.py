"""Threads and events as the summarizer gets them: with a reading, and without the body."""

from dataclasses import replace

from bot.model.events import Event
from bot.model.summaries import Policy
from bot.model.threads import Thread
from bot.summary.comment.reading import read
from bot.summary.thread.summary import summarize

HEAD = "f00d123" + "0" * 33


def pull(**fields):
    thread = Thread(
        id="T1",
        repo_id="R1",
        number=7,
        kind="pull",
        title="Cache invoices",
        url="https://github.com/acme/api/pull/7",
        author="ada",
        state="open",
        created_at=0,
        updated_at=0,
        base="main",
        head_sha=HEAD,
    )
    return replace(thread, **fields)


def event(kind, actor, at, body="", **fields):
    fields = {"id": f"e{at}", "url": f"u{at}", "association": "MEMBER"} | fields
    return Event(kind=kind, actor=actor, at=at, reading=read(body), **fields)


def comment(actor, at, body, **fields):
    return event("comment", actor, at, body, **fields)


def review(actor, at, state, body="", sha=HEAD, **fields):
    return event("review", actor, at, body, state=state, sha=sha, **fields)


def inline(actor, at, body, root=None, path="cache.py", **fields):
    return event("review_comment", actor, at, body, root=root or f"e{at}", path=path, **fields)


def push(at, sha=HEAD):
    return event("commit", "ada", at, sha=sha)


def summary(*events, description="", policy=None, **fields):
    thread = pull(**fields)
    opened = event("opened", thread.author, 0, description)
    return summarize(thread, [opened, *events], policy or Policy())
