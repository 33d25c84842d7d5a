"""The index behind Material's search box, made from our own pages."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape

from harnessbook.core.documents import Json
from harnessbook.links.paths import href
from harnessbook.pages.page import Page

# Material splits on this to highlight a result's words on the page that it leads to.
_CONFIG = {"separator": r"[\s\-]+"}
_NOT_CONTENT = re.compile(r"<(svg|form|thead)\b.*?</\1>", re.DOTALL)
_INLINE_TAG = re.compile(r"</?(?:a|b|code|em|i|span|strong)\b[^>]*>")
_BLOCK_END = re.compile(r"</(?:p|li|tr|dd|pre)>")
_TAG = re.compile(r"<[^>]*>")


def search_files(pages: Iterable[Page]) -> dict[str, bytes]:
    """The script is the same index for pages opened from file://, which cannot fetch JSON."""
    docs = [entry for page in pages for entry in _entries(page)]
    index = json.dumps({"config": _CONFIG, "docs": docs}, separators=(",", ":"))
    return {
        "search/search_index.json": index.encode(),
        "search/search_index.js": f"var __index = {index}".encode(),
    }


def _entries(page: Page) -> Iterator[dict[str, Json]]:
    """Titles and text are HTML, as in the index that MkDocs writes, so both are escaped."""
    if page.summary is None:
        opening, *rest = page.sections
        text = _text(opening.body) if opening.searchable else ""
    else:
        text, rest = f"<p>{escape(page.summary, quote=False)}</p>", []
    yield {"location": href("", page.path), "title": escape(page.title, quote=False), "text": text}
    for section in rest:
        if section.searchable:
            location = href("", page.path, section.anchor)
            yield {
                "location": location,
                "title": escape(section.title, quote=False),
                "text": _text(section.body),
            }


def _text(html: str) -> str:
    """Paragraphs, so that a result shows just those that match. Text stays escaped as it is."""
    blocks = _BLOCK_END.split(_INLINE_TAG.sub("", _NOT_CONTENT.sub("", str(html))))
    words = (" ".join(_TAG.sub(" ", block).split()) for block in blocks)
    return "".join(f"<p>{block}</p>" for block in words if block)
