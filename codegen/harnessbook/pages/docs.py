"""Pages for the Markdown documents that are neither ADRs nor agents."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from markupsafe import Markup

from harnessbook.core.errors import UnreadableError
from harnessbook.core.markdown import Markdown
from harnessbook.core.masking import mask_text, mask_value
from harnessbook.links.documents import Linked
from harnessbook.pages.markdown import render_document
from harnessbook.pages.page import Entry, Page, Section, Tab
from harnessbook.pages.parts import common, fault_banners, join
from harnessbook.pages.values import fields
from harnessbook.pages.writer import Writer
from harnessbook.sources.docs import Doc

INDEX = "docs/index.html"


def docs_tab(linked: Linked) -> Tab:
    nodes = (linked.catalog.files[doc.path] for doc in _by_folder(linked))
    entries = (Entry(node.label, node.page, posixpath.dirname(node.key)) for node in nodes)
    return Tab("Documents", INDEX, tuple(entries))


def doc_pages(linked: Linked) -> Iterator[Page]:
    index = Writer(linked, INDEX)
    docs = _by_folder(linked)
    rows = [(index.link(linked.catalog.files[doc.path]), index.source(doc.path)) for doc in docs]
    table = common.table(["Document", "File"], rows)
    yield index.finish("Documents", [Section("", "Documents", table, 1, searchable=False)])
    for doc in docs:
        writer = Writer(linked, linked.catalog.files[doc.path])
        yield writer.finish(doc.title, doc_sections(doc, writer))


def doc_sections(doc: Doc, writer: Writer) -> list[Section]:
    lead = join(
        [
            common.byline([writer.source(doc.path)]),
            fault_banners([doc.fault] if doc.fault else [], mask_text(doc.path), writer),
            front_matter(doc.markdown, writer),
        ]
    )
    return render_document(writer.linked.docs[doc.path], writer, doc.title, lead)


def front_matter(markdown: Markdown, writer: Writer) -> Markup:
    """As GitHub shows it: fields, or the text itself if it is not YAML."""
    with suppress(UnreadableError):
        return fields(mask_value(markdown.front_matter), writer)
    return Markup("<pre><code>{}</code></pre>").format(markdown.tokens[0].content)


def _by_folder(linked: Linked) -> list[Doc]:
    def order(doc: Doc) -> tuple[str, bool, str]:
        folder, name = posixpath.split(doc.path)
        return folder, name.lower() != "readme.md", name

    return sorted(linked.catalog.content.docs, key=order)
