"""Merges many small queries from `queries/` into one request. Values travel only as variables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from bot.github.tasks import Ask

MOST_IDS = 100
_PAGE_SIZES = ("first", "recent")
_ITEM_TYPES = {
    "ISSUE_EVENTS": "CLOSED_EVENT REOPENED_EVENT LABELED_EVENT UNLABELED_EVENT ASSIGNED_EVENT "
    "UNASSIGNED_EVENT RENAMED_TITLE_EVENT",
    "PULL_EVENTS": "PULL_REQUEST_COMMIT HEAD_REF_FORCE_PUSHED_EVENT MERGED_EVENT "
    "READY_FOR_REVIEW_EVENT CONVERT_TO_DRAFT_EVENT REVIEW_REQUESTED_EVENT "
    "REVIEW_REQUEST_REMOVED_EVENT REVIEW_DISMISSED_EVENT",
}

Place = tuple[str] | tuple[str, int]
"""Where an answer stands in a reply: under an alias, and for `nodes` at an index."""


@dataclass(frozen=True)
class Operation:
    connections: int
    milliseconds: int
    parameters: str
    field: str


@dataclass(frozen=True)
class Request:
    query: str
    variables: dict[str, Any]
    places: list[Place]
    """One for each ask, in their order."""


def operation(name: str) -> Operation:
    return _library(frozenset())[0][name]


def merge(asks: Sequence[Ask], left_out: frozenset[str], largest_page: int) -> Request:
    roots: list[tuple[str, dict[str, Any]]] = []
    places: list[Place] = []
    sharing: dict[tuple[Any, ...], int] = {}
    for ask in asks:
        values = {
            name: min(value, largest_page) if name in _PAGE_SIZES else value
            for name, value in ask.variables.items()
        }
        if ask.node is None:
            places.append((f"a{len(roots)}",))
            roots.append((ask.operation, values))
            continue
        alike = (ask.operation, *values.items())
        if alike not in sharing or len(roots[sharing[alike]][1]["ids"]) == MOST_IDS:
            sharing[alike] = len(roots)
            roots.append((ask.operation, values | {"ids": []}))
        ids = roots[sharing[alike]][1]["ids"]
        places.append((f"a{sharing[alike]}", len(ids)))
        ids.append(ask.node)
    variables = {f"{k}{n}": v for n, (_, values) in enumerate(roots) for k, v in values.items()}
    return Request(_document([name for name, _ in roots], left_out), variables, places)


def _document(names: list[str], left_out: frozenset[str]) -> str:
    operations, fragments = _library(left_out)
    parameters, fields = [], []
    for number, name in enumerate(names):
        field = re.sub(r"\$\w+", rf"\g<0>{number}", operations[name].field)
        declared = re.findall(r"(\$\w+): ([^,]+)", operations[name].parameters)
        used = set(re.findall(r"\$\w+", field))
        parameters += [f"{p}{number}: {kind}" for p, kind in declared if f"{p}{number}" in used]
        fields.append(f"a{number}: {field}")
    needed = _spreads(" ".join(operations[name].field for name in set(names)), fragments)
    spread = " ".join(fragments[name] for name in sorted(needed))
    return f"query({', '.join(parameters)}) {{ {' '.join(fields)} }} {spread}"


def _spreads(text: str, fragments: dict[str, str]) -> set[str]:
    direct = set(re.findall(r"\.\.\.(\w+)", text))
    return direct.union(*(_spreads(fragments[name], fragments) for name in direct))


@cache
def _library(left_out: frozenset[str]) -> tuple[dict[str, Operation], dict[str, str]]:
    folder = files("bot.github") / "queries"
    source = "\n".join(file.read_text(encoding="utf-8") for file in folder.iterdir())
    source = re.sub(r".*# needs (\w+)", lambda m: "" if m[1] in left_out else m[0], source)
    source = re.sub(r"# costs (\d+) connections, (\d+) ms\nquery ", r"query \1 \2 ", source)
    source = re.sub(r"#.*", "", source)
    for name, types in _ITEM_TYPES.items():
        source = source.replace(name, types)
    operations, fragments = {}, {}
    for definition in re.split(r"(?m)^(?=query |fragment )", source)[1:]:
        text = " ".join(definition.split())
        if match := re.fullmatch(r"query (\d+) (\d+) (\w+)\((.*?)\) \{ (.*) \}", text):
            operations[match[3]] = Operation(int(match[1]), int(match[2]), match[4], match[5])
        else:
            fragments[text.split()[1]] = text
    return operations, fragments
