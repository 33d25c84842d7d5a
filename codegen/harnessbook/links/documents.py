"""Resolves every link and mention in the project's Markdown, once, for pages and checks alike."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from markdown_it.token import Token

from harnessbook.core.markdown import Markdown, line_of
from harnessbook.core.masking import mask_text
from harnessbook.links.catalog import Catalog
from harnessbook.links.destinations import Destination, Destinations
from harnessbook.links.mentions import Mention, Names, TextKind
from harnessbook.links.nodes import Edge, Node

HTML_URL = re.compile(
    r"""(\s(?:href|src)\s*+=\s*+)(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++))""", re.IGNORECASE
)

# In "the `adversary` phase" the word is a value, not the agent of that name.
_VALUE_NOUN = r"(?:phase|mode|status|key|field|section|value|role)s?"
_VALUE_BEFORE = re.compile(rf"\b{_VALUE_NOUN}[ :=]*$", re.IGNORECASE)
_VALUE_AFTER = re.compile(rf" {_VALUE_NOUN}\b", re.IGNORECASE)


@dataclass(frozen=True)
class Reference:
    """A link or a mention, as written on `line`."""

    text: str
    line: int
    found: Destination | Mention


@dataclass
class LinkedDoc:
    """`texts` holds, by a token's `id`, its masked text and the mentions in it."""

    path: str
    node: Node
    markdown: Markdown
    row_anchors: Mapping[int, str]
    texts: dict[int, tuple[str, list[Mention]]] = field(default_factory=dict)
    destinations: dict[str, Destination] = field(default_factory=dict)
    references: list[Reference] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)


class Linked:
    """All Markdown that has a page, by project path."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        content = catalog.content
        practice_map = content.practice_map
        sources = {
            **({practice_map.doc.path: practice_map.doc.markdown} if practice_map else {}),
            **{adr.path: adr.markdown for adr in (content.adrs.records if content.adrs else ())},
            **{agent.doc.path: agent.doc.markdown for agent in content.agents if agent.doc},
            **{doc.path: doc.markdown for doc in content.docs},
        }
        anchors = {path: markdown.anchors for path, markdown in sources.items()}
        self.destinations = Destinations(catalog, anchors)
        self._sources = sources
        self._local = Names()  # Documents have no names of their own.

    @cached_property
    def docs(self) -> dict[str, LinkedDoc]:
        """Linked when first asked for, since a run's page needs none of them."""
        practice_map, docs = self.catalog.content.practice_map, {}
        for path, markdown in self._sources.items():
            rows = (
                practice_map.row_anchors if practice_map and path == practice_map.doc.path else {}
            )
            docs[path] = LinkedDoc(path, self.catalog.files[path], markdown, rows)
            self._link(docs[path])
        return docs

    def _link(self, doc: LinkedDoc) -> None:
        headings = {heading.index: heading.anchor for heading in doc.markdown.headings}
        section = anchor = ""
        line = 1
        for index, token in enumerate(doc.markdown.tokens):
            line = line_of(token) if token.map else line
            if index in headings:
                section = anchor = headings[index]
            elif token.type in ("tr_open", "tr_close"):
                anchor = doc.row_anchors.get(index, section)
            elif token.type in ("inline", "html_block"):
                for reference in self._references(doc, token, line):
                    doc.references.append(reference)
                    doc.edges += (Edge(doc.node, node, anchor) for node in _targets(reference))

    def _references(self, doc: LinkedDoc, block: Token, line: int) -> Iterator[Reference]:
        tokens = block.children or [block]
        escaped = "\\" in block.content or "&" in block.content
        in_link = False
        for index, token in enumerate(tokens):
            urls: list[str] = []
            if token.type in ("softbreak", "hardbreak"):
                line += 1
            elif token.type in ("link_open", "image"):
                urls = [str(token.attrs.get("href", token.attrs.get("src")))]
                in_link |= token.type == "link_open"
            elif token.type == "link_close":
                in_link = False
            elif token.type in ("html_inline", "html_block"):
                urls = [url_in(match) for match in HTML_URL.finditer(token.content)]
                if tag := re.match(r"<(/?)a[\s>]", token.content, re.IGNORECASE):
                    in_link = not tag[1]
            elif token.type in ("text", "code_inline"):
                # The source is masked, but escapes such as `ghp\_…` only now show their text.
                text = mask_text(token.content) if escaped else token.content
                mentions = (
                    []
                    if in_link
                    else self.catalog.names.find(text, _text_kind(tokens, index), self._local)
                )
                doc.texts[id(token)] = (text, mentions)
                yield from (Reference(text[m.start : m.end], line, m) for m in mentions)
            for url in urls:
                if url not in doc.destinations:
                    doc.destinations[url] = self.destinations.resolve(doc.path, url)
                yield Reference(url, line, doc.destinations[url])


def url_in(match: re.Match[str]) -> str:
    """The URL of an `HTML_URL` match."""
    return html.unescape(match[2] or match[3] or match[4] or "").strip()


def _text_kind(tokens: Sequence[Token], index: int) -> TextKind:
    if tokens[index].type == "text":
        return "prose"
    before = tokens[index - 1].content[-20:] if index else ""
    after = tokens[index + 1].content if index + 1 < len(tokens) else ""
    is_value = tokens[index].content.islower() and tokens[index].content.isalpha()
    is_value = is_value and bool(_VALUE_BEFORE.search(before) or _VALUE_AFTER.match(after))
    return "literal" if is_value else "name"


def _targets(reference: Reference) -> list[Node]:
    found = reference.found
    if isinstance(found, Destination):
        return [found.node] if found.node else []
    return [*found.implied, *([found.target] if found.target else [])]
