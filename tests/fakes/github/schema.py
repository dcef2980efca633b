"""Checks, prices and runs a query by GitHub's rules."""

import re
from functools import cache
from pathlib import Path

import graphql
from graphql import FieldNode, FragmentDefinitionNode, FragmentSpreadNode, GraphQLError

from tests.fakes.github.nodes import item_type

_PAGING = ("first", "after", "last", "before")


class Refusal(Exception):
    """An error on one field, beside whatever else the query gives."""

    def __init__(self, kind, message):
        super().__init__(message)
        self.kind = kind


def not_found(what):
    return Refusal("NOT_FOUND", f"Could not resolve to {what}.")


@cache
def _schema(without):
    text = re.sub(r"(?m)^#.*", "", (Path(__file__).parent / "schema.txt").read_text())
    for typename in filter(lambda name: name.endswith("Event"), without):
        text = re.sub(rf"type {typename} .*|\| {typename}\b|{item_type(typename)}", "", text)
    for field in without:
        text = re.sub(rf"\b{field}(\([^)]*\))?: \w+!?", "", text)
    text = re.sub(r"\bPAGING\b", "first: Int, after: String, last: Int, before: String", text)
    text = re.sub(r"\bEVENT\b", "id: ID!, createdAt: DateTime!, actor: Actor", text)
    text = re.sub(
        r"connection (\w+) of (\w+)",
        r"type \1 { nodes: [\2], pageInfo: PageInfo!, totalCount: Int! }",
        text,
    )
    return graphql.build_schema(text)


@cache
def check(query, without):
    """The parsed query, and what is wrong with it on a server that lacks these fields."""
    document = graphql.parse(query, no_location=True)
    return document, [_invalid(error) for error in graphql.validate(_schema(without), document)]


def _invalid(error):
    if unknown := re.match(r"Unknown type '(\w+)'", error.message):
        return {
            "extensions": {"code": "undefinedType", "typeName": unknown[1]},
            "message": f"No such type {unknown[1]}, so it can't be a fragment condition",
        }
    undefined = re.match(r"Cannot query field '(\w+)' on type '(\w+)'", error.message)
    if not undefined:
        return {"message": error.message}
    field, typename = undefined.groups()
    return {
        "path": ["query", field],
        "extensions": {"code": "undefinedField", "typeName": typename, "fieldName": field},
        "message": f"Field '{field}' doesn't exist on type '{typename}'",
    }


def price(document, variables):
    """Points: each connection counts as often as its parents' page sizes allow."""
    fragments = {
        each.name.value: each
        for each in document.definitions
        if isinstance(each, FragmentDefinitionNode)
    }

    def connections(node):
        if isinstance(node, FragmentSpreadNode):
            node = fragments[node.name.value]
        if not node.selection_set:
            return 0
        inside = sum(map(connections, node.selection_set.selections))
        given = _arguments(node, variables)
        if size := given.get("first") or given.get("last"):
            return 1 + size * inside
        return len(given.get("ids", [None])) * inside

    return max(1, round(connections(document.definitions[0]) / 100))


def _arguments(node, variables):
    if not isinstance(node, FieldNode):
        return {}
    return {
        argument.name.value: graphql.value_from_ast_untyped(argument.value, variables)
        for argument in node.arguments or ()
    }


def run(document, variables, root, viewer, without):
    result = graphql.execute_sync(
        _schema(without), document, root, viewer, variables, field_resolver=_resolve
    )
    reply = {"data": result.data}
    if result.errors:
        reply["errors"] = [_explained(error) for error in result.errors]
    return reply


def _explained(error: GraphQLError):
    if not isinstance(error.original_error, Refusal):
        raise error  # a fault of the fake or of the query, which no test should put up with
    return {"type": error.original_error.kind, "path": error.path, "message": error.message}


def _resolve(source, info, **arguments):
    """A value is plain, a function of the arguments, or a builder that has a `view`."""
    viewer = info.context
    viewer.guard(source, info.field_name)
    if info.field_name == "viewerPermission":
        return viewer.role(viewer.world.nodes[source["id"]])
    paging = {name: arguments.pop(name) for name in _PAGING if name in arguments}
    value = source[info.field_name]
    if callable(value):
        value = value(**arguments)
    if value is None:
        return None
    if info.field_name == "timelineItems":
        value = viewer.cut(value)
    if str(info.return_type).rstrip("!").endswith("Connection"):
        return _page(value, **paging)
    if isinstance(value, list):
        return [_item(each) for each in value]
    return _view(value)


def _item(value):
    """An item of a list. An error stands in for it, so that it does not fail the rest."""
    match getattr(value, "unreadable", None):
        case None:
            return _view(value)
        case "null":
            return None
        case kind:
            return Refusal(kind, "This item cannot be given.")


def _view(value):
    return value.view() if hasattr(value, "view") else value


def _page(items, **paging):
    """One page of a list. Cursors are keys, as on GitHub, so removing an item shifts no page."""
    if not isinstance(items, dict):
        items = {getattr(each, "serial", index): each for index, each in enumerate(items)}
    if not paging:
        return {"totalCount": len(items)}  # all that GitHub gives without `first` or `last`
    keys = sorted(items)
    shown = _take(_between(keys, paging.get("after"), paging.get("before")), paging)
    return {
        "totalCount": len(items),
        "nodes": [items[key] for key in shown],
        "pageInfo": _page_info(keys, shown),
    }


def _between(keys, after, before):
    if after:
        keys = [key for key in keys if key > int(after)]
    if before:
        keys = [key for key in keys if key < int(before)]
    return keys


def _take(keys, paging):
    size = paging.get("first") or paging.get("last") or 0
    if not 1 <= size <= 100:
        raise ValueError("A connection needs `first` or `last`, from 1 to 100.")
    if paging.get("first"):
        return keys[:size]
    return keys[-size:]


def _page_info(keys, shown):
    if not shown:
        return {
            "hasNextPage": False,
            "hasPreviousPage": False,
            "startCursor": None,
            "endCursor": None,
        }
    return {
        "hasNextPage": shown[-1] != keys[-1],
        "hasPreviousPage": shown[0] != keys[0],
        "startCursor": str(shown[0]),
        "endCursor": str(shown[-1]),
    }
