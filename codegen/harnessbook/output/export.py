"""Every file of a plain MkDocs project that holds the site's pages."""

import re
from html import escape
from itertools import groupby
from pathlib import Path

import yaml

from harnessbook.output import theme
from harnessbook.output.export_markdown import page_markdown
from harnessbook.output.page_files import PageFiles
from harnessbook.output.site import links_json
from harnessbook.pages.page import Entry, Page, Tab
from harnessbook.pages.site import Site

_EXPORT_STYLES = "assets/harnessbook/export.css"
_EXPORT_SCRIPT = "assets/harnessbook/export.js"
# Both builders turn README.md into index.html. No two pages differ only in case, so `readme` is
# free. This finds the name in our links and in links.json, and not in what a page quotes.
_README_URL = re.compile(
    rb'((?:<a\b[^<>]*? href=\\?|(?<=, )"url": )"(?:[^":<>]*/)?)README(?=\.html[#"\\])'
)

_Nav = list["dict[str, str | _Nav] | str"]


class ExportFiles(PageFiles):
    def __init__(self, site: Site) -> None:
        self._with_sidebar = {entry.page for tab in site.tabs for entry in tab.entries}
        self._home = site.tabs[0].page
        assets = dict(theme.own_assets()) | {"links.json": links_json(site)}
        for name in (_EXPORT_STYLES, _EXPORT_SCRIPT):
            assets[name] = Path(__file__).with_name(Path(name).name).read_bytes()
        for page in site.pages:
            assets.update(page.files)
        others = {f"docs/{name}": _relinked(data) for name, data in assets.items()}
        others |= {"mkdocs.yml": _config(site), ".gitignore": b"/site/\n/.cache/\n"}
        super().__init__(site, {f"docs/{_source(page.path)}": page for page in site.pages}, others)

    def render(self, page: Page) -> bytes:
        page = page.unpack()
        shown = {
            "navigation": page.path in self._with_sidebar,
            "toc": len(page.sections) > 2 and page.path != self._home,
        }
        return _relinked(page_markdown(page, [name for name in shown if not shown[name]]).encode())


def _relinked(data: bytes) -> bytes:
    return _README_URL.sub(rb"\1readme", data) if b"README.html" in data else data


def _source(page_path: str) -> str:
    return re.sub(r"(?<=/)README$", "readme", page_path.removesuffix(".html")) + ".md"


def _config(site: Site) -> bytes:
    """Names are escaped here, because neither builder escapes them."""
    features = [*theme.FEATURES, "navigation.indexes", "navigation.sections", "navigation.prune"]
    config = {
        "site_name": escape(site.name),
        **({"site_url": site.url} if site.url else {}),
        "use_directory_urls": False,  # Neither builder adapts the links in raw HTML.
        # Zensical's `classic` is Material's look, which our styles build on.
        "theme": {"name": "material", "variant": "classic", **theme.SETTINGS, "features": features},
        "extra_css": [theme.STYLES, _EXPORT_STYLES],
        "extra_javascript": [_EXPORT_SCRIPT, theme.SCRIPT],
        "markdown_extensions": [
            "attr_list",
            {"toc": {"permalink": True, "permalink_title": "Link to this section", "toc_depth": 3}},
        ],
        "not_in_nav": "/runs/",
        "nav": [{escape(tab.title): _tab_nav(tab)} for tab in site.tabs],
    }
    return yaml.safe_dump(config, allow_unicode=True, sort_keys=False, width=2**30).encode()


def _tab_nav(tab: Tab) -> str | _Nav:
    if not tab.entries:
        return _source(tab.page)
    nav: _Nav = [_source(tab.page)]
    for group, entries in groupby(tab.entries, lambda entry: entry.group):
        links: _Nav = [{_label(entry): _source(entry.page)} for entry in entries]
        nav += [{escape(group): links}] if group else links
    return nav


def _label(entry: Entry) -> str:
    number = f'<span class="hb-nav-number">{escape(entry.number)}</span> ' if entry.number else ""
    return number + escape(entry.label)
