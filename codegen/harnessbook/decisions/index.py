"""Brings the table or list in a log's README up to date, row by row."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.markdown import Heading
from harnessbook.decisions.index_rows import mended_row, new_entry, new_row, same_width
from harnessbook.decisions.relations import relative_href
from harnessbook.decisions.source import Source
from harnessbook.decisions.workspace import Workspace
from harnessbook.sources.adr_fields import cell_spans
from harnessbook.sources.adr_index import AdrIndex, Column, Entry, Listing, read_index
from harnessbook.sources.adr_names import split_name
from harnessbook.sources.adr_status import STATUSES, status_keyword
from harnessbook.sources.adrs import Adr, AdrLog

_COLUMNS: tuple[Column, ...] = ("number", "title", "status", "date")
_EMPTY_TABLE = ("| ADR | Title | Status | Date |", "|---|---|---|---|")


def refresh_index(workspace: Workspace, *, titles: bool) -> None:
    if workspace.log.index:
        update_index(workspace, titles=titles)
    else:
        add_index(workspace)


def add_index(workspace: Workspace) -> None:
    """Give a log that has no index one, at the end of its README."""
    names = {workspace.name_of(path).lower(): path for path in workspace.log.other_files}
    if path := names.get("readme.md") or names.get("index.md"):
        source = workspace.source(path)
        source = source.with_block_at_end(["## Index"])
    else:
        path, source = workspace.path_of("README.md"), Source.of(b"# Decisions\n")
    rows = [new_row(adr, _COLUMNS, {"number"}, path) for adr in workspace.log.records]
    source = source.with_block_at_end([*_EMPTY_TABLE, *rows])
    if not read_index(path, source.markdown, workspace.log.names):
        raise HarnessbookError(f"{path} ends inside a code fence or a comment; close it first.")
    workspace.put(path, source)


def update_index(
    workspace: Workspace, *, only: Collection[str] | None = None, titles: bool = False
) -> None:
    """Rows that are right stay as they are. `only` limits the work to some records' own rows."""
    log = workspace.log
    if not (index := log.index):
        return
    source = workspace.source(index.path)
    lines: dict[int, list[str]] = {}
    missing = index.missing(log.records)
    for listing in index.listings:
        for entry in listing.entries:
            if entry.is_dead and only is None:
                lines |= _without_dead_link(entry, source, index, missing)
            elif entry.record and (only is None or entry.record in only):
                record = log.by_path[entry.record]
                stale = entry.stale_columns(record)
                if titles and entry.cells.get("title", record.title) != record.title:
                    stale.append("title")
                row = mended_row(source.line(entry.line), listing, record, stale, index.path)
                lines[entry.line] = [row]
    if only is None:
        _add_missing(lines, source, index, log, missing)
    workspace.put(index.path, source.with_each(lines))


def renumber_entry(workspace: Workspace, record: Adr, number: int) -> None:
    """Move a record's row to its new number's place. Its link is mended with all the others."""
    if not (index := workspace.log.index):
        return
    source = workspace.source(index.path)
    for listing in index.listings:
        entry = next((one for one in listing.entries if one.record == record.path), None)
        if entry is None:
            continue
        rows = list(source.lines[entry.line - 1 : entry.last_line])
        if "number" in listing.columns:
            start, end = cell_spans(rows[0])[listing.columns.index("number")]
            if "[" not in (cell := rows[0][start:end]):
                cell = re.sub("[0-9]+", lambda old: same_width(number, old[0]), cell, count=1)
                rows[0] = rows[0][:start] + cell + rows[0][end:]
        after = _places(listing, [number], workspace.log)[0]
        lines = _without(entry)
        _after(lines, source, after).extend(rows)
        workspace.put(index.path, source.with_each(lines))
        return


def _without(entry: Entry) -> dict[int, list[str]]:
    return {line: [] for line in range(entry.line, entry.last_line + 1)}


def _without_dead_link(
    entry: Entry, source: Source, index: AdrIndex, missing: list[Adr]
) -> dict[int, list[str]]:
    """Follow a renamed file, which is then no longer `missing`. Never drop a person's remark."""
    href, row = entry.href or "", source.line(entry.line)
    number = split_name(href.partition("#")[0]).number
    renamed = [record for record in missing if record.number == number]
    if len(renamed) == 1 and href in row:
        missing.remove(renamed[0])
        return {entry.line: [row.replace(href, relative_href(renamed[0].path, index.path))]}
    if entry.remarks and f"]({href})" in row:
        return {entry.line: [re.sub(rf"\[([^\]]*+)\]\({re.escape(href)}\)", r"\1", row)]}
    return _without(entry)


