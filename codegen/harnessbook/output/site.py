"""Every file of the finished site."""

import json
from html import escape

from harnessbook.links.paths import href
from harnessbook.output.page_files import PageFiles
from harnessbook.output.search import search_files
from harnessbook.output.theme import Material
from harnessbook.pages.page import Page
from harnessbook.pages.site import Site


class SiteFiles(PageFiles):
    def __init__(self, site: Site) -> None:
        self._theme = Material(site)
        others = {".gitignore": b"*\n", "links.json": links_json(site)}
        others.update(self._theme.assets(), **search_files(site.pages))
        if site.url:
            others["sitemap.xml"] = _sitemap(site)
        for page in site.pages:
            others.update(page.files)
        super().__init__(site, {page.path: page for page in site.pages}, others)

    def render(self, page: Page) -> bytes:
        return self._theme.dress(page)


def links_json(site: Site) -> bytes:
    nodes = [
        {
            "id": node.id,
            "kind": node.kind,
            "title": node.full_name,
            "status": node.status,
            "url": href("", node.page, node.anchor),
        }
        for node in site.nodes
    ]
    ids = {node: node.id for node in site.nodes}
    pairs = sorted({(ids[source], ids[target]) for source, target, _ in site.edges})
    edges = [{"source": source, "target": target} for source, target in pairs]
    return json.dumps({"nodes": nodes, "edges": edges}, ensure_ascii=False).encode() + b"\n"


def _sitemap(site: Site) -> bytes:
    urls = "".join(f"<url><loc>{escape(site.url_of(page))}</loc></url>\n" for page in site.pages)
    head = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return f'{head}<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{urls}</urlset>\n'.encode()
