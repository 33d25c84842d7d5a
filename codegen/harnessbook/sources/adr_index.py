"""Reads the table or list of records that a log's README keeps, and says where it is stale."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from markdown_it.token import Token

from harnessbook.core.markdown import Markdown, Row, line_of, plain_text
from harnessbook.sources.adr_dates import read_date
from harnessbook.sources.adr_fields import DATE_NAMES, STATUS_NAMES, field_name
from harnessbook.sources.adr_names import split_name
from harnessbook.sources.adr_passages import Names
from harnessbook.sources.adr_records import Adr
from harnessbook.sources.adr_status import status_keyword

Column = Literal["number", "title", "status", "date", "file", "other"]

_COLUMNS: dict[str, Column] = {
    **dict.fromkeys(("", "adr", "id", "no", "nr", "number", "adr id", "adr number"), "number"),
    **dict.fromkeys(("title", "decision", "name", "record", "topic", "subject"), "title"),
    **dict.fromkeys(STATUS_NAMES, "status"),
    **dict.fromkeys(DATE_NAMES, "date"),
    **dict.fromkeys(("file", "link"), "file"),
}
_NUMBER_CELL = re.compile(r"(?:ADR[- ]?|#)?([0-9]{1,14})")
_LIST_HEADING = re.compile(
    r"index|toc|(?:table of )?contents|(?:all |architectur\w+ )?(?:adrs|decisions?|records)"
    r"(?: records| log| index)?"
)


@dataclass(frozen=True)
class Entry:
    """A row or list item, from `line` to `last_line`. `record` is None if it names none."""

    record: str | None
    href: str | None
    line: int
    last_line: int
    cells: Mapping[Column, str]
    remarks: bool = False  # Whether a column of the author's own holds anything.

    @property
    def is_dead(self) -> bool:
        """It links to a record's file that is gone. A number that is only reserved has no link."""
        return self.record is None and self.href is not None

    def stale_columns(self, record: Adr) -> list[Column]:
        """People reword titles and statuses for the index; only another meaning is stale."""
        stale: dict[Column, bool] = {}
        for column, text in self.cells.items():
            blank = not text.strip(" -–—")
            if column == "status" and record.status:
                stale[column] = blank or status_keyword(text) not in (record.status, None)
            elif column == "date" and record.date:
                stale[column] = blank or read_date(text) not in (record.date, None)
            elif column == "number" and (number := _NUMBER_CELL.fullmatch(text)):
                stale[column] = record.number not in (int(number[1]), None)
            elif column == "title":
                stale[column] = text != record.title and not _stems(text) & _stems(record.title)
        return [column for column in stale if stale[column]]


@dataclass(frozen=True)
class Listing:
    """One table, or one list, which has no `columns`."""

    columns: tuple[Column, ...]
    entries: tuple[Entry, ...]
    line: int
    last_line: int


@dataclass(frozen=True)
class AdrIndex:
    path: str
    listings: tuple[Listing, ...]

    @property
    def entries(self) -> list[Entry]:
        return [entry for listing in self.listings for entry in listing.entries]

    def missing(self, records: Sequence[Adr]) -> list[Adr]:
        listed = {entry.record for entry in self.entries}
        return [record for record in records if record.path not in listed]


def read_index(path: str, markdown: Markdown, names: Names) -> AdrIndex | None:
    listings = list(_tables(path, markdown, names)) or _lists(path, markdown, names)
    return AdrIndex(path, tuple(listings)) if listings else None


def _tables(path: str, markdown: Markdown, names: Names) -> Iterator[Listing]:
    for table in markdown.tables():
        columns: list[Column] = []
        for label in table.header:
            column = _COLUMNS.get(field_name(label), "other")
            columns.append("other" if column in columns else column)
        entries = tuple(_row(path, row, columns, names) for row in table.rows)
        linked = sum(entry.href is not None for entry in entries)
        plainly_one = {"number", "title"} <= set(columns) and (
            "status" in columns or not entries or any(entry.record for entry in entries)
        )
        if plainly_one or (linked * 2 > max(len(entries), len(names.paths))):
            line = line_of(markdown.tokens[table.index])
            yield Listing(tuple(columns), entries, line, line + 1 + len(entries))


def _row(path: str, row: Row, columns: Sequence[Column], names: Names) -> Entry:
    cells = dict(zip(columns, map(plain_text, row.cells), strict=True))
    # A link in the status or a remark leads to some other record.
    own = [cell for cell, column in zip(row.cells, columns, strict=True) if column != "status"]
    if {"number", "title"} <= cells.keys():
        own = [row.cells[columns.index(c)] for c in ("number", "title", "file") if c in cells]
    record, href = _first_link(path, own, names)
    if href is None and (number := _NUMBER_CELL.fullmatch(cells.get("number", ""))):
        candidates = names.numbered(number[1])
        record = candidates[0] if len(candidates) == 1 else None
    own_cells = (cell for cell, column in zip(row.cells, columns, strict=True) if column == "other")
    remarks = any(cell.content.strip(" -–—") for cell in own_cells)
    return Entry(record, href, row.line, row.line, cells, remarks)


def _lists(path: str, markdown: Markdown, names: Names) -> list[Listing]:
    """A list of a few notable records is no index: one has most of them, or a heading to say so."""
    lines = markdown.text.split("\n")
    groups: list[list[Entry]] = []
    announced = under_heading = False
    for index, token in enumerate(markdown.tokens):
        if token.type == "heading_open":
            name = field_name(markdown.tokens[index + 1].content)
            under_heading = _LIST_HEADING.fullmatch(name) is not None
        elif token.type.endswith("list_open") and not token.level:
            groups.append([])
        elif token.type == "list_item_open" and token.map and groups:
            record, href = _first_link(path, markdown.tokens[index + 2 : index + 3], names)
            inline = markdown.tokens[index + 2]
            if href and inline.map and inline.content.startswith(("[", "*", "ADR")):
                last = token.map[1] if token.map[1] <= len(lines) else len(lines)
                while not lines[last - 1].strip():
                    last -= 1
                groups[-1].append(Entry(record, href, line_of(token), last, {}))
                announced |= under_heading
    if not announced and sum(map(len, groups)) * 2 <= len(names.paths):
        return []
    return [Listing((), tuple(g), g[0].line, g[-1].last_line) for g in groups if g]


def _first_link(path: str, inlines: Sequence[Token], names: Names) -> tuple[str | None, str | None]:
    """The record and address of the first link that leads, or once led, to a record."""
    for child in (child for inline in inlines for child in inline.children or ()):
        if child.type == "link_open":
            href = str(child.attrs["href"])
            if len(records := names.linked(path, href)) == 1:
                return records[0], href
            file = href.partition("#")[0]
            within = not posixpath.normpath(file).startswith(("..", "/")) and ":" not in file
            if within and file.endswith(".md") and split_name(file).number:
                return None, href
    return None, None


def _stems(title: str) -> set[str]:
    return {word[:4] for word in re.findall(r"\w+", title.lower())}
