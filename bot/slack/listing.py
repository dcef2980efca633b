"""Lists that take minutes to read in a large workspace."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from bot.slack.api import Api, Json, next_cursor

T = TypeVar("T")


class Listing(Generic[T]):
    """A list that is read only as far as someone needs it. The next reader goes on from there."""

    def __init__(
        self, api: Api, method: str, items_of: Callable[[Json], list[T]], **arguments: str
    ) -> None:
        self._api = api
        self._method = method
        self._items_of = items_of
        self._arguments = arguments
        self._read: tuple[list[list[T]], str | None] = ([], None)

    def __iter__(self) -> Iterator[T]:
        for page in self.pages():
            yield from page

    def pages(self) -> Iterator[list[T]]:
        """The pages that were read before, and then the others as they are needed."""
        pages, cursor = self._read
        yield from pages
        if pages and not cursor:
            return
        for reply in self._api.pages(self._method, cursor, **self._arguments):
            pages = [*pages, self._items_of(reply)]
            self._read = (pages, next_cursor(reply))
            yield pages[-1]
