"""Renders a linked Markdown document as the sections of a page."""

import base64
import html
import posixpath
import re
from collections.abc import Sequence
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import read_bytes, read_text
from harnessbook.core.markdown import github_parser, plain_text
from harnessbook.core.masking import mask_text
from harnessbook.links.destinations import Destination
from harnessbook.links.documents import HTML_URL, LinkedDoc, url_in
from harnessbook.pages.highlighting import code_block
from harnessbook.pages.page import Section
from harnessbook.pages.raw_html import MOST_TAGS, clean, escape_unknown_tags
from harnessbook.pages.writer import Writer

MAX_IMAGE_BYTES = 25 * 2**20


def render_document(doc: LinkedDoc, writer: Writer, title: str, lead: str = "") -> list[Section]:
    """`lead` goes right under the title. `title` heads a document that has none."""
    whole = _Renderer(doc, writer).html()
    headings = [h for h in doc.markdown.headings if not doc.markdown.tokens[h.index].level]
    sections: list[Section] = []
    end = len(whole)
    for heading in reversed(headings):
        opening = f'<h{heading.level} id="{heading.anchor}">'
        if (start := whole.rfind(opening, 0, end)) >= 0:
            inner, _, body = whole[start + len(opening) : end].partition(f"</h{heading.level}>")
            sections.append(
                Section(heading.anchor, heading.text, Markup(body), heading.level, Markup(inner))
            )
            end = start
    sections.reverse()
    opening_body = Markup(lead) + Markup(whole[:end])
    if doc.markdown.title and sections and sections[0].anchor == doc.markdown.title.anchor:
        first = sections[0]
        return [
            Section(first.anchor, title, opening_body + first.body, 1, first.heading),
            *sections[1:],
        ]
    return [Section("", title, opening_body, 1), *sections]


class _Renderer:
    """Each rule takes markdown-it's four arguments, of which we need the first two."""

    def __init__(self, doc: LinkedDoc, writer: Writer) -> None:
        self.doc = doc
        self.writer = writer
        self.headings = {heading.index: heading.anchor for heading in doc.markdown.headings}
        self.urls: set[str] = set()
        self.has_raw_html = False
        self.raw_tags = 0

    def html(self) -> str:
        parser = github_parser()
        renderer: Any = RendererHTML()
        renderer.rules.update(getattr(parser.renderer, "rules", {}))
        renderer.rules.update(
            text=self.text,
            code_inline=self.text,
            link_open=self.link,
            image=self.image,
            fence=self.fence,
            code_block=self.fence,
            heading_open=self.heading,
            tr_open=self.row,
            html_block=self.raw,
            html_inline=self.raw,
        )
        whole: str = renderer.render(self.doc.markdown.tokens, parser.options, {})
        return clean(whole, self.urls) if self.has_raw_html else whole

    def text(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        text, mentions = self.doc.texts.get(id(token), (token.content, []))
        self.urls.update(self.writer.href(mention.target) for mention in mentions if mention.target)
        words = self.writer.with_links(text, mentions)
        return f"<code>{words}</code>" if token.type == "code_inline" else words

    def link(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        attributes = tokens[index].attrs
        destination = self.doc.destinations[str(attributes["href"])]
        title = str(attributes.get("title", destination.node.hover if destination.node else ""))
        if url := self.url(destination, as_image=False):
            hover = f' title="{html.escape(title)}"' if title else ""
            return f'<a href="{html.escape(url)}"{hover}>'
        why = "No such file" if destination.fault else "Not part of this site"
        where = mask_text(destination.path or str(attributes["href"]))
        return f'<a class="hb-unlinked" title="{why}: {html.escape(where)}">'

    def image(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        alt = html.escape(mask_text(plain_text(token)))
        url = self.url(self.doc.destinations[str(token.attrs["src"])], as_image=True)
        if url is None:
            return f'<span class="hb-no-image">Image not found{": " if alt else ""}{alt}</span>'
        title = (
            f' title="{html.escape(str(token.attrs["title"]))}"' if "title" in token.attrs else ""
        )
        return f'<img src="{html.escape(url)}" alt="{alt}"{title} loading="lazy">'

    def fence(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        language = "".join(token.info.split()[:1])
        if language.lower() == "mermaid":
            return f'<pre class="mermaid"><code>{html.escape(token.content)}</code></pre>'
        return str(code_block(token.content, language))

    def heading(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return f'<{tokens[index].tag} id="{self.headings[index]}">'

    def row(self, _tokens: Sequence[Token], index: int, *_: Any) -> str:
        anchor = self.doc.row_anchors.get(index)
        return f'<tr id="{anchor}">' if anchor else "<tr>"

    def raw(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        def relocate(match: re.Match[str]) -> str:
            destination = self.doc.destinations.get(url_in(match), Destination())
            url = self.url(destination, as_image="src" in match[1].lower())
            return f'{match[1]}"{html.escape(url)}"' if url else match[0]

        self.raw_tags += len(re.findall("<[A-Za-z]", tokens[index].content))
        self.has_raw_html = True
        if self.raw_tags > MOST_TAGS:
            return html.escape(tokens[index].content)
        return escape_unknown_tags(HTML_URL.sub(relocate, tokens[index].content))

    def url(self, destination: Destination, *, as_image: bool) -> str | None:
        if destination.image:
            url = self.publish(destination.image, as_image=as_image)
        elif as_image:
            url = None if destination.path else destination.url
        elif destination.node:
            url = self.writer.href(
                destination.node, "" if destination.fault else destination.anchor
            )
        else:
            url = destination.url
        self.urls.update([url] if url else [])
        return url

    def publish(self, path: str, *, as_image: bool) -> str | None:
        catalog = self.writer.catalog
        source = catalog.content.project.root / path
        try:
            if path.lower().endswith(".svg"):
                # As a file of the site, an SVG could run scripts. Inside <img> it cannot.
                data = base64.b64encode(mask_text(read_text(source)).encode()).decode()
                elsewhere = self.writer.linked.destinations.repository_url(path)
                return f"data:image/svg+xml;base64,{data}" if as_image else elsewhere
            site_path = catalog.image_path(path, posixpath.dirname(self.writer.path) or "docs")
            self.writer.files[site_path] = read_bytes(source, MAX_IMAGE_BYTES)
        except UnreadableError:
            return None
        return self.writer.to(site_path)
