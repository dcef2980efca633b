"""The types of timeline event, as `queries/timeline.graphql` declares them."""

import re
from collections.abc import Iterator
from typing import TypeGuard, get_args

from graphql import FieldNode, GraphQLError, InlineFragmentNode, Node

from bot.github.syntax import Fragments, directive_arguments, expanded
from bot.model.events import EventKind


def is_timeline(node: Node) -> TypeGuard[FieldNode]:
    """Whether a node is the field that lists a thread's events."""
    return isinstance(node, FieldNode) and node.name.value == "timelineItems"


def declared_kinds(timeline: FieldNode, fragments: Fragments) -> dict[str, EventKind]:
    """The kind of each type of event that a timeline field selects, by GitHub's type name."""
    kinds = {}
    for declaration in _declarations(timeline, fragments):
        if declaration.type_condition is None:
            raise GraphQLError("A timeline event needs a type: `... on Type`.", declaration)
        kinds[declaration.type_condition.name.value] = _kind(declaration)
    return kinds


def item_type(typename: str) -> str:
    """A type as `itemTypes` spells it: CLOSED_EVENT for ClosedEvent."""
    return re.sub(r"\B[A-Z]", r"_\g<0>", typename).upper()


def _declarations(timeline: FieldNode, fragments: Fragments) -> Iterator[InlineFragmentNode]:
    """Each `... on Type` that stands in the timeline's `nodes`."""
    for field in expanded(timeline, fragments):
        for selection in expanded(field, fragments):
            if isinstance(selection, InlineFragmentNode):
                yield selection


def _kind(declaration: InlineFragmentNode) -> EventKind:
    arguments = directive_arguments("kind", declaration)
    if arguments is None:
        raise GraphQLError("A timeline event needs a @kind.", declaration)
    kind: EventKind = arguments["name"]
    if kind not in get_args(EventKind):
        raise GraphQLError(f'"{kind}" is not an EventKind.', declaration)
    return kind
