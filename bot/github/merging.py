"""Merges many small queries from `queries/` into one request. Values travel only as variables."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.github.meter import Feature
from bot.github.tasks import Ask, Json
from bot.github.templates import fragment_text, template

MOST_IDS = 100
"""What GitHub takes in one `nodes` field."""
_PAGE_SIZES = ("first", "recent")

Place = tuple[str] | tuple[str, int]
"""Where an answer stands in a reply: under an alias, and for `nodes` at an index."""


@dataclass(frozen=True)
class Request:
    """What is sent to GitHub, and where in the reply its answers will be."""

    query: str
    variables: Json
    places: list[Place]
    """One for each ask, in their order."""


def merge(asks: Sequence[Ask], left_out: frozenset[Feature], largest_page: int) -> Request:
    """One request for all these asks. Those that differ only in their node share a root field."""
    roots = _Roots()
    places = [roots.add(ask, _values(ask, largest_page)) for ask in asks]
    return Request(_document(roots.every, left_out), _variables(roots.every), places)


@dataclass
class _Root:
    """One root field of a request. Its number keeps its alias and variables apart from others'."""

    number: int
    operation: str
    values: Json
    without: frozenset[str]
    ids: list[str] = field(default_factory=list)

    @property
    def alias(self) -> str:
        return f"a{self.number}"


class _Roots:
    """The root fields of a request that is being put together."""

    def __init__(self) -> None:
        self.every: list[_Root] = []
        self._shared: dict[tuple[object, ...], _Root] = {}

    def add(self, ask: Ask, values: Json) -> Place:
        if ask.node is None:
            return (self._new(ask, values).alias,)
        root = self._with_room(ask, values)
        root.ids.append(ask.node)
        return root.alias, len(root.ids) - 1

    def _with_room(self, ask: Ask, values: Json) -> _Root:
        alike = (ask.operation, *values.items())
        if alike not in self._shared or len(self._shared[alike].ids) == MOST_IDS:
            self._shared[alike] = self._new(ask, values)
        return self._shared[alike]

    def _new(self, ask: Ask, values: Json) -> _Root:
        root = _Root(len(self.every), ask.operation, values, ask.without)
        self.every.append(root)
        return root


def _values(ask: Ask, largest_page: int) -> Json:
    values = dict(ask.variables)
    for name in _PAGE_SIZES:
        if name in values:
            values[name] = min(values[name], largest_page)
    return values


def _variables(roots: list[_Root]) -> Json:
    variables = {}
    for root in roots:
        for name, value in root.values.items():
            variables[f"{name}{root.number}"] = value
        if root.ids:
            variables[f"ids{root.number}"] = root.ids
    return variables


def _document(roots: list[_Root], left_out: frozenset[Feature]) -> str:
    parameters = []
    fields = []
    needed: set[str] = set()
    for root in roots:
        query = template(root.operation, left_out | root.without)
        parameters += query.numbered_parameters(root.number)
        fields.append(f"{root.alias}:{query.numbered_field(root.number)}")
        needed |= query.fragments
    fragments = [fragment_text(name, left_out) for name in sorted(needed)]
    return " ".join([_heading(parameters), "{", *fields, "}", *fragments])


def _heading(parameters: list[str]) -> str:
    if not parameters:
        return "query"  # empty brackets are a syntax error
    return f"query({','.join(parameters)})"
