"""Dresses pages in Material for MkDocs. This is the only module that imports either.

Material's templates take far longer than ours, and give nearly the same text for every page. So
they run once for each tab and folder depth, and each page fills the slots of that shell.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from types import SimpleNamespace

import material
import mkdocs
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, pass_context
from jinja2.runtime import Context

from harnessbook.output.navigation import Navigation
from harnessbook.pages.page import Page, Section, Tab
from harnessbook.pages.site import Site
from harnessbook.pages.templating import STATIC, macros

_MATERIAL = Path(material.__file__).parent / "templates"
_OVERRIDES = Path(__file__).parent / "material"
STYLES = "assets/harnessbook/harnessbook.css"
SCRIPT = "assets/harnessbook/harnessbook.js"
_SEARCH = "assets/harnessbook/search.js"
# The rest of Material's assets are source maps, and the search worker that search.js replaces.
_MATERIAL_ASSETS = ("images/*.png", "javascripts/*.js", "stylesheets/*.css")
_SLOT = "\0"  # Masking leaves none in users' text.
FEATURES = ["navigation.tabs", "content.code.copy", "search.highlight", "toc.follow"]
SETTINGS = {
    "language": "en",
    "font": False,
    "favicon": "assets/images/favicon.png",
    "icon": {"logo": "material/book-open-variant"},
    "features": FEATURES,
    "palette": [
        {
            "media": f"(prefers-color-scheme: {preference})",
            "scheme": scheme,
            "primary": "custom",
            "accent": "custom",
            "toggle": {"icon": f"material/weather-{icon}", "name": f"Switch to {other} mode"},
        }
        for preference, scheme, icon, other in (
            ("light", "default", "night", "dark"),
            ("dark", "slate", "sunny", "light"),
        )
    ],
}


def own_assets() -> Iterator[tuple[str, bytes]]:
    for name, pattern in ((STYLES, "*.css"), (SCRIPT, "*.js")):
        yield name, b"\n".join(path.read_bytes() for path in sorted(STATIC.glob(pattern)))


class Material:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._navigation = Navigation(site)
        environment = Environment(
            loader=FileSystemLoader([_OVERRIDES, _MATERIAL]),
            bytecode_cache=FileSystemBytecodeCache(pattern="harnessbook-theme-%s.cache"),
            auto_reload=False,
        )
        environment.filters.update(url=_url, script_tag=_script_tag)
        self._template = environment.get_template("main.html")
        self._shell = cache(self._render_shell)

    def dress(self, page: Page) -> bytes:
        site, tab = self._site, self._navigation.tab_of(page.path)
        title = page.title if page.title == site.name else f"{page.title} - {site.name}"
        canonical = f'<link rel="canonical" href="{escape(site.url_of(page))}">' if site.url else ""
        content: list[bytes] = []
        parts = page.parts()
        for section, body in parts:
            content += (_heading(section), body, b"\n")
        sidebars = self._navigation.sidebars(page.path, [section for section, _ in parts])
        slots = {
            b"title": [escape(page.title).encode()],
            b"window_title": [escape(title).encode()],
            b"canonical": [canonical.encode()],
            b"sidebars": [sidebars.encode()],
            b"content": content,
        }
        pieces: list[bytes] = []
        for index, part in enumerate(self._shell(tab.page, page.path.count("/"))):
            pieces += slots[part] if index % 2 else [part]
        return b"".join(pieces)

    def assets(self) -> Iterator[tuple[str, bytes]]:
        for pattern in _MATERIAL_ASSETS:
            for path in sorted(_MATERIAL.glob(f"assets/{pattern}")):
                yield path.relative_to(_MATERIAL).as_posix(), path.read_bytes()
        yield _SEARCH, (_OVERRIDES / "search.js").read_bytes()
        yield from own_assets()

    def _render_shell(self, tab_page: str, depth: int) -> list[bytes]:
        """Text and slot names by turns."""

        def slot(name: str) -> str:
            return f"{_SLOT}{name}{_SLOT}"

        def item(tab: Tab) -> SimpleNamespace:
            return SimpleNamespace(title=tab.title, url=tab.page, active=tab.page == tab_page)

        tabs = [item(tab) for tab in self._site.tabs]
        config = {
            "site_name": escape(self._site.name),
            "theme": SETTINGS,
            "extra": {"polyfills": [_SEARCH]},
            "extra_css": [STYLES],
            "extra_javascript": [SCRIPT],
            # Material shows its search box only for a plug-in of this name. We write the index.
            "plugins": {"material/search": SimpleNamespace(config={"enabled": True})},
        }
        html = self._template.render(
            config=config,
            nav=SimpleNamespace(items=tabs, homepage=tabs[0]),
            page=SimpleNamespace(title=slot("title"), meta={}, toc=[]),
            base_url="/".join([".."] * depth) or ".",
            mkdocs_version=mkdocs.__version__,
            slot=slot,
        )
        lines = filter(None, map(str.strip, html.split("\n")))
        return "\n".join(lines).encode().split(_SLOT.encode())


@lru_cache(maxsize=256)
def _heading(section: Section) -> bytes:
    """Most headings recur on every page of their kind."""
    return str.encode(macros("layout").heading(section))


@pass_context
def _url(context: Context, path: str) -> str:
    """MkDocs's filter of this name, which takes a twentieth of a small build to import."""
    return f"{context['base_url']}/{path}".removeprefix("./")


@pass_context
def _script_tag(context: Context, path: str) -> str:
    return f'<script src="{_url(context, path)}"></script>'
