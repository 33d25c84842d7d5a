"""Every file of the finished site."""

import json
from html import escape

from harnessbook.links.paths import href
from harnessbook.output.page_files import PageFiles
from harnessbook.output.search import search_files
from harnessbook.output.theme import Material
from harnessbook.pages.page import Page
from harnessbook.pages.site import Site

_to_json = json.JSONEncoder(ensure_ascii=False).encode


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
    # Thousands of edges join the same few nodes, so each id is ranked and written only once.
    ids = sorted({node.id for node in site.nodes})
    rank_of = {node_id: rank for rank, node_id in enumerate(ids)}
    ranks, texts = {node: rank_of[node.id] for node in site.nodes}, list(map(_to_json, ids))
    targets: list[set[int]] = [set() for _ in ids]
    for source, target, _ in site.edges:
        targets[ranks[source]].add(ranks[target])
    edges = ", ".join(
        ", ".join([f'{{"source": {text}, "target": {texts[rank]}}}' for rank in sorted(found)])
        for text, found in zip(texts, targets, strict=True)
        if found
    )
    return f'{{"nodes": {_to_json(nodes)}, "edges": [{edges}]}}\n'.encode()


def _sitemap(site: Site) -> bytes:
    urls = "".join(f"<url><loc>{escape(site.url_of(page))}</loc></url>\n" for page in site.pages)
    head = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return f'{head}<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{urls}</urlset>\n'.encode()
