"""Finds a record's labelled values, such as its status, in every usual notation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from harnessbook.core.errors import UnreadableError
from harnessbook.core.loose import as_texts
from harnessbook.core.markdown import Heading, Markdown, github_parser, plain_text

Notation = Literal["front matter", "line", "row", "column", "section"]

STATUS_NAMES = (
    *("status", "adr status", "decision status", "current status", "state"),
    *("statut", "estado", "stato", "статус", "ステータス", "状态"),
)
# The best comes first.
DATE_NAMES = (
    *("date", "decision date", "date decided", "decided", "decided on", "date accepted"),
    *("datum", "fecha", "дата", "日付", "日期", "created", "date created", "created on"),
    *("creation date", "date proposed", "last updated", "updated", "last modified"),
)

_VALUE_SECTIONS = (*STATUS_NAMES, *DATE_NAMES, "title")
_FIELD_SECTION = re.compile(
    r"meta(?: ?data)?|header|(?:document |adr )?info(?:rmation)?|status history"
    r"|(?:status|date) (?:and )?(?:status|date)"
)
_BODY_SECTION = re.compile(
    r"(?:context|decisions?|consequences|summary|background|problem|introduction|abstract|overview"
    r"|motivation|changelog|table of contents|problem statement|context and problem statement)"
)
_NAME = r"[^\W\d_](?:[^\W\d]| (?=\w)|-){0,24}?"
_LABEL = re.compile(
    r"(?:^(?:[ \t>]|[-*+][ \t]|#{1,6} |[^\x00-\x7f\w])*+|(?<=[|·•])[ \t]?|(?<=<br>)|(?<= )(?=\*\*))"
    rf"(?:(?P<mark>\*\*|__|[*_]|)(?P<name>{_NAME})"
    r"(?:(?P=mark) ?[:：]| ?[:：](?P=mark)|(?P<open> ?[:：]))(?!//)"
    r"|(?:\*\*|__)(?P<bare>(?i:status|date))(?:\*\*|__)(?: [-–—])?)[ \t]*+"
)
_BULLET = re.compile(r"(?:[ \t>]|[-*+:][ \t]|[0-9]{1,2}\.[ \t]|\[[xX]\] )*+")
_KEY = re.compile(r"""["']?([^\s"':#][^"':=]{0,40}?)["']? ?[:=][ \t]*+""")
_CELL = re.compile(r"(?:\\.|[^|\\])++")
_MARKUP = re.compile(r"[*_`~<\[&\\]")
_LONGEST_LINE = 2000


@dataclass(frozen=True, slots=True)
class Field:
    """`value` is Markdown, and stands from column `start` to `end` of its line.

    `name` is the label in lower case. A section gives a field for each of its lines, or one
    without a value, on its heading's last line, if it is empty.
    """

    name: str
    value: str
    notation: Notation
    line: int
    start: int
    end: int

    @property
    def text(self) -> str:
        """What a reader sees of the value, less anything struck out."""
        if not _MARKUP.search(self.value):
            return self.value
        kept = re.sub(r"~~[^~]*+~~", "", self.value)
        return "".join(map(plain_text, github_parser().parseInline(kept)))


def read_fields(markdown: Markdown) -> list[Field]:
    """In the order of the file. Labels in the body belong to its prose, and are left out."""
    lines = markdown.text.split("\n")
    fields = [*_front_matter(markdown, lines)]
    for field in _head_and_sections(markdown, lines):
        last = fields[-1] if fields else None
        if last and (last.name, last.notation, last.value) == (field.name, "line", ""):
            fields.pop()  # It was only the label of this one.
        fields.append(field)
    return fields


def field_name(label: str) -> str:
    """`2. Superseded-By:` is `superseded by`."""
    return " ".join(re.findall(r"[^\W\d_]+", label.lower()))


def title_heading(markdown: Markdown) -> Heading | None:
    """The first heading of any level, unless it opens a section."""
    if not markdown.headings:
        return None
    first = markdown.headings[0]
    name = field_name(first.text if first.level == 1 else first.text.partition(":")[0])
    if name == "title":  # Either the label of the title below, or a template's placeholder.
        following = markdown.tokens[first.index + 3 : first.index + 5]
        labels_it = len(following) == 2 and following[0].type == "paragraph_open"
        return None if labels_it and not _LABEL.match(following[1].content) else first
    return None if name in _VALUE_SECTIONS or _BODY_SECTION.fullmatch(name) else first


def holds_fields(heading: Heading) -> bool:
    name = field_name(heading.text.partition(":")[0])
    return name in _VALUE_SECTIONS or bool(_FIELD_SECTION.fullmatch(name))


