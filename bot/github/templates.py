"""The library's definitions as the text that GitHub is sent. Each is printed once, and kept."""

from dataclasses import dataclass, replace
from functools import cache

import graphql
from graphql import (
    ArgumentNode,
    DirectiveNode,
    EnumValueNode,
    FieldNode,
    FragmentDefinitionNode,
    ListValueNode,
    NameNode,
    Node,
    OperationDefinitionNode,
    SelectionSetNode,
    VariableNode,
    Visitor,
    VisitorAction,
)

from bot.github import timeline
from bot.github.library import library
from bot.github.meter import Feature
from bot.github.syntax import Fragments, directive_arguments, spread_names

_OUR_DIRECTIVES = ("cost", "needs", "kind")
_NUMBER = "__NUMBER"
"""Ends each variable's name, until the query has its number within a request."""


@dataclass(frozen=True)
class Template:
    """One query's text, in the parts that a request is put together from."""

    parameters: tuple[str, ...]
    field: str
    fragments: frozenset[str]
    """The names of all that it needs."""

    def numbered_parameters(self, number: int) -> list[str]:
        """Its variables' declarations, each name ending in this number."""
        return [each.replace(_NUMBER, str(number)) for each in self.parameters]

    def numbered_field(self, number: int) -> str:
        """Its root field, each variable's name ending in this number."""
        return self.field.replace(_NUMBER, str(number))


@cache
def template(name: str, left_out: frozenset[Feature]) -> Template:
    """A query without the parts that need these features."""
    fragments = _fragments(left_out)
    definition: OperationDefinitionNode = library().operations[name].definition
    definition = graphql.visit(definition, _LeaveOut(left_out))
    rewrite = _ForGitHub(fragments)
    field = _print(graphql.visit(definition.selection_set.selections[0], rewrite))
    # GitHub refuses a variable that is declared and not used.
    declared = definition.variable_definitions or ()
    used = [each for each in declared if each.variable.name.value in rewrite.variables]
    parameters = tuple(_print(graphql.visit(each, rewrite)) for each in used)
    return Template(parameters, field, frozenset(spread_names(definition, fragments)))


@cache
def fragment_text(name: str, left_out: frozenset[Feature]) -> str:
    """A fragment without the parts that need these features."""
    fragments = _fragments(left_out)
    return _print(graphql.visit(fragments[name], _ForGitHub(fragments)))


@cache
def _fragments(left_out: frozenset[Feature]) -> dict[str, FragmentDefinitionNode]:
    whole = library().fragments
    if not left_out:
        return whole
    return {name: graphql.visit(each, _LeaveOut(left_out)) for name, each in whole.items()}


def _print(node: Node) -> str:
    return graphql.strip_ignored_characters(graphql.print_ast(node))


class _LeaveOut(Visitor):
    """Drops each selection whose `@needs` names one of these features."""

    def __init__(self, features: frozenset[Feature]) -> None:
        super().__init__()
        self._features = features

    def leave_selection_set(self, node: SelectionSetNode, *_: object) -> SelectionSetNode:
        return replace(node, selections=tuple(filter(self._is_kept, node.selections)))

    def _is_kept(self, selection: Node) -> bool:
        needs = directive_arguments("needs", selection)
        return needs is None or needs["feature"] not in self._features


class _ForGitHub(Visitor):
    """Drops our directives, readies variables for a number, and gives timelines `itemTypes`."""

    def __init__(self, fragments: Fragments) -> None:
        super().__init__()
        self._fragments = fragments
        self.variables: set[str] = set()
        """The names of those that it has met."""

    def enter_directive(self, node: DirectiveNode, *_: object) -> VisitorAction:
        if node.name.value in _OUR_DIRECTIVES:
            return graphql.REMOVE
        return None

    def leave_variable(self, node: VariableNode, *_: object) -> VariableNode:
        self.variables.add(node.name.value)
        return VariableNode(name=NameNode(value=node.name.value + _NUMBER))

    def enter_field(self, node: FieldNode, *_: object) -> FieldNode | None:
        if not timeline.is_timeline(node):
            return None
        typenames = timeline.declared_kinds(node, self._fragments)
        values = tuple(EnumValueNode(value=timeline.item_type(each)) for each in typenames)
        argument = ArgumentNode(
            name=NameNode(value="itemTypes"), value=ListValueNode(values=values)
        )
        arguments = node.arguments or ()
        return replace(node, arguments=(*arguments, argument))
