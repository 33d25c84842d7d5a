"""The files of an output, by path."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from itertools import chain

from harnessbook.core.digests import digest
from harnessbook.pages.page import Page
from harnessbook.pages.site import Site


class PageFiles(Mapping[str, bytes]):
    """A page's file is made only when asked for, so a large site is never all in memory."""

    def __init__(self, site: Site, pages: Mapping[str, Page], others: Mapping[str, bytes]) -> None:
        self._pages, self._others = pages, others
        self._surroundings = digest(site.name, site.url, site.tabs)

    @abstractmethod
    def render(self, page: Page) -> bytes:
        """From the page and the site's name, URL and tabs alone, as `recipe` assumes."""

    def recipe(self, path: str) -> bytes | None:
        """For a `Ledger`. Only packed pages are numerous enough to need one."""
        page = self._pages.get(path)
        if page is None or page.packed is None:
            return None
        return digest(self._surroundings, path, page.title, page.packed.digest, page.sections)

    def __getitem__(self, path: str) -> bytes:
        page = self._pages.get(path)
        return self.render(page) if page else self._others[path]

    def __contains__(self, path: object) -> bool:
        return path in self._pages or path in self._others

    def __iter__(self) -> Iterator[str]:
        return chain(self._others, self._pages)

    def __len__(self) -> int:
        return len(self._others) + len(self._pages)