def cell_spans(line: str) -> list[tuple[int, int]]:
    """Where the text of each cell of a table row stands."""
    spans = []
    for cell in _CELL.finditer(line.rstrip(), len(line) - len(line.lstrip(" \t>"))):
        text = cell[0].strip()
        start = cell.start() + (cell[0].index(text) if text else 1)
        spans.append((start, start + len(text)))
    return spans


def _front_matter(markdown: Markdown, lines: Sequence[str]) -> Iterator[Field]:
    try:
        values = markdown.front_matter
    except UnreadableError:
        return  # The log reports it.
    block = markdown.tokens[0].map if values else None
    for index in range(*block or (0, 0)):
        if (key := _KEY.match(lines[index])) and key[1] in values:
            value = ", ".join(as_texts(values[key[1]])).strip()[:_LONGEST_LINE]
            written = re.split(r"(?:^| )#", lines[index][key.end() :])[0].rstrip()
            if lines[index].startswith(("'", '"'), key.end()):
                written = lines[index][key.end() : lines[index].rindex(written[0]) + 1]
            name = field_name(re.sub("(?<=[a-z])(?=[A-Z])", " ", key[1]))
            yield Field(name, value, "front matter", index + 1, key.end(), key.end() + len(written))


def _head_and_sections(markdown: Markdown, lines: Sequence[str]) -> Iterator[Field]:
    title = title_heading(markdown)
    headings = [heading for heading in markdown.headings if heading is not title]
    ends = [*(heading.index for heading in headings), len(markdown.tokens)]
    yield from _blocks(markdown, lines, range(ends[0]), "")
    for heading, end in zip(headings, ends[1:], strict=True):
        if not holds_fields(heading):
            continue
        name = field_name(heading.text)
        section = name if name in _VALUE_SECTIONS else ""
        found = [] if section else list(_labelled(lines[heading.line - 1], heading.line))
        found += _blocks(markdown, lines, range(heading.index, end), section)
        yield from found
        if section and not any(field.name == section for field in found):
            last = (markdown.tokens[heading.index].map or [0, 0])[1]
            yield Field(section, "", "section", last, 0, 0)


def _blocks(markdown: Markdown, lines: Sequence[str], span: range, section: str) -> Iterator[Field]:
    awaited = ""  # A label that stands alone has its value on the next line.
    for index in span:
        token = markdown.tokens[index]
        if token.type == "table_open" and token.map:
            yield from _table(lines, range(*token.map), section in STATUS_NAMES)
        if token.type != "paragraph_open" or not token.map:
            continue
        for number in range(token.map[0] + 1, token.map[1] + 1):
            line = lines[number - 1][:_LONGEST_LINE]
            labelled = list(_labelled(line, number))
            if section or (awaited and not labelled):
                start = bullet.end() if (bullet := _BULLET.match(line)) else 0
                if not any(field.name == section for field in labelled):
                    yield _field(section or awaited, "section", line, number, start, len(line))
            yield from labelled
            name = field_name(line) if len(line) < 30 and not re.search("[0-9]", line) else ""
            awaited = name if name in _VALUE_SECTIONS else ""


def _labelled(line: str, number: int) -> Iterator[Field]:
    labels = list(_LABEL.finditer(line))
    if not labels or labels[0].start():
        return
    for label, following in zip(labels, [*labels[1:], None], strict=True):
        end = len(line[: following.start()].rstrip(" \t|·•—–,;") if following else line.rstrip())
        if label["open"] and line.endswith(label["mark"], 0, end):
            end -= len(label["mark"])
        name = field_name(label["name"] or label["bare"])
        yield _field(name, "line", line, number, label.end(), end)


def _table(lines: Sequence[str], span: range, may_be_history: bool) -> Iterator[Field]:
    """Labels run down the first column, or along the header."""
    spans = ((index + 1, lines[index], cell_spans(lines[index])) for index in span)
    rows = [row for row in spans if row[2] and row[0] != span.start + 2]
    if not rows:
        return
    across = [field_name(rows[0][1][start:end]) for start, end in rows[0][2]]
    down = [field_name(line[slice(*cells[0])]) for _, line, cells in rows]
    known_across = sum(name in _VALUE_SECTIONS for name in across)
    known_down = sum(name in _VALUE_SECTIONS for name in down)
    if len(across) == 2 and known_down >= known_across:
        for name, (number, line, cells) in zip(down, rows, strict=True):
            if len(cells) > 1:
                yield _field(name, "row", line, number, *cells[1])
    elif len(rows) == 2 or may_be_history:
        for number, line, cells in rows[1:]:
            for name, cell in zip(across, cells, strict=False):
                yield _field(name, "column", line, number, *cell)


def _field(name: str, notation: Notation, line: str, number: int, start: int, end: int) -> Field:
    value = line[start:end].partition("<!--")[0].rstrip(" \t\\").removesuffix("<br>").rstrip()
    return Field(name, value[:_LONGEST_LINE], notation, number, start, start + len(value))
