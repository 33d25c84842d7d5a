"""Markdown as GitHub reads it: CommonMark with GFM, front matter and heading anchors."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.gfm import gfm_plugin

from harnessbook.core.documents import Json, parse_toml, parse_yaml
from harnessbook.core.errors import UnreadableError

MARKDOWN_SUFFIXES = (".md", ".markdown")
# A heading with one of these ids would take the place of the theme's own element.
THEME_IDS = ("__config", "__drawer", "__index", "__search", "__toc")
_TOML_BLOCK = re.compile(r"\+\+\+[ \t]*\n(.*?\n)\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE)
_HTML_ANCHOR = re.compile(r"""\s(?:id|name)=["']([^"'<>\s]+)["']""")


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    anchor: str
    line: int
    index: int  # Of its opening token.


@dataclass(frozen=True)
class Row:
    """A table row. `cells` are its inline tokens, and `index` is its opening token's."""

    index: int
    line: int
    cells: tuple[Token, ...]


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    index: int


@dataclass(frozen=True)
class Markdown:
    """A parsed document. Its tokens are shared, so nothing may change them."""

    text: str
    tokens: Sequence[Token]

    @cached_property
    def front_matter(self) -> dict[str, Json]:
        """Empty where there is none. Raises `UnreadableError` if it cannot be parsed."""
        if not self.tokens or self.tokens[0].type != "front_matter":
            return {}
        text = "\n" + self.tokens[0].content
        try:
            value = parse_toml(text) if self.has_toml else parse_yaml(text).value
        except UnreadableError as error:
            raise UnreadableError(f"has front matter that {error.cause}", error.line) from error
        return value if isinstance(value, dict) else {}

    @property
    def has_toml(self) -> bool:
        """Whether the front matter is TOML, as Hugo writes it."""
        return bool(self.tokens) and self.tokens[0].markup == "+++"

    @cached_property
    def headings(self) -> tuple[Heading, ...]:
        headings = []
        repeats = dict.fromkeys(THEME_IDS, 0)
        for index, token in enumerate(self.tokens):
            if token.type == "heading_open":
                text = plain_text(self.tokens[index + 1])
                anchor = slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
                while anchor in repeats or not anchor:
                    repeats[slug] = repeats.get(slug, 0) + 1
                    anchor = f"{slug}-{repeats[slug]}"
                repeats[anchor] = 0
                headings.append(Heading(int(token.tag[1]), text, anchor, line_of(token), index))
        return tuple(headings)

    @cached_property
    def title(self) -> Heading | None:
        """The first heading, if it is a top-level one."""
        first = self.headings[0] if self.headings else None
        return first if first and first.level == 1 and not self.tokens[first.index].level else None

    @cached_property
    def anchors(self) -> frozenset[str]:
        """All that a link's fragment may name: headings, and anchors in raw HTML."""
        parts = (part for token in self.tokens for part in token.children or [token])
        html = " ".join(part.content for part in parts if part.type.startswith("html_"))
        return frozenset([*(h.anchor for h in self.headings), *_HTML_ANCHOR.findall(html)])

    def tables(self) -> Iterator[Table]:
        rows: list[Row] = []
        cells: list[Token] = []
        start = row_start = 0
        for index, token in enumerate(self.tokens):
            if token.type == "table_open":
                start, rows = index, []
            elif token.type == "tr_open":
                row_start, cells = index, []
            elif token.type == "inline":
                cells.append(token)
            elif token.type == "tr_close":
                rows.append(Row(row_start, line_of(self.tokens[row_start]), tuple(cells)))
            elif token.type == "table_close":
                yield Table(tuple(map(plain_text, rows[0].cells)), tuple(rows[1:]), start)


@cache
def github_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").use(gfm_plugin, front_matter=True)
    parser.block.ruler.before("front_matter", "toml_front_matter", _toml_front_matter)
    return parser


def _toml_front_matter(state: StateBlock, start: int, _end: int, _silent: bool) -> bool:
    block = None if start or state.level else _TOML_BLOCK.match(state.src)
    if block is None:
        return False
    token = state.push("front_matter", "", 0)
    state.line = block[0].count("\n") + 1
    token.hidden, token.markup, token.content, token.map = True, "+++", block[1], [0, state.line]
    return True


def parse_markdown(text: str) -> Markdown:
    return Markdown(text, github_parser().parse(text))


def plain_text(inline: Token) -> str:
    """What a reader sees of an inline token, without its formatting."""
    parts = (
        " " if child.type in ("softbreak", "hardbreak") else child.content
        for child in inline.children or ()
        if child.type != "html_inline"
    )
    return "".join(parts).strip()


def line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1
