"""Values that travel to SQLite as JSON: dataclasses, and lists of any length."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

AMONG = "IN (SELECT value FROM json_each(?))"
"""A test for membership in a list, whose parameter comes from `json_list`."""

T = TypeVar("T")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def json_list(values: Iterable[Any]) -> str:
    """Plain values as a JSON array."""
    return json.dumps(list(values))


def dump(value: object) -> str:
    """A dataclass as JSON, without the fields that hold their defaults."""
    return _adapter(type(value)).dump_json(value, exclude_defaults=True).decode()


def load(kind: type[T], text: str) -> T:
    """The dataclass that `dump` wrote."""
    value: T = _adapter(kind).validate_json(text)
    return value
