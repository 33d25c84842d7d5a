"""A page's sidebars: its neighbours on the left, its own sections on the right."""

from collections.abc import Sequence
from functools import cache, lru_cache

from markupsafe import Markup

from harnessbook.links.paths import href
from harnessbook.pages.page import Entry, Section, Tab
from harnessbook.pages.site import Site
from harnessbook.pages.templating import macros

# A sidebar with every record would make the site grow with the square of the log.
_MOST_ENTRIES = 60

_layout = macros("layout")


class Navigation:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._tabs = {tab.page.split("/")[0]: tab for tab in site.tabs}
        self._position = {
            entry.page: index for tab in site.tabs for index, entry in enumerate(tab.entries)
        }
        self._link = cache(_link)
        self._filled = lru_cache(maxsize=256)(self._fill)  # Runs have few distinct outlines.

    def tab_of(self, path: str) -> Tab:
        return self._tabs[path.split("/")[0]]

    def sidebars(self, path: str, headings: Sequence[Section]) -> str:
        tab = self.tab_of(path)
        folder = path[: path.rfind("/") + 1]
        outline = tuple(each for each in headings[1:] if each.level <= 3)
        entries = self._entries(tab, folder, path) if path != tab.page else []
        wants_outline = len(outline) > 1 and path != self._site.tabs[0].page
        return self._filled(tab.page, folder, "".join(entries), outline if wants_outline else ())

    def _fill(self, tab_page: str, folder: str, entries: str, outline: Sequence[Section]) -> str:
        tabs = (
            self._link(folder, Entry(tab.title, tab.page), tab.page == tab_page, " hb-nav-tab")
            for tab in self._site.tabs
        )
        return str(
            _layout.sidebars(self._site.name, Markup("".join(tabs)), Markup(entries), outline)
        )

    def _entries(self, tab: Tab, folder: str, current: str) -> list[str]:
        if not tab.entries:
            return []
        last_start = max(len(tab.entries) - _MOST_ENTRIES, 0)
        start = min(max(self._position[current] - _MOST_ENTRIES // 2, 0), last_start)
        lines = [
            self._link(
                folder, Entry(f"All {len(tab.entries):,} {tab.title.lower()}", tab.page), False, ""
            )
        ]
        group = ""
        for entry in tab.entries[start : start + _MOST_ENTRIES]:
            if entry.group != group:
                group = entry.group
                lines.append(_layout.caption(group))
            lines.append(self._link(folder, entry, entry.page == current, ""))
        return lines


def _link(folder: str, entry: Entry, active: bool, style: str) -> str:
    return str(_layout.link(href(folder, entry.page), entry.label, entry.number, active, style))
