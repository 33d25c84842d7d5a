"""Every file of the finished site."""

import json
from html import escape

from harnessbook.links.paths import href
from harnessbook.output.search import search_files
from harnessbook.output.theme import Material
from harnessbook.pages.site import Site


def site_files(site: Site) -> dict[str, bytes]:
    theme = Material(site)
    files = {".gitignore": b"*\n", **dict(theme.assets()), **search_files(site.pages)}
    files["links.json"] = _links(site)
    if site.url:
        files["sitemap.xml"] = _sitemap(site)
    for page in site.pages:
        files.update(page.files)
        files[page.path] = theme.dress(page)
    return files


def _links(site: Site) -> bytes:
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
    pairs = sorted({(edge.source.id, edge.target.id) for edge in site.edges})
    edges = [{"source": source, "target": target} for source, target in pairs]
    return json.dumps({"nodes": nodes, "edges": edges}, ensure_ascii=False).encode() + b"\n"


def _sitemap(site: Site) -> bytes:
    urls = "".join(f"<url><loc>{escape(site.url_of(page))}</loc></url>\n" for page in site.pages)
    head = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return f'{head}<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{urls}</urlset>\n'.encode()
