"""Builds a site and reads its pages back."""

import json
import posixpath
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from tests.support.projects import invoke, write_tree

_VOID = {"br", "hr", "img", "input", "link", "meta", "wbr"}


@dataclass
class Element:
    tag: str
    attrs: dict
    children: list = field(default_factory=list)

    def walk(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.walk()

    def all(self, tag=None, *, with_class=None):
        return [
            element
            for element in self.walk()
            if tag in (None, element.tag)
            and (with_class is None or with_class in (element.attrs.get("class") or "").split())
        ]

    def by_id(self, wanted):
        return next(element for element in self.walk() if element.attrs.get("id") == wanted)

    @property
    def raw_text(self):
        pieces = (c if isinstance(c, str) else c.raw_text for c in self.children)
        gap = " " if self.tag in ("td", "th", "dt", "dd", "li", "div", "p", "title", "text") else ""
        return "".join(pieces) + gap

    @property
    def text(self):
        return " ".join(self.raw_text.split())

    @property
    def links(self):
        """{text: href}."""
        return {a.text: a.attrs["href"] for a in self.all("a") if "href" in a.attrs}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self.open.pop().tag == tag, f"</{tag}> closes the wrong element"

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parse_html(text):
    parser = _Parser()
    parser.feed(text)
    return parser.open[0]


class SiteFolder:
    def __init__(self, out):
        self.out = out
        # A stock builder adds a 404 page, whose links start at the server's root.
        pages = {p.relative_to(out).as_posix() for p in out.rglob("*.html")} - {"404.html"}
        self.pages = sorted(pages)

    def whole(self, page):
        return parse_html((self.out / page).read_text("utf-8"))

    def __getitem__(self, page):
        """The page without the theme around it."""
        return self.whole(page).all("article")[0]

    @property
    def edges(self):
        edges = json.loads((self.out / "links.json").read_bytes())["edges"]
        return {(edge["source"], edge["target"]) for edge in edges}

    @property
    def search_entries(self):
        if (zensical := self.out / "search.json").exists():
            return json.loads(zensical.read_bytes())["items"]
        return json.loads((self.out / "search/search_index.json").read_bytes())["docs"]

    def link_faults(self):
        """Each repeated id, and each link or resource that leads nowhere in the site."""
        pages = {page: list(self.whole(page).walk()) for page in self.pages}
        ids, faults = {}, []
        for page, elements in pages.items():
            listed = [e.attrs["id"] for e in elements if "id" in e.attrs]
            ids[page] = {*listed, *(e.attrs.get("name") for e in elements if e.tag == "a")}
            faults += [(page, f"id {i}") for i in set(listed) if listed.count(i) > 1]
        links = [
            (p, e.attrs[k])
            for p in pages
            for e in pages[p]
            for k in ("href", "src")
            if k in e.attrs
        ]
        links += [("index.html", entry["location"]) for entry in self.search_entries]
        links += [
            ("index.html", n["url"])
            for n in json.loads((self.out / "links.json").read_bytes())["nodes"]
        ]
        for page, link in links:
            url = urlsplit(link)
            if url.scheme:
                continue
            target = (
                posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))
                if url.path
                else page
            )
            found = not target.startswith(("..", "/")) and (self.out / target).is_file()
            if not found or (url.fragment and unquote(url.fragment) not in ids[target]):
                faults.append((page, link))
        return faults


class BuiltSite(SiteFolder):
    def __init__(self, root, out, *options):
        self.result = invoke("build", root, "--out", out, *options)
        assert self.result.exit_code == 0, self.result.output
        super().__init__(out)


def build(tmp_path, files):
    return BuiltSite(write_tree(tmp_path / "project", files), tmp_path / "out")


def adr(number, title="A choice", body="", status="Accepted"):
    return (
        f"# ADR {number:04}: {title}\n\n- **Status:** {status}\n- **Date:** 2026-03-01\n\n{body}\n"
    )
