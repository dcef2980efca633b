"""Our GraphQL: what is refused as it is read, and what GitHub is sent."""

import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from graphql import GraphQLError

from bot.github.library import library, load
from bot.github.merging import merge
from bot.github.meter import Feature
from bot.github.tasks import PAGE, Ask
from bot.github.thread_kinds import KIND_OF_TYPENAME, QUERIES
from bot.model.threads import ThreadKind
from tests.fakes.github import schema

COST = "@cost(connections: 1, ms: 5)"
GOOD = f"query Me {COST} {{ viewer {{ login }} }}"


def query(body):
    return f"query Bad {COST} {{ {body} }}"


def timeline(declarations):
    return query(f"node {{ timelineItems {{ nodes {{ {declarations} }} }} }}")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("query Bad { viewer { login } }", "needs a @cost"),
        ("query Bad @cost(ms: 5) { viewer { login } }", "connections"),
        ('query Bad @cost(connections: "few", ms: 5) { viewer { login } }', "few"),
        (f"query {COST} {{ viewer {{ login }} }}", "needs a name"),
        ("mutation Bad { addStar { clientMutationId } }", "mutation cannot be batched"),
        ("type Bad { id: ID }", "not executable"),
        (GOOD, "only one operation named 'Me'"),
        (query("viewer { login } rateLimit { cost }"), "exactly one root field"),
        (query("me: viewer { login }"), "alias"),
        (query("viewer { ...Missing }"), "Unknown fragment"),
        (query('viewer { login @need(feature: "teams") }'), "Unknown directive"),
        (query('viewer { login @needs(feature: "team") }'), "not a Feature"),
        (query("viewer {"), "Syntax Error"),
        ("fragment Bad on User { issues(first: $first) { totalCount } }", "cannot use a variable"),
        (timeline("... on PinnedEvent { id }"), "needs a @kind"),
        (timeline('... on PinnedEvent @kind(name: "nailed") { id }'), "not an EventKind"),
    ],
)
def test_a_definition_that_cannot_be_used_is_refused_with_its_place(tmp_path, text, complaint):
    (tmp_path / "mine.graphql").write_text(f"{GOOD}\n{text}")
    with pytest.raises(GraphQLError, match=complaint) as refused:
        load(tmp_path)
    assert "mine.graphql:2" in str(refused.value)


def test_what_an_editor_leaves_behind_is_not_read(tmp_path):
    for name in ("mine.graphql", "mine.graphql~", "mine.graphql.bak", ".#mine.graphql"):
        (tmp_path / name).write_text(GOOD)
    assert list(load(tmp_path).operations) == ["Me"]


def test_one_line_declares_a_type_of_timeline_event(tmp_path):
    (tmp_path / "mine.graphql").write_text(timeline('... on Shut @kind(name: "closed") { id }'))
    assert load(tmp_path).event_kinds == {"Shut": "closed"}


def test_a_timeline_asks_for_just_the_types_that_it_declares():
    sent = merge([Ask("MoreIssueEvents")], frozenset(), PAGE).query
    assert "itemTypes:[CLOSED_EVENT REOPENED_EVENT " in sent
    assert "MERGED_EVENT" not in sent


@pytest.mark.parametrize("left_out", [(), get_args(Feature)])
def test_every_query_is_valid_with_and_without_its_optional_parts(left_out):
    asks = [Ask(name) for name in library().operations]
    sent = merge(asks, frozenset(left_out), PAGE).query
    _, errors = schema.check(sent, ())
    assert errors == []


def test_every_kind_of_thread_with_a_timeline_has_its_queries():
    kinds = set(get_args(ThreadKind)) - {"discussion"}
    assert set(QUERIES) == set(KIND_OF_TYPENAME.values()) == kinds
    for queries in QUERIES.values():
        assert set(vars(queries).values()) <= library().operations.keys()


@pytest.mark.parametrize(
    "typed", ["--help", "pr acme/api#1 --offline", "digest acme/api --offline", "board --offline"]
)
def test_an_offline_command_imports_no_slow_library(github, mirror, monkeypatch, typed):
    github.repo().pull()
    mirror.sync()
    monkeypatch.setenv("PULLBRIEF_DB", str(mirror.bot.environment.database))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    code = "from handlers.terminal.main import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", code, *typed.split()]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in finished.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint(["graphql", "github", "slack_sdk", "markdown_it", "cryptography"])