def _after(lines: dict[int, list[str]], source: Source, line: int) -> list[str]:
    """The replacement for `line`, to which new lines may be added."""
    return lines.setdefault(line, [source.line(line)] if line else [])


def _add_missing(
    lines: dict[int, list[str]], source: Source, index: AdrIndex, log: AdrLog, missing: list[Adr]
) -> None:
    homes: dict[int, list[Adr]] = {}
    kinds = [_kinds(listing, log) for listing in index.listings]
    headings = _status_headings(source, index)
    ungrouped: dict[str, list[Adr]] = {}
    for record in missing:
        if headings and record.status:
            if record.status in headings:
                homes.setdefault(list(headings).index(record.status), []).append(record)
            else:
                ungrouped.setdefault(record.status, []).append(record)
            continue
        # Of several tables, take the one that holds records of this folder and status.
        scores = [
            (record.name.folder in folders, record.status in statuses, position)
            for position, (folders, statuses) in enumerate(kinds)
        ]
        homes.setdefault(max(scores)[2], []).append(record)
    for position, records in homes.items():
        listing = index.listings[position]
        model = next((entry for entry in reversed(listing.entries) if entry.record), None)
        if _descends(listing, log):
            records.reverse()
        places = _places(listing, [record.number for record in records], log)
        for record, after in zip(records, places, strict=True):
            _after(lines, source, after).append(
                new_entry(record, listing, model, source, index, log)
            )
    for records in ungrouped.values():
        _add_group(lines, source, index, log, records, [*headings.values()][-1].level)


def _status_headings(source: Source, index: AdrIndex) -> dict[str, Heading]:
    """The heading of each listing by its status, if the index is grouped so."""
    found = {}
    for listing in index.listings:
        above = [heading for heading in source.markdown.headings if heading.line < listing.line]
        if above and (status := status_keyword(above[-1].text)) in STATUSES:
            found[str(status)] = above[-1]
    return found if len(found) == len(index.listings) else {}


def _add_group(
    lines: dict[int, list[str]],
    source: Source,
    index: AdrIndex,
    log: AdrLog,
    records: list[Adr],
    level: int,
) -> None:
    """A listing like the last, under its status's heading, which is added if there is none."""
    listing, status = index.listings[-1], records[0].status or ""
    model = next((entry for entry in reversed(listing.entries) if entry.record), None)
    head = source.lines[listing.line - 1 : listing.line + 1] if listing.columns else ()
    rows = [
        "",
        *head,
        *(new_entry(record, listing, model, source, index, log) for record in records),
    ]
    empty = (
        h for h in source.markdown.headings if h.level == level and status_keyword(h.text) == status
    )
    if heading := next(empty, None):
        _after(lines, source, source.heading_end(heading)).extend(rows)
    else:
        _after(lines, source, listing.last_line).extend(
            ["", f"{'#' * level} {status.capitalize()}", *rows]
        )


def _kinds(listing: Listing, log: AdrLog) -> tuple[set[str], set[str | None]]:
    records = [log.by_path[entry.record] for entry in listing.entries if entry.record]
    return {adr.name.folder for adr in records}, {adr.status for adr in records}


def _numbers(listing: Listing, log: AdrLog) -> list[tuple[int, Entry]]:
    return [(log.by_path[e.record].number or 0, e) for e in listing.entries if e.record]


def _descends(listing: Listing, log: AdrLog) -> bool:
    numbers = [number for number, _ in _numbers(listing, log)]
    return sum((a > b) - (a < b) for a, b in pairwise(numbers)) > 0


def _places(listing: Listing, numbers: Sequence[int | None], log: AdrLog) -> list[int]:
    """For each of `numbers`, which run in the listing's direction, the line to put it after."""
    sign = -1 if _descends(listing, log) else 1
    rows = _numbers(listing, log)
    top = listing.entries[0].line - 1 if listing.entries else listing.last_line
    places = []
    for number in reversed(numbers):
        while rows and number is not None and sign * rows[-1][0] > sign * number:
            rows.pop()
        places.append(rows[-1][1].last_line if rows else top)
    return places[::-1]
