"""Finding things in parsed GraphQL, our own directives among them."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from graphql import (
    ExecutableDefinitionNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLSchema,
    InlineFragmentNode,
    SelectionNode,
    build_schema,
    get_directive_values,
)

Fragments = Mapping[str, FragmentDefinitionNode]
"""By name."""


@cache
def directives_schema() -> GraphQLSchema:
    """A schema that holds our directives, and none of GitHub's types."""
    text = (files("bot.github") / "directives.graphql").read_text(encoding="utf-8")
    # Having no Query type, it would not pass for a whole schema.
    return build_schema(text, assume_valid=True)


def directive_arguments(name: str, node: Any) -> dict[str, Any] | None:
    """The arguments of one of our directives, or None where the node does not carry it."""
    directive = directives_schema().get_directive(name)
    assert directive, f"directives.graphql has no @{name}"
    return get_directive_values(directive, node)


def selections_of(node: ExecutableDefinitionNode | SelectionNode) -> tuple[SelectionNode, ...]:
    """What stands between a node's braces."""
    if not isinstance(node, ExecutableDefinitionNode | FieldNode | InlineFragmentNode):
        return ()
    if node.selection_set is None:
        return ()
    return node.selection_set.selections


def descendants(node: ExecutableDefinitionNode | SelectionNode) -> Iterator[SelectionNode]:
    """The selections within a node at any depth. Spreads are not followed."""
    for selection in selections_of(node):
        yield selection
        yield from descendants(selection)


def expanded(
    node: ExecutableDefinitionNode | SelectionNode, fragments: Fragments
) -> Iterator[SelectionNode]:
    """A node's own selections, with what each spread stands for in its place."""
    for selection in selections_of(node):
        if isinstance(selection, FragmentSpreadNode):
            yield from expanded(fragments[selection.name.value], fragments)
        else:
            yield selection


def spread_names(node: ExecutableDefinitionNode, fragments: Fragments) -> set[str]:
    """The fragments that a definition needs, directly or through other fragments."""
    names = set()
    for selection in descendants(node):
        if isinstance(selection, FragmentSpreadNode):
            name = selection.name.value
            names |= {name, *spread_names(fragments[name], fragments)}
    return names
