"""Reads the GraphQL in `queries/`, and refuses any definition that could not be sent as written."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import get_args

import graphql
from graphql import (
    DocumentNode,
    ExecutableDefinitionNode,
    FieldNode,
    FragmentDefinitionNode,
    GraphQLError,
    OperationDefinitionNode,
    OperationType,
    VariableNode,
)

from bot.github import timeline
from bot.github.meter import Feature
from bot.github.syntax import descendants, directive_arguments, directives_schema
from bot.model.events import EventKind


class _NoVariablesInFragmentsRule(graphql.ASTValidationRule):
    """Queries in one request share their fragments, but not their variables."""

    def enter_variable(
        self,
        node: VariableNode,
        _key: object,
        _parent: object,
        _path: object,
        ancestors: list[object],
    ) -> None:
        if any(isinstance(each, FragmentDefinitionNode) for each in ancestors):
            self.report_error(GraphQLError("A fragment cannot use a variable.", node))


_RULES = (
    graphql.ExecutableDefinitionsRule,
    graphql.UniqueOperationNamesRule,
    graphql.UniqueFragmentNamesRule,
    graphql.KnownFragmentNamesRule,
    graphql.NoFragmentCyclesRule,
    graphql.KnownDirectivesRule,
    graphql.ValuesOfCorrectTypeRule,
    _NoVariablesInFragmentsRule,
)
"""Those that can be checked without GitHub's schema."""


@dataclass(frozen=True)
class Operation:
    """A query with one root field, so that many fit into one request, and what it costs."""

    definition: OperationDefinitionNode
    connections: int
    milliseconds: int
    has_timeline: bool


@dataclass(frozen=True)
class Library:
    """Our queries and fragments, by name."""

    operations: dict[str, Operation] = field(default_factory=dict)
    fragments: dict[str, FragmentDefinitionNode] = field(default_factory=dict)
    event_kinds: dict[str, EventKind] = field(default_factory=dict)
    """The kind of each type of timeline event, by GitHub's name for the type."""


@cache
def library() -> Library:
    """Pullbrief's own library, read on first use."""
    return load(files("bot.github") / "queries")


def load(folder: Traversable) -> Library:
    """Read a folder's `.graphql` files. Raises a GraphQLError that shows the line at fault."""
    definitions = _parse(folder)
    loaded = Library()
    for definition in definitions:
        if isinstance(definition, FragmentDefinitionNode):
            loaded.fragments[definition.name.value] = definition
        elif isinstance(definition, OperationDefinitionNode):
            loaded.operations[_name(definition)] = _operation(definition)
    for definition in definitions:
        _check_needs(definition)
        _add_event_kinds(loaded, definition)
    return loaded


def _parse(folder: Traversable) -> list[ExecutableDefinitionNode]:
    definitions: list[graphql.DefinitionNode] = []
    for file in _query_files(folder):
        source = graphql.Source(file.read_text(encoding="utf-8"), file.name)
        definitions += graphql.parse(source).definitions
    document = DocumentNode(definitions=tuple(definitions))
    if errors := graphql.validate(directives_schema(), document, _RULES):
        raise errors[0]
    return [each for each in definitions if isinstance(each, ExecutableDefinitionNode)]


def _query_files(folder: Traversable) -> Iterable[Traversable]:
    """Without what editors leave behind, such as `pages.graphql~` and `.#pages.graphql`."""
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".graphql") and not file.name.startswith("."):
            yield file


def _name(definition: OperationDefinitionNode) -> str:
    if definition.name is None:
        raise GraphQLError("A query needs a name.", definition)
    return definition.name.value


def _operation(definition: OperationDefinitionNode) -> Operation:
    if definition.operation != OperationType.QUERY:
        # Whatever is in a request is sent again when the request fails.
        raise GraphQLError(f"A {definition.operation.value} cannot be batched.", definition)
    _check_root(definition)
    cost = directive_arguments("cost", definition)
    if cost is None:
        raise GraphQLError("A query needs a @cost.", definition)
    has_timeline = any(map(timeline.is_timeline, descendants(definition)))
    return Operation(definition, cost["connections"], cost["ms"], has_timeline)


def _check_root(definition: OperationDefinitionNode) -> None:
    root, *others = definition.selection_set.selections
    if others or not isinstance(root, FieldNode):
        raise GraphQLError("A query needs exactly one root field.", definition)
    if root.alias or root.directives:
        raise GraphQLError("A root field cannot have an alias or a directive.", root)


def _check_needs(definition: ExecutableDefinitionNode) -> None:
    for selection in descendants(definition):
        needs = directive_arguments("needs", selection)
        if needs and needs["feature"] not in get_args(Feature):
            raise GraphQLError(f'"{needs["feature"]}" is not a Feature.', selection)


def _add_event_kinds(loaded: Library, definition: ExecutableDefinitionNode) -> None:
    for selection in filter(timeline.is_timeline, descendants(definition)):
        for typename, kind in timeline.declared_kinds(selection, loaded.fragments).items():
            if loaded.event_kinds.setdefault(typename, kind) != kind:
                raise GraphQLError(f"{typename} is declared with two kinds.", selection)
