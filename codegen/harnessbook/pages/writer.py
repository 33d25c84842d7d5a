"""Writes users' text onto one page: escaped, with its mentions linked and their edges kept."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from harnessbook.core.masking import mask_text
from harnessbook.core.wording import listing
from harnessbook.links.documents import Linked
from harnessbook.links.mentions import Mention, Names, TextKind
from harnessbook.links.nodes import Node
from harnessbook.links.paths import href
from harnessbook.pages.markup import as_html, escape, escape_text, finished
from harnessbook.pages.page import Page, Section

_CODE_SPAN = re.compile("`([^`]*)`")


class Writer:
    """`node` is what the page is about. A page without one, such as an index, cites nothing."""

    def __init__(self, linked: Linked, page: str | Node) -> None:
        self.linked = linked
        self.catalog = linked.catalog
        self.node = page if isinstance(page, Node) else None
        self.path = page.page if isinstance(page, Node) else page
        self.local = Names()
        self.files: dict[str, bytes] = {}
        self._cited: dict[Node, None] = {}
        self._codes: dict[tuple[str, TextKind], Markup] = {}
        self._openings: dict[Node, str] = {}
        self._find = self.catalog.names.find

    def finish(self, title: str, sections: Iterable[Section], summary: str | None = None) -> Page:
        parts = tuple(sections)
        cites = tuple(node.address for node in self._cited) if self.node else ()
        return Page(self.path, title, parts, summary, cites, self.files)

    def to(self, page: str, anchor: str = "") -> str:
        return href(self.path, page, anchor)

    def href(self, node: Node, anchor: str = "") -> str:
        return href(self.path, node.page, anchor or node.anchor)

    def link(self, node: Node, text: str | None = None, anchor: str = "") -> Markup:
        """A link that does not count as a reference to `node`."""
        return finished(f"{self.opening(node, anchor)}{as_html(text or node.label)}</a>")

    def cite(self, node: Node, text: str | None = None, anchor: str = "") -> Markup:
        self._cited[node] = None
        return self.link(node, text, anchor)

    def opening(self, node: Node, anchor: str = "") -> str:
        if anchor or node not in self._openings:
            tag = f'<a href="{self.href(node, anchor)}" title="{escape(node.hover)}">'
            if anchor:
                return tag
            self._openings[node] = tag
        return self._openings[node]

    def html(self, text: str, kind: TextKind = "prose") -> str:
        """Escaped, with its mentions linked. A plain string, since thousands are joined."""
        mentions = self._find(text, kind, self.local)
        if not mentions:
            return escape_text(text)
        for mention in mentions:
            if mention.kind != "part" and (target := mention.target):
                for node in (*mention.implied, target):
                    self._cited[node] = None
        return self.with_links(text, mentions)

    def code(self, text: str, kind: TextKind = "literal") -> Markup:
        if (code := self._codes.get((text, kind))) is None:
            code = self._codes[text, kind] = finished(f"<code>{self.html(text, kind)}</code>")
        return code

    def sentence(self, text: str) -> Markup:
        """One of our own messages, in which backticks mark code and nothing else is markup."""
        pieces = _CODE_SPAN.split(text)
        return finished(
            "".join([self.code(p) if i % 2 else self.html(p) for i, p in enumerate(pieces)])
        )

    def source(self, path: str, line: int | None = None) -> Markup:
        """A project file's name, linked to the repository if one is set."""
        path = mask_text(path)
        name = Markup("<code>{}</code>").format(f"{path}:{line}" if line else path)
        url = self.linked.destinations.repository_url(path)
        if url is None:
            return name
        return Markup('<a href="{}{}">{}</a>').format(url, f"#L{line}" if line else "", name)

    def with_links(self, text: str, mentions: Sequence[Mention]) -> str:
        parts: list[str] = []
        done = 0
        for start, end, _, candidates, _ in mentions:
            words = escape_text(text[start:end])
            if candidates and self.node not in candidates:
                if len(candidates) == 1:
                    words = f"{self.opening(candidates[0])}{words}</a>"
                else:
                    options = escape(listing((node.full_name for node in candidates), last="or"))
                    title = f"Ambiguous: {options}"
                    words = f'<span class="hb-ambiguous" title="{title}">{words}</span>'
            parts += (escape_text(text[done:start]), words)
            done = end
        return "".join(parts) + escape_text(text[done:])
