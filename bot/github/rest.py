"""Reads one repository's part of the REST API, where GraphQL has no list of the same things."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from requests.utils import parse_header_links

from bot.github.pacing import Pacer
from bot.github.tasks import PAGE, Json

MOST_PAGES = 10
"""GitHub itself ends a filtered list after 1,000 items."""


@dataclass(frozen=True)
class Listing:
    """As much of a list as was read."""

    items: list[Json]
    more: bool


class Rest:
    """One reading's requests. `etags` is what the next reading needs to ask for free."""

    def __init__(self, pacer: Pacer, repo_name: str, etags: Mapping[str, str]) -> None:
        self._pacer = pacer
        self._root = f"/repos/{repo_name}/"
        self.etags = dict(etags)

    def changed(self, path: str) -> Json | None:
        """An object, or None where it is as it was when last asked for."""
        resource = self._pacer.get(self._root + path, {}, self.etags.get(path, ""))
        self.etags[path] = resource.etag
        body: Json | None = resource.body
        return body

    def whole_list(self, path: str, key: str = "", **parameters: object) -> list[Json]:
        """A list, which stands under `key` in each answer or is the answer itself."""
        listing = self.listing(path, key, {"per_page": PAGE, **parameters}, lambda _: False)
        if listing is None:
            return []
        return listing.items

    def listing(
        self,
        path: str,
        key: str,
        parameters: Json,
        far_enough: Callable[[Json], bool] = lambda _: True,
        name: str = "",
    ) -> Listing | None:
        """A list, up to a page that ends far enough. Under a `name`, None if it is unchanged."""
        page = self._pacer.get(self._root + path, parameters, self.etags.get(name, ""))
        if page.body is None:
            return None
        if name:
            self.etags[name] = page.etag
        items = _items(page.body, key)
        for _ in range(MOST_PAGES - 1):
            onward = _next_page(page.links)
            if not onward or not items or far_enough(items[-1]):
                break
            page = self._pacer.get(self._root + path, onward)
            items += _items(page.body, key)
        return Listing(items, more=bool(_next_page(page.links)))


def _items(body: Any, key: str) -> list[Json]:
    if key:
        body = body[key]
    return [dict(item) for item in body]


def _next_page(links: str) -> Json:
    """The parameters of the next page. Only these are taken, so no header can lead elsewhere."""
    for link in parse_header_links(links):
        if link.get("rel") == "next":
            return dict(parse_qsl(urlsplit(link["url"]).query))
    return {}
