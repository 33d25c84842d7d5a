"""A page as Markdown headings around raw HTML, which Python-Markdown must pass on unchanged."""

import re
from collections.abc import Iterator, Sequence
from html import escape

import yaml

from harnessbook.pages.page import Page, Section
from harnessbook.pages.templating import macros

_PRE = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
_UNDERSCORE = re.compile(r"(?<![^\W_])_|_(?![^\W_])")  # Inside a word, one is no markup.
_INLINE_MARKUP = re.compile(rf"[\\`*\[\]{{}}\n]|{_UNDERSCORE.pattern}")
_TAG = re.compile(r"<(/?)(?!(?:br|col|hr|img|input|source|wbr)\b)[a-z][^>]*(?<!/)>")
# Without an id of ours, the title would get one that the page's HTML may have too.
_TITLE_ANCHOR = "hb-title"
_SUMMARY = '<p class="hb-summary" hidden>{}</p>'


def page_markdown(page: Page, hidden: Sequence[str]) -> str:
    """`hidden` names the theme's sidebars that this page does without."""
    # The theme does not escape a title. Quotes keep it text under any version of YAML.
    title = yaml.safe_dump(escape(page.title), default_style='"', allow_unicode=True, width=2**30)
    blocks = [f"---\ntitle: {title}hide: [{', '.join(hidden)}]\n---"]
    for first, *enclosed in _by_markdown_heading(page.sections):
        searchable = first.searchable and page.summary is None
        blocks.append(_heading(first, searchable or first is page.sections[0]))
        if page.summary is not None and first is page.sections[0]:
            blocks.append(_raw(_SUMMARY.format(escape(page.summary)), searchable=True))
        if html := f"{first.body}{macros('layout').content(enclosed)}".strip():
            blocks.append(_raw(html, searchable))
    return "\n\n".join(blocks) + "\n"


def _by_markdown_heading(sections: Sequence[Section]) -> Iterator[list[Section]]:
    """An author's heading stays HTML inside a `<details>` or `<div>`, or if it has no words."""
    group, depth = [sections[0]], 0
    for section in sections[1:]:
        if by_author := section.heading is not None:
            depth += sum(-1 if closes else 1 for closes in _TAG.findall(group[-1].body))
        if not by_author or (depth <= 0 and section.anchor and section.title):
            yield group
            group, depth = [], 0
        group.append(section)
    yield group


def _heading(section: Section, searchable: bool) -> str:
    words = _INLINE_MARKUP.sub(_as_entity, section.heading or escape(section.title)).strip()
    anchor = _UNDERSCORE.sub(r"\\_", section.anchor or _TITLE_ANCHOR)
    attributes = f"#{anchor}" if searchable else f"#{anchor} data-search-exclude"
    return f"{'#' * section.level} {words} {{{attributes}}}"


def _raw(html: str, searchable: bool) -> str:
    """Markdown would expand tabs, trim blank lines and find fences, even in raw HTML."""
    html = _PRE.sub(lambda pre: pre[0].replace("\n", "&#10;"), html).replace("\t", "&#9;")
    html = f"\n{html}\n".replace("\n`", "\n&#96;").replace("\n~", "\n&#126;")
    if searchable:
        return f'<div class="hb-raw">{html}</div>'
    # Material's search stops excluding at the first end tag of this name, so it cannot be `div`.
    return f'<aside class="hb-raw" data-search-exclude>{html}</aside>'


def _as_entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"
