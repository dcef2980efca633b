"""Checks, prices and runs a query by GitHub's rules."""

import re
from functools import cache
from pathlib import Path

import graphql
from graphql import FieldNode, FragmentDefinitionNode, FragmentSpreadNode, GraphQLError


class Refusal(Exception):
    """An error on one field, beside whatever else the query gives."""

    def __init__(self, type, message):
        super().__init__(message)
        self.type = type


def not_found(what):
    return Refusal("NOT_FOUND", f"Could not resolve to {what}.")


@cache
def _schema(without):
    text = re.sub(r"(?m)^#.*", "", (Path(__file__).parent / "schema.txt").read_text())
    text = re.sub(r"\bPAGING\b", "first: Int, after: String, last: Int, before: String", text)
    text = re.sub(r"\bEVENT\b", "id: ID!, createdAt: DateTime!, actor: Actor", text)
    text = re.sub(
        r"connection (\w+) of (\w+)",
        r"type \1 { nodes: [\2], pageInfo: PageInfo!, totalCount: Int! }",
        text,
    )
    for field in without:
        text = re.sub(rf"\b{field}: \w+!?", "", text)
    return graphql.build_schema(text)


@cache
def check(query, without):
    """The parsed query, and what is wrong with it on a server that lacks these fields."""
    document = graphql.parse(query, no_location=True)
    return document, [_invalid(error) for error in graphql.validate(_schema(without), document)]


def _invalid(error):
    undefined = re.match(r"Cannot query field '(\w+)' on type '(\w+)'", error.message)
    if not undefined:
        return {"message": error.message}
    field, type = undefined.groups()
    return {
        "path": ["query", field],
        "extensions": {"code": "undefinedField", "typeName": type, "fieldName": field},
        "message": f"Field '{field}' doesn't exist on type '{type}'",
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
        arguments = (node.arguments or ()) if isinstance(node, FieldNode) else ()
        given = {
            a.name.value: graphql.value_from_ast_untyped(a.value, variables) for a in arguments
        }
        if size := given.get("first") or given.get("last"):
            return 1 + size * inside
        return len(given.get("ids", [None])) * inside

    return max(1, round(connections(document.definitions[0]) / 100))


def run(document, variables, root, viewer, without):
    result = graphql.execute_sync(
        _schema(without), document, root, viewer, variables, field_resolver=_resolve
    )
    errors = [_explained(error) for error in result.errors or ()]
    return {"data": result.data, **({"errors": errors} if errors else {})}


def _explained(error: GraphQLError):
    if not isinstance(error.original_error, Refusal):
        raise error  # a fault of the fake or of the query, which no test should put up with
    type = {"type": error.original_error.type} if error.original_error.type else {}
    return {**type, "path": error.path, "message": error.message}


def _resolve(source, info, **arguments):
    """A value is plain, a function of the arguments, or a builder that has a `view`."""
    viewer = info.context
    viewer.guard(source, info.field_name)
    value = source[info.field_name]
    if str(info.return_type).rstrip("!").endswith("Connection"):
        paging = {
            k: arguments.pop(k) for k in ("first", "after", "last", "before") if k in arguments
        }
        return _page(value(**arguments) if callable(value) else value, **paging)
    value = value(**arguments) if callable(value) else value
    return [_view(each) for each in value] if isinstance(value, list) else _view(value)


def _view(value):
    return value.view() if hasattr(value, "view") else value


def _page(items, first=None, after=None, last=None, before=None):
    """Cursors are keys, as on GitHub, so removing an item shifts no page."""
    if not 1 <= (first or last or 0) <= 100:
        raise ValueError("A connection needs `first` or `last`, from 1 to 100.")
    if not isinstance(items, dict):
        items = {getattr(each, "serial", index): each for index, each in enumerate(items)}
    keys = sorted(items)
    within = [k for k in keys if (not after or k > int(after)) and (not before or k < int(before))]
    shown = within[:first] if first else within[-last:]
    return {
        "totalCount": len(items),
        "nodes": [items[key] for key in shown],
        "pageInfo": {
            "hasNextPage": bool(shown) and shown[-1] != keys[-1],
            "hasPreviousPage": bool(shown) and shown[0] != keys[0],
            "startCursor": str(shown[0]) if shown else None,
            "endCursor": str(shown[-1]) if shown else None,
        },
    }
