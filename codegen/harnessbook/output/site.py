"""Every file of the finished site."""

import json
from collections.abc import Iterator, Mapping
from html import escape
from itertools import chain

from harnessbook.links.paths import href
from harnessbook.output.search import search_files
from harnessbook.output.theme import Material
from harnessbook.pages.site import Site


class SiteFiles(Mapping[str, bytes]):
    """By path. A page is dressed only when asked for, so a large site is never all in memory."""

    def __init__(self, site: Site) -> None:
        self._theme = Material(site)
        self._pages = {page.path: page for page in site.pages}
        self._others = {".gitignore": b"*\n", "links.json": links_json(site)}
        self._others.update(self._theme.assets(), **search_files(site.pages))
        if site.url:
            self._others["sitemap.xml"] = _sitemap(site)
        for page in site.pages:
            self._others.update(page.files)

    def __getitem__(self, path: str) -> bytes:
        page = self._pages.get(path)
        return self._theme.dress(page) if page else self._others[path]

    def __contains__(self, path: object) -> bool:
        return path in self._pages or path in self._others

    def __iter__(self) -> Iterator[str]:
        return chain(self._others, self._pages)

    def __len__(self) -> int:
        return len(self._others) + len(self._pages)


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
